"""`score` for a domino hand."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from kibitz.command import Route, Seconds, command
from kibitz.games.domino.pictures import grouping_picture
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.deadline import Deadline
from kibitz_models.domino import scoring
from kibitz_models.domino.tiles import DOUBLE_SIX, Domino, read_hand, read_tile
from kibitz_models.errors import located
from kibitz_models.schema import Json, ListOrText, Schema

MAX_GROUPINGS = 1000
LARGEST_SET = 30
Points = Annotated[int, Field(ge=-(10**6), le=10**6)]


class TableSchema(Schema):
    groups: Annotated[list[Points], Field(min_length=1, max_length=100)] = list(scoring.STANDARD.groups)
    singles: Annotated[list[Points], Field(max_length=1000)] = list(scoring.STANDARD.singles)
    each_single: Points = scoring.STANDARD.each_single


@dataclass(frozen=True)
class Group:
    suit: int
    tiles: list[str]
    points: int


@dataclass(frozen=True)
class Grouping:
    score: int
    groups: list[Group]
    singles: list[str]

    def svg(self) -> str:
        def tiles(texts: list[str]) -> tuple[Domino, ...]:
            return tuple(read_tile(text, LARGEST_SET) for text in texts)

        groups = tuple(scoring.Group(group.suit, tiles(group.tiles), group.points) for group in self.groups)
        return grouping_picture(scoring.Grouping(self.score, groups, tiles(self.singles))).svg()

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class HandScore(Grouping):
    """`feasible` means that time ran out: then no split scores over `bound`."""

    status: Literal["optimal", "feasible"]
    bound: int
    optima: list[Grouping] | None = None
    optima_complete: bool | None = None
    yours: Grouping | None = None
    loss: int | None = None


def as_text(split: scoring.Grouping) -> Grouping:
    groups = [Group(group.suit, list(map(str, group.tiles)), group.points) for group in split.groups]
    return Grouping(split.score, groups, list(map(str, split.singles)))


@command
def score_hand(
    hand: ListOrText,
    *,
    highest: Annotated[int, Field(ge=0, le=LARGEST_SET)] = DOUBLE_SIX,
    table: Json | None = None,
    all_optima: bool = False,
    grouping: Annotated[list[ListOrText], Field(max_length=500)] | None = None,
    seconds: Seconds = 30.0,
) -> HandScore:
    """The best split of a domino hand. It can also list every best split, and price your own `grouping`."""
    from kibitz_models.domino.partition import best_grouping, groupings_scoring

    tiles = read_hand(hand, "hand", highest)
    with located("table"):
        form = TableSchema.read(table or {})
    prices = scoring.ScoreTable(tuple(form.groups), tuple(form.singles), form.each_single)
    prices.check_covers(tiles)
    yours = optima = complete = None
    if grouping is not None:
        with located("grouping"):
            parts = [read_hand(part, index, highest) for index, part in enumerate(grouping)]
            yours = as_text(scoring.price(tiles, parts, prices))
    with best_so_far_on_interrupt():
        deadline = Deadline(seconds)
        best = best_grouping(tiles, prices, deadline)
        if all_optima and best.status == "optimal":
            found, complete = groupings_scoring(tiles, best.grouping.score, prices, MAX_GROUPINGS, deadline)
            optima = list(map(as_text, found))
        elif all_optima:
            optima, complete = [], False
    shown = as_text(best.grouping)
    if yours and yours.score > shown.score:  # Possible only when time ran out.
        shown = yours
    loss = None if yours is None else shown.score - yours.score
    return HandScore(shown.score, shown.groups, shown.singles, best.status, best.bound, optima, complete, yours, loss)


def _is_usual(request: Json) -> bool:
    return not {"table", "highest", "all_optima"} & request.keys()


ROUTES = [Route("score", score_hand, game="domino", implied_by="hand", is_quick=_is_usual)]
EXAMPLES: dict[str, Json] = {"score": {"game": "domino", "hand": "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"}}
