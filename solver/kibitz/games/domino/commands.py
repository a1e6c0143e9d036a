"""`score` for one domino hand, or for many."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from kibitz.command import Route, Seconds, command
from kibitz.games.domino.groupings import (
    HAND_SCHEMA,
    Hand,
    HandScore,
    HandScores,
    Highest,
    read_table,
    tiles_of,
    written,
)
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.deadline import Deadline
from kibitz_models.domino import scoring
from kibitz_models.domino.best import best_split, best_splits
from kibitz_models.domino.tiles import DOUBLE_SIX, Domino
from kibitz_models.errors import located
from kibitz_models.schema import Json

MAX_GROUPINGS = 1000
# Hands are checked as they are read, so that a generator is never held whole and an array is never copied.
Hands = Annotated[
    Iterable[Any], PlainValidator(lambda given: given), WithJsonSchema({"type": "array", "items": HAND_SCHEMA})
]


def _is_standard(hand: Sequence[Domino], table: scoring.ScoreTable) -> bool:
    return table == scoring.STANDARD and all(tile.high <= DOUBLE_SIX for tile in hand)


def _best_split(hand: Sequence[Domino], table: scoring.ScoreTable, seconds: float) -> scoring.BestGrouping:
    if _is_standard(hand, table):
        best = best_split(hand)
        return scoring.BestGrouping("optimal", best, best.score)
    from kibitz.games.domino import splits  # NumPy is slow to import.

    return splits.best_split(hand, table, seconds)


def _optima(
    hand: Sequence[Domino], score: int, table: scoring.ScoreTable, seconds: float
) -> tuple[list[scoring.Grouping], bool]:
    """The best splits, and whether they are all."""
    if _is_standard(hand, table):
        deadline = Deadline(seconds)
        found = list(takewhile(lambda _: not deadline.expired, islice(best_splits(hand), MAX_GROUPINGS + 1)))
        return found[:MAX_GROUPINGS], len(found) <= MAX_GROUPINGS and not deadline.expired
    from kibitz_models.domino.partition import groupings_scoring

    with best_so_far_on_interrupt():
        return groupings_scoring(hand, score, table, MAX_GROUPINGS, Deadline(seconds))


@command
def score_hand(
    hand: Hand,
    *,
    highest: Highest = DOUBLE_SIX,
    table: Json | None = None,
    all_optima: bool = False,
    grouping: Annotated[list[Hand], Field(max_length=500)] | None = None,
    seconds: Seconds = 30.0,
) -> HandScore:
    """The best split of a domino hand. It can also list every best split, and price your own `grouping`."""
    tiles, prices = tiles_of(hand, "hand", highest), read_table(table)
    prices.check_covers(tiles)
    yours = optima = complete = None
    if grouping is not None:
        with located("grouping"):
            parts = [tiles_of(part, index, highest) for index, part in enumerate(grouping)]
            yours = written(scoring.price(tiles, parts, prices))
    best = _best_split(tiles, prices, seconds)
    if all_optima:
        found, complete = (
            _optima(tiles, best.grouping.score, prices, seconds) if best.status == "optimal" else ([], False)
        )
        optima = list(map(written, found))
    shown = written(best.grouping)
    if yours and yours.score > shown.score:  # Possible only when time ran out.
        shown = yours
    loss = None if yours is None else shown.score - yours.score
    return HandScore(
        shown.score,
        shown.groups,
        shown.singles,
        best.status,
        best.bound,
        optima,
        complete,
        yours,
        loss,
        _split=shown._split,
    )


@command
def score_hands(
    hands: Hands, *, highest: Highest = DOUBLE_SIX, table: Json | None = None, seconds: Seconds = 30.0
) -> HandScores:
    """The best score of each domino hand, with `seconds` for each. An array holds pips, as (hands, tiles, 2)."""
    from kibitz.games.domino.many_hands import scores_of

    return scores_of(hands, highest, read_table(table), seconds)


def is_usual(request: Json) -> bool:
    return not {"table", "highest", "all_optima"} & request.keys()


ROUTES = [
    Route("score", score_hand, game="domino", implied_by="hand", is_quick=is_usual),
    Route(
        "score", score_hands, game="domino", implied_by="hands", example={"game": "domino", "hands": ["1|2 1|5", "6|6"]}
    ),
]
EXAMPLES: dict[str, Json] = {"score": {"game": "domino", "hand": "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"}}
