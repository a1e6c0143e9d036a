"""Benchmark cases, and problems for a user's solver. A group's cases do the same work; the first is the baseline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz_models.schema import Json


class Done(NamedTuple):
    amount: int = 1
    score: float | None = None
    reach: float | None = None  # Of the score's 95% interval, in a case with one input.


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    unit: str
    inputs: Callable[[], Sequence[Any]]
    run: Callable[[Any], Done]
    long: bool = False  # It takes minutes, so it runs only when asked for by name.


@dataclass(frozen=True)
class Problem:
    """Requests that have one right value, in the answer's `field`. The first only warms a solver up.

    `replay` takes a request and an answer, and gives that value by the rules. It refuses an illegal answer, and gives
    None for one that does not show its working.
    """

    group: str
    requests: Callable[[], Sequence[Json]]
    field: str
    replay: Callable[[Json, Json], object] = lambda request, answer: None
