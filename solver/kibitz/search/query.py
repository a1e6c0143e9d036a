"""What a search is asked."""

import math
import os
import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from kibitz.search.advice import Rated
from kibitz_models.history import Turn

M = TypeVar("M")
Objective = Literal["win", "margin"]
THOROUGH_SECONDS = 5  # Of one core: the page's longest hint, on two.


def core_count() -> int:
    if sys.platform == "emscripten":  # Pyodide counts the cores, but cannot start a thread.
        return 1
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
    among: Collection[object] = ()  # Weigh only these moves.
    include: tuple[object, ...] = ()  # Search these as fully as the best, and list them.
    held: object = None  # A move that was shown as the best. It stays first unless another beats it beyond the noise.
    thorough: bool = False  # Look as far ahead as a long hint does, however small the budget.
    history: tuple[Turn[Any], ...] = ()  # The latest public moves, which agree with the position.
    weights: Path | None = None  # Networks to use in place of the installed ones.

    @property
    def working_threads(self) -> int:
        return min(self.threads, core_count())

    def depth_budget(self, seconds_left: float, rate: float) -> float:
        """The playouts that the length of a playout should suit."""
        return max(self.affords(seconds_left, rate), self.thorough * THOROUGH_SECONDS * rate)

    def affords(self, seconds_left: float, rate: float) -> float:
        """How many playouts, at so many a second on one core."""
        return min(self.playouts or math.inf, seconds_left * self.working_threads * rate)

    def candidates(self, moves: Iterable[M]) -> list[M]:
        return [move for move in moves if not self.among or move in self.among]

    def shortlist(self, likeliest: Sequence[M], count: int) -> list[M]:
        """So many of the first moves, or `top` if that is more, and those to include."""
        return [move for rank, move in enumerate(likeliest) if rank < max(count, self.top) or move in self.include]

    def shown(self, ranked: Iterable[Rated[M]]) -> list[Rated[M]]:
        return [rated for rank, rated in enumerate(ranked) if rank < self.top or rated.move in self.include]


def in_order(moves: Iterable[Rated[M]], objective: Objective) -> list[Rated[M]]:
    return sorted(moves, key=lambda rated: standing(rated.win, rated.margin, objective))


def standing(win: float, margin: float, objective: Objective) -> tuple[float, float]:
    """A sort key, best first. It uses the values as they are shown, so the order never contradicts them."""
    win, margin = round(win, 3), round(margin, 2)
    return (-win, -margin) if objective == "win" else (-margin, -win)
