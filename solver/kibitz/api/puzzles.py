"""`puzzle` and `check`."""

import datetime
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kibitz.command import Seed, command
from kibitz.kit.puzzle import Grade
from kibitz.puzzles import catalogue
from kibitz.puzzles.catalogue import Proven
from kibitz_models.errors import KibitzError, UnreadableError, located
from kibitz_models.schema import Json, any_case
from kibitz_models.words import plain


@dataclass(frozen=True)
class Step:
    """One hint. Together, in order, the steps are the worked solution."""

    deduction: str
    text: str


@dataclass(frozen=True)
class Puzzle:
    """`request` solves it. `steps` are hints, and all together the worked solution."""

    puzzle_id: str
    kind: str
    grade: Grade
    task: str
    rules: str
    request: Json
    solution: list[str]
    steps: list[Step]

    def svg(self, *, solved: bool = False) -> str:
        return open_puzzle(self.puzzle_id).svg(solved)

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Attempt:
    """`at` is the index of the move or group at which it fails, if one is to blame."""

    correct: bool
    why: str
    at: int | None = None


def open_puzzle(puzzle_id: str) -> Proven:
    with located("puzzle_id"):
        return catalogue.open_id(puzzle_id)


def described(proven: Proven) -> Puzzle:
    kind, content = proven.kind, proven.content
    return Puzzle(
        proven.puzzle_id,
        kind.name,
        proven.grade,
        kind.task(content),
        kind.rules,
        kind.request(content),
        list(map(kind.spelt, proven.answer)),
        [Step(step.deduction, plain(step.words)) for step in proven.steps],
    )


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.today() if text.casefold() == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise UnreadableError("day", "should be today, or a date such as 2027-01-31") from None


def find_puzzle(
    kind: str | None, grade: Grade | None, seed: int | None, puzzle_id: str | None, day: str | None
) -> Proven:
    if puzzle_id is not None:
        if (kind, grade, seed, day) != (None,) * 4:
            raise KibitzError("puzzle_id", "names one puzzle, so give it alone")
        return open_puzzle(puzzle_id)
    if day is not None:
        if (grade, seed) != (None, None):
            raise KibitzError("day", "decides the grade and the seed, so give neither")
        return catalogue.of_the_day(_day(day), catalogue.kind_named(kind) if kind else None)
    if kind is None:
        raise UnreadableError("kind", f"is missing; choose from {', '.join(catalogue.kinds())}")
    return catalogue.generate(catalogue.kind_named(kind), grade or "medium", seed or 0)


@command
def puzzle(
    kind: str | None = None,
    grade: Annotated[Grade, any_case] | None = None,
    *,
    seed: Seed | None = None,
    puzzle_id: str | None = None,
    day: str | None = None,
) -> Puzzle:
    """A new puzzle of a kind and grade; or the one with an ID; or the puzzle of a `day`."""
    return described(find_puzzle(kind, grade, seed, puzzle_id, day))


@command
def check(puzzle_id: str, attempt: Annotated[list[str], Field(max_length=100)]) -> Attempt:
    """Judge an attempt by the rules: a list of moves, or for domino a list of groups."""
    if fault := open_puzzle(puzzle_id).fault_in(attempt):
        return Attempt(False, fault.message, next((step for step in fault.place if isinstance(step, int)), None))
    return Attempt(True, "that is the answer")
