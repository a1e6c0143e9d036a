"""Chance is explicit: the rules ask for each random draw, so that a game can be recorded and replayed."""

import random
from collections.abc import Sequence
from typing import Protocol, TypeVar

from kibitz_models.words import Words

T = TypeVar("T")


class Chance(Protocol):
    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        """`count` pieces of `pool`, or all of it if it is smaller. `what` names the draw for a person."""


class SeededChance:
    """Fair draws. The same seed gives the same deal."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed)

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        return self._random.sample(pool, min(count, len(pool)))
