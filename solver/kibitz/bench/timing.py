"""The clock that every hosted solver is timed by."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

Result = TypeVar("Result")
Solve = Callable[[], tuple[object, float]]  # It gives an answer, and the seconds that the solver itself took.


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = perf_counter()
    return work(), perf_counter() - started
