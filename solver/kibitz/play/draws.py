"""Draws that are noted, replayed from a record, or told by someone at a real table."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from kibitz_models.chance import Chance
from kibitz_models.errors import ImpossibleError, counted, located, quoted
from kibitz_models.words import Words

T = TypeVar("T")


def checked_draw(pool: Sequence[T], count: int, pieces: list[Any]) -> list[T]:
    """These pieces, if they could have been this draw."""
    if len(pieces) != count:
        raise ImpossibleError("", f"this draw is of {counted(count, 'piece')}, not {len(pieces)}")
    if extra := list(Counter(pieces) - Counter(pool)):
        raise ImpossibleError("", f"{quoted(extra[0])} is not among the pieces that could be drawn here")
    return pieces


def named_draw(pool: Sequence[T], count: int, names: list[str]) -> list[T]:
    by_name = {str(piece): piece for piece in pool}
    return checked_draw(pool, count, [by_name.get(name, name) for name in names])


class Noting:
    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.draws: list[list[Any]] = []

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        if drawn := self._chance.draw(pool, count, what):
            self.draws.append(list(drawn))
        return drawn


class Replaying:
    def __init__(self, draws: list[list[str]]) -> None:
        self._waiting = list(draws)

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        count = min(count, len(pool))
        with located("draws"):
            return named_draw(pool, count, self._waiting.pop(0) if self._waiting and count else [])

    def check_used(self) -> None:
        if self._waiting:
            raise ImpossibleError("draws", "lists more than this move draws")
