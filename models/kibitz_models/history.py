"""The public moves that led to a position."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field

from kibitz_models.errors import check_seat, located
from kibitz_models.schema import Count, Json, Schema

M = TypeVar("M")
MAX_TURNS = 20_000


class Turn(NamedTuple, Generic[M]):
    """`shown` has the pieces that the seat showed just before the move."""

    seat: int
    move: M
    shown: tuple[Any, ...] = ()

    def to_json(self) -> Json:
        shown = {"shown": [str(piece) for piece in self.shown]} if self.shown else {}
        return {"seat": self.seat, "move": str(self.move), **shown}


class TurnSchema(Schema):
    seat: Count
    move: str
    shown: Annotated[list[str], Field(max_length=100)] = []


class _HistorySchema(Schema):
    history: Annotated[list[TurnSchema], Field(max_length=MAX_TURNS)]


def read_turns(
    data: Sequence[Json], players: int, read_move: Callable[[str], M], read_shown: Callable[[str], Any]
) -> tuple[Turn[M], ...]:
    turns = []
    for index, form in enumerate(_HistorySchema.read({"history": data}).history):
        check_seat(form.seat, players, ("history", index, "seat"))
        with located("history", index, "move"):
            move = read_move(form.move)
        with located("history", index, "shown"):
            turns.append(Turn(form.seat, move, tuple(map(read_shown, form.shown))))
    return tuple(turns)
