"""The commands for Hirmu alone, and reading a deck from a file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from kibitz.command import Route, always, command
from kibitz.games.hirmu.decks.reading import read_deck_file, with_lowest_wins
from kibitz.games.hirmu.decks.report import DeckReport, report_on
from kibitz_models.errors import ImpossibleError, located
from kibitz_models.hirmu import trick
from kibitz_models.hirmu.deck import Compare, choose_deck
from kibitz_models.hirmu.position import SEATS
from kibitz_models.pieces import Ledger
from kibitz_models.schema import Json, any_case
from kibitz_models.words import plain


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


def load_deck(path: str | os.PathLike[str], *, lowest_wins: list[str] | None = None) -> Json:
    """A deck from a JSON, CSV or xlsx file, in the form that requests take."""
    return with_lowest_wins(read_deck_file(Path(path)).deck, lowest_wins or []).to_json()


ROUTES = [Route("judge", judge_hirmu, game="hirmu", is_quick=always), Route("deck", study_deck, is_quick=always)]
EXAMPLES: dict[str, Json] = {
    "judge": {"game": "hirmu", "attribute": "speed", "plays": [["Allosaurus"], ["Gallimimus"]]},
    "deck": {},
}
