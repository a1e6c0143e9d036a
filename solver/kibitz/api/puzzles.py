"""`puzzle` and `check`."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kibitz.command import Seed, command
from kibitz.kit.puzzle import Grade, Reasoning
from kibitz.puzzles import catalogue
from kibitz.puzzles.catalogue import Proven
from kibitz.puzzles.design import read_design
from kibitz.puzzles.panel import panel
from kibitz_models import words
from kibitz_models.errors import KibitzError, UnreadableError, located
from kibitz_models.schema import Count, Json, any_case

Entries = Annotated[list[str], Field(max_length=100)]


@dataclass(frozen=True)
class Step:
    """One deduction, with what its text speaks of. `enters` has the parts of the solution that it settles."""

    deduction: str
    text: str
    pieces: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    points: tuple[str, ...] = ()
    enters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Puzzle:
    """A higher `rating` is harder. `request` solves it. `steps` are hints, and all together the worked solution."""

    puzzle_id: str
    kind: str
    grade: Grade
    rating: int
    task: str
    rules: str
    request: Json
    solution: list[str]
    steps: list[Step]

    def _panel(self, form: str, solved: bool, title: str | None, author: str | None, link: str | None) -> bytes:
        design = read_design({"title": title, "author": author, "link": link})
        return panel(open_puzzle(self.puzzle_id), design, form, solved=solved)

    def svg(
        self, *, solved: bool = False, title: str | None = None, author: str | None = None, link: str | None = None
    ) -> str:
        """A panel with the task and the rules, or with the answer."""
        return self._panel("svg", solved, title, author, link).decode()

    def pdf(
        self, *, solved: bool = False, title: str | None = None, author: str | None = None, link: str | None = None
    ) -> bytes:
        """The same panel, on a page of its own size."""
        return self._panel("pdf", solved, title, author, link)

    def png(
        self, *, solved: bool = False, title: str | None = None, author: str | None = None, link: str | None = None
    ) -> bytes:
        """The same panel, fine enough for print."""
        return self._panel("png", solved, title, author, link)

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Attempt:
    """`at` is the index of the move or group at which it fails, if one is to blame. `steps` go on from it."""

    correct: bool
    why: str
    at: int | None = None
    steps: tuple[Step, ...] | None = None


def open_puzzle(puzzle_id: str) -> Proven:
    with located("puzzle_id"):
        return catalogue.open_id(puzzle_id)


def described_step(step: Reasoning) -> Step:
    def each_once(values: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(values))

    pieces = [word for word in step.words if isinstance(word, words.Piece)]
    places = [*step.words, *(piece.on for piece in pieces)]
    return Step(
        step.deduction,
        words.plain(step.words),
        each_once(piece.piece for piece in pieces),
        each_once(str(place) for place in places if isinstance(place, words.Cell)),
        each_once(place.point for place in places if isinstance(place, words.Point)),
        step.enters,
    )


def described(proven: Proven) -> Puzzle:
    kind, content = proven.kind, proven.content
    return Puzzle(
        proven.puzzle_id,
        kind.name,
        proven.grade,
        proven.rating,
        proven.task,
        kind.rules,
        kind.request(content),
        list(map(kind.spelt, proven.answer)),
        list(map(described_step, proven.steps)),
    )


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.today() if text.casefold() == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise UnreadableError("day", "should be today, or a date such as 2027-01-31") from None


def find_puzzle(
    kind: str | None, grade: Grade | None, seed: int | None, puzzle_id: str | None, day: str | None, size: str | None
) -> Proven:
    if puzzle_id is not None:
        if (kind, grade, seed, day, size) != (None,) * 5:
            raise KibitzError("puzzle_id", "names one puzzle, so give it alone")
        return open_puzzle(puzzle_id)
    chosen = catalogue.kind_named(kind) if kind else None
    if chosen is None and (day is None or size is not None):
        raise UnreadableError("kind", f"is missing; choose from {', '.join(catalogue.kinds())}")
    shape = catalogue.size_for([chosen], size) if chosen else None
    if day is not None:
        if (grade, seed) != (None, None):
            raise KibitzError("day", "decides the grade and the seed, so give neither")
        return catalogue.of_the_day(_day(day), chosen, shape)
    assert chosen
    return catalogue.generate(chosen, grade or "medium", seed or 0, size=shape)


@command
def puzzle(
    kind: str | None = None,
    grade: Annotated[Grade, any_case] | None = None,
    *,
    seed: Seed | None = None,
    puzzle_id: str | None = None,
    day: str | None = None,
    size: str | None = None,
) -> Puzzle:
    """A new puzzle of a kind, grade and size; or the one with an ID; or the puzzle of a `day`."""
    return described(find_puzzle(kind, grade, seed, puzzle_id, day, size))


@command
def check(puzzle_id: str, attempt: Entries, *, hints: Count = 0) -> Attempt:
    """Judge an attempt by the rules: a list of moves, groups or points. `hints` asks for so many steps on from it."""
    opened = open_puzzle(puzzle_id)
    if not (fault := opened.fault_in(attempt)):
        return Attempt(True, "that is the answer", steps=() if hints else None)
    at = next((step for step in fault.place if isinstance(step, int)), None)
    return Attempt(
        False, fault.message, at, tuple(map(described_step, opened.hints(attempt, hints))) if hints else None
    )
