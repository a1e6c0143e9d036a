"""What OpenSpiel must know of a game, beyond its rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Encoding:
    pieces: Sequence[Any]  # A chance outcome is an index into these.
    action_count: int
    longest_game: int
    actions: Callable[[Any, list[Any]], list[int]]  # The numbers of a position's moves.
    scores: Callable[[Any], list[int]]
