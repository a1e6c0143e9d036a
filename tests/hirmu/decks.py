"""What the tests of decks share."""

from pathlib import Path

import pytest

import kibitz
from kibitz.games.hirmu.decks.reading import read_deck_bytes
from support import ROOT

CASES = ROOT / "tests" / "cases" / "decks"


def read(source, **choices):
    data = source.read_bytes() if isinstance(source, Path) else source.encode() if isinstance(source, str) else source
    return read_deck_bytes(data, choices)


def refusal_of(source, **choices):
    with pytest.raises(kibitz.KibitzError) as refused:
        read(source, **choices)
    return str(refused.value)


def cards_of(reading):
    cards = reading.deck.to_json()["cards"]
    return [(card["name"], card.get("clan"), *card.get("values", {"": "special"}).values()) for card in cards]
