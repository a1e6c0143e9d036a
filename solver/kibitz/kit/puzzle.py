"""What every kind of puzzle provides."""

import random
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from kibitz.kit.digits import Digits
from kibitz.show.picture import Picture
from kibitz_models.errors import ImpossibleError
from kibitz_models.schema import Json
from kibitz_models.words import Words

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")
PROOF_WORK = 10.0  # CP-SAT's deterministic seconds. A candidate that needs more is thrown away.

T = TypeVar("T")
Part = TypeVar("Part")


class Reasoning(NamedTuple):
    """One step of a worked solution."""

    deduction: str
    words: Words


class BookNotes(NamedTuple):
    """What a book says once, however many kinds share it."""

    notation: str
    legend: Picture
    cutting_out: str


class NotUniqueError(ImpossibleError):
    def __init__(self) -> None:
        super().__init__("", "this is not a puzzle with one proven answer")


class Kind(Protocol[T, Part]):
    """`T` is the puzzle in the rules' own terms. An answer is a list of `Part`s, and an attempt the same as text."""

    name: str
    letter: str
    rules: str

    def candidate(self, grade: Grade, chooser: random.Random) -> T | None:
        """A guess at a puzzle of this grade, or None if it plainly is not one."""

    def prove(self, puzzle: T) -> list[Part]:
        """The only answer. Raises NotUniqueError if there is no proof of that."""

    def grade(self, puzzle: T, answer: list[Part]) -> Grade | None: ...

    def steps(self, puzzle: T, answer: list[Part]) -> list[Reasoning]: ...

    def check(self, puzzle: T, answer: list[Part], attempt: list[str]) -> None:
        """Raises an error for a wrong attempt. Its place starts with the index of the part to blame, if one is."""

    def spelt(self, part: Part) -> str:
        return str(part)

    def parts_typed(self, argument: str) -> list[str]:
        """The parts of an attempt that one argument on the command line holds."""
        return [argument]

    def task(self, puzzle: T) -> str: ...

    def request(self, puzzle: T) -> Json: ...

    def show(self, puzzle: T) -> None:
        """Print it in the terminal."""

    def page_facts(self, puzzle: T, attempt: list[str]) -> Json:
        """What the page needs beyond `request` to show an attempt, and to go on with it."""
        return {}

    def picture(self, puzzle: T, answer: list[Part] | None) -> Picture:
        """The puzzle, or with `answer` its solution."""

    def cut_outs(self, puzzle: T) -> Picture:
        """The pieces that a solver on paper would move."""

    def book_notes(self) -> BookNotes | None:
        return None

    def likeness(self, puzzle: T) -> str:
        """The same text for puzzles that are equal up to symmetry."""

    def write(self, puzzle: T, digits: Digits, /) -> None: ...

    def read(self, digits: Digits) -> T: ...


AnyKind = Kind[Any, Any]
