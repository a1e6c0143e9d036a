"""Draws that are noted, replayed from a record, or told by someone at a real table."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from kibitz_models.chance import Chance
from kibitz_models.errors import ImpossibleError, located, quoted
from kibitz_models.words import Words, worded

T = TypeVar("T")


def checked_draw(pool: Sequence[T], count: int, pieces: list[Any], what: Words) -> list[T]:
    """These pieces, if they could have been this draw."""
    if len(pieces) != count:
        sentence = "{what} should come to {count} here, but what was entered comes to {entered}"
        raise ImpossibleError("", worded(sentence, what=what or "the draw", count=count, entered=len(pieces)))
    if extra := list(Counter(pieces) - Counter(pool)):
        raise ImpossibleError("", f"{quoted(extra[0])} is not among the pieces that could be drawn here")
    return pieces


def named_draw(pool: Sequence[T], count: int, names: list[str], what: Words) -> list[T]:
    by_name = {str(piece): piece for piece in pool}
    return checked_draw(pool, count, [by_name.get(name, name) for name in names], what)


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
            return named_draw(pool, count, self._waiting.pop(0) if self._waiting and count else [], what)

    def check_used(self) -> None:
        if self._waiting:
            raise ImpossibleError("draws", "more was entered than this move draws or shows")
