"""What a game is measured on: timed cases, and problems for comparing solvers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kibitz_models.schema import Json

GRADES = 10
Goal = Literal["score", "any", "count"]


class Done(NamedTuple):
    amount: int = 1
    score: float | None = None
    reach: float | None = None  # Of the score's 95% interval, in a case with one input.


@dataclass(frozen=True)
class Case:
    """A group's cases do the same work, and the first is the baseline."""

    group: str
    name: str
    unit: str
    inputs: Callable[[], Sequence[Any]]
    run: Callable[[Any], Done]
    long: bool = False  # It takes minutes, so it runs only when asked for by name.


@dataclass(frozen=True)
class Problem:
    """One request, as solvers are compared on it. Its `goal` is the best `score`, any solution, or their `count`.

    `replay` gives the score of an answer's working by the rules, or 1 for a solution. It refuses an illegal one, and
    gives None for an answer that shows none and need not.
    """

    kind: str
    goal: Goal
    replay: Callable[[Json], int | None]
    practice: Json  # A small request of the same kind, on which a solver starts up.
    load: Callable[[], None]  # All that Kibitz may need for it.


# By a command that has a model: what makes the problem from its checked arguments.
Problems = dict[Callable[..., Any], Callable[[Json], Problem]]


class Drawn(NamedTuple):
    request: Json
    planted: Json | None = None  # An answer that is known from how the request was made.


@dataclass(frozen=True)
class Family:
    """`draw` takes a grade below GRADES, a number by which sorts of problem take turns, and the source of chance."""

    name: str
    draw: Callable[[int, int, random.Random], Drawn]
