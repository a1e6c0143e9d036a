"""What a search is asked."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from kibitz.search.advice import Rated
from kibitz_models.history import Turn

M = TypeVar("M")
Objective = Literal["win", "margin"]


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Query:
    """The search ends at `seconds` or at `playouts`, whichever is first. One of them must be set."""

    seconds: float | None = None
    playouts: int | None = None
    seed: int = 0
    threads: int = 1
    top: int = 5
    objective: Objective = "win"
    among: tuple[object, ...] = ()  # Weigh only these moves.
    history: tuple[Turn[Any], ...] = ()  # The latest public moves, which agree with the position.

    @property
    def working_threads(self) -> int:
        return min(self.threads, core_count())

    def candidates(self, moves: Iterable[M]) -> list[M]:
        return [move for move in moves if not self.among or move in self.among]


def in_order(moves: Iterable[Rated[M]], objective: Objective) -> list[Rated[M]]:
    return sorted(moves, key=lambda rated: standing(rated.win, rated.margin, objective))


def standing(win: float, margin: float, objective: Objective) -> tuple[float, float]:
    """A sort key, best first. It uses the values as they are shown, so the order never contradicts them."""
    win, margin = round(win, 3), round(margin, 2)
    return (-win, -margin) if objective == "win" else (-margin, -win)
