"""A benchmark case. Within a group all cases do the same work, and the first is the baseline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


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
