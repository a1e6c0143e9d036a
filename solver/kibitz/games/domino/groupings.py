"""What `score` takes and gives for domino hands: sets, score tables and groupings, as users write and read them."""

from dataclasses import dataclass
from numbers import Integral
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from kibitz.games.domino.pictures import grouping_picture
from kibitz_models.domino import scoring
from kibitz_models.domino.tiles import Domino, read_tile
from kibitz_models.errors import located
from kibitz_models.schema import Json, ListOrText, Schema

LARGEST_SET = 30
Highest = Annotated[int, Field(ge=0, le=LARGEST_SET)]
Points = Annotated[int, Field(ge=-(10**6), le=10**6)]


def _spelt(tile: Any) -> Any:
    is_pair = isinstance(tile, list | tuple) and len(tile) == 2 and all(isinstance(pips, Integral) for pips in tile)
    return "{}|{}".format(*tile) if is_pair else tile


def spelt_hand(hand: Any) -> Any:
    """Tiles that are given as pairs of pips, also in an array, become text. Anything else is left to be refused."""
    hand = hand.tolist() if hasattr(hand, "tolist") else hand
    return list(map(_spelt, hand)) if isinstance(hand, list | tuple | set | frozenset) else hand


Hand = Annotated[ListOrText, BeforeValidator(spelt_hand)]


class TableSchema(Schema):
    groups: Annotated[list[Points], Field(min_length=1, max_length=100)] = list(scoring.STANDARD.groups)
    singles: Annotated[list[Points], Field(max_length=1000)] = list(scoring.STANDARD.singles)
    each_single: Points = scoring.STANDARD.each_single


def read_table(table: Json | None) -> scoring.ScoreTable:
    if not table:
        return scoring.STANDARD
    with located("table"):
        form = TableSchema.read(table)
    return scoring.ScoreTable(tuple(form.groups), tuple(form.singles), form.each_single)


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


@dataclass(frozen=True)
class HandScores:
    """`unproven` has the index of each hand that ran out of time, and so may score more."""

    status: Literal["optimal", "feasible"]
    scores: list[int]
    unproven: list[int] | None = None


def as_text(split: scoring.Grouping) -> Grouping:
    groups = [Group(group.suit, list(map(str, group.tiles)), group.points) for group in split.groups]
    return Grouping(split.score, groups, list(map(str, split.singles)))
