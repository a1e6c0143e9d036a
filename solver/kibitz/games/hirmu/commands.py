"""The commands for Hirmu alone, and reading a deck from a file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from kibitz.command import Route, always, command
from kibitz.games.hirmu.answers import DeckReading
from kibitz.games.hirmu.decks.report import DeckReport, report_on
from kibitz_models.cautions import caution
from kibitz_models.errors import ImpossibleError, located
from kibitz_models.hirmu import trick
from kibitz_models.hirmu.deck import Compare, choose_deck
from kibitz_models.hirmu.position import SEATS
from kibitz_models.pieces import Ledger
from kibitz_models.schema import Json, any_case
from kibitz_models.words import plain

Reference = str | int  # A column's heading, or its number from 1.


@dataclass(frozen=True)
class TrickVerdict:
    """`decided_by` is an attribute or `special`. After a full tie it is None, and so is `winner`."""

    winner: int | None
    decided_by: str | None
    takes: list[int]
    why: str


@command
def judge_hirmu(
    attribute: str,
    plays: Annotated[list[list[str]], Field(max_length=SEATS[-1])],
    *,
    deck: Json | None = None,
    compare: Annotated[Compare, any_case] = "numbers",
) -> TrickVerdict:
    """Who takes a trick, and why. `plays` lists each seat's cards."""
    cards = choose_deck(deck, True, compare)
    with located("attribute"):
        ranking = trick.Ranking(cards, compare, cards.attribute_named(attribute))
    ledger, laid = Ledger(cards.card_named, cards.copies.__getitem__), []
    for seat, names in enumerate(plays):
        laid.append(ledger.take_all(names, "plays", seat))
        with located("plays", seat):
            trick.check_together(cards, laid[-1])
    if sum(map(bool, laid)) < 2:
        raise ImpossibleError("plays", "a trick needs cards from at least two seats")
    winner, counts = trick.winner_of(ranking, laid), list(map(len, laid))
    takes = counts if winner is None else [sum(counts) * (seat == winner) for seat in range(len(laid))]
    decided_by, why = trick.explain(ranking, laid)
    return TrickVerdict(winner, decided_by, takes, plain(why))


@command
def study_deck(deck: Json | None = None, *, compare: Annotated[Compare, any_case] = "numbers") -> DeckReport:
    """Each card's best attribute and odds, the cards that never win, and full ties. By default, our deck."""
    return report_on(choose_deck(deck, True, compare), compare)


def inspect_deck(
    path: str | os.PathLike[str],
    *,
    name: Reference | None = None,
    clan: Reference | None = None,
    special: Reference | None = None,
    attributes: Reference | Sequence[Reference] | None = None,
    lowest_wins: Reference | Sequence[Reference] | None = None,
    scale: Mapping[Any, Sequence[str]] | Sequence[str] | None = None,
    sheet: Reference | None = None,
    decimal: Literal[".", ","] | None = None,
    across: bool | None = None,
    encoding: str | None = None,
) -> DeckReading:
    """A deck from a CSV, xlsx, ods or JSON file, and how it was read. Choose columns by heading or by number from 1.

    Where two readings are both likely, it raises an error that names the choice to make.
    """
    choices = {choice: value for choice, value in locals().items() if choice != "path"}
    from kibitz.games.hirmu.decks.reading import read_deck_file

    read = read_deck_file(Path(path), choices)
    return DeckReading(read.deck.to_json(), read.columns, read.notes, read.warnings)


def load_deck(path: str | os.PathLike[str], **choices: Any) -> Json:
    """The deck of `inspect_deck`, whose choices it takes, in the form for requests. What is left out is a warning."""
    from kibitz.games.hirmu.decks.reading import columns_left_out

    reading = inspect_deck(path, **choices)
    for warning in [*reading.warnings, *columns_left_out(reading.columns)]:
        caution(f"{path}: {warning}")
    return reading.deck


ROUTES = [Route("judge", judge_hirmu, game="hirmu", is_quick=always), Route("deck", study_deck, is_quick=always)]
EXAMPLES: dict[str, Json] = {
    "judge": {"game": "hirmu", "attribute": "speed", "plays": [["Allosaurus"], ["Gallimimus"]]},
    "deck": {},
}
