"""What `score` takes and gives for domino hands: sets, score tables and groupings, as users write and read them."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from kibitz.games.domino.pictures import grouping_picture
from kibitz_models.domino import scoring
from kibitz_models.domino.tiles import Domino, GivenHand, read_hand
from kibitz_models.errors import UnreadableError, located
from kibitz_models.places import Step
from kibitz_models.schema import Json, Schema, as_json

LARGEST_SET = 30
Highest = Annotated[int, Field(ge=0, le=LARGEST_SET)]
Points = Annotated[int, Field(ge=-(10**6), le=10**6)]


def given_hand(hand: Any) -> GivenHand:
    """Text, or tiles that are each text or a pair of pips, also in an array."""
    if isinstance(hand := hand.tolist() if hasattr(hand, "tolist") else hand, str):
        return hand
    if not isinstance(hand, list | tuple | set | frozenset):
        raise UnreadableError("", "should be a list or text")
    return [tile if isinstance(tile, str) else _pips(tile, index) for index, tile in enumerate(hand)]


def _pips(tile: Any, index: int) -> tuple[int, int]:
    if isinstance(tile, (list, tuple)) and len(tile) == 2:
        first, second = as_json(tile[0]), as_json(tile[1])
        if isinstance(first, int) and isinstance(second, int):
            return first, second
    raise UnreadableError(index, "should be a tile: text such as 2|6, or its two numbers")


HAND_SCHEMA = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
Hand = Annotated[Any, WithJsonSchema(HAND_SCHEMA)]  # It is checked as it is read.


def tiles_of(hand: Hand, place: Step, highest: int) -> tuple[Domino, ...]:
    with located(place):
        given = given_hand(hand)
    return read_hand(given, place, highest)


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
    _split: scoring.Grouping = field(repr=False, compare=False, kw_only=True)

    def svg(self) -> str:
        return grouping_picture(self._split).svg()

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


def written(split: scoring.Grouping) -> Grouping:
    groups = [Group(group.suit, list(map(str, group.tiles)), group.points) for group in split.groups]
    return Grouping(split.score, groups, list(map(str, split.singles)), _split=split)
