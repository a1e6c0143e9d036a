"""What every kind of puzzle provides."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from kibitz.kit.digits import Digits
from kibitz.show.picture import Picture
from kibitz_models.errors import IllegalMoveError, ImpossibleError, UnreadableError, quoted
from kibitz_models.schema import Json
from kibitz_models.words import Words

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")

WRONG_ENTRY = "wrong entry"

T = TypeVar("T")
Part = TypeVar("Part")


class Diagram(NamedTuple):
    """In print, these two stand for a step's words."""

    picture: Picture
    caption: str


class Reasoning(NamedTuple):
    """One deduction, in at most 30 words. `enters` has the parts of the answer that it settles."""

    deduction: str
    words: Words
    enters: tuple[str, ...] = ()
    work: float = 0.0
    weight: int = 0  # A printed solution has only the steps of the greatest weight.
    diagram: Diagram | None = None


def work_of(hardness: float, among: int, right: int = 1) -> float:
    """Of a step that must be looked for `among` so many choices, of which so many are `right`."""
    return hardness * math.sqrt(among / right)


def rating_of(work: float) -> int:
    """A hundred more is twice the work."""
    return round(100 * math.log2(max(work, 1)))


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Sizes(NamedTuple):
    """The sizes at which a kind can be made in every grade."""

    sides: range
    most_cells: int

    def check(self, size: Size) -> None:
        if not set(size) <= set(self.sides) or size.width * size.height > self.most_cells:
            raise ImpossibleError(
                "size",
                f"{size} cannot be made: each side has {self.sides[0]} to {self.sides[-1]} cells, "
                f"and there are at most {self.most_cells}",
            )

    def read(self, text: str) -> Size:
        if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7*]\s*([0-9]{1,9})\s*", text)):
            raise UnreadableError("size", f"{quoted(text)} is not a size: write the width and the height, as 5x4")
        self.check(size := Size(int(found[1]), int(found[2])))
        return size


class BookNotes(NamedTuple):
    """What a book says once, however many kinds share it."""

    notation: str
    legend: Picture


class NotUniqueError(ImpossibleError):
    def __init__(self) -> None:
        super().__init__("", "this puzzle ID does not give a puzzle with one proven answer")


class UnfinishedError(IllegalMoveError):
    """The attempt is right so far. The words say so, and what is left."""


class Kind(Protocol[T, Part]):
    """`T` is the puzzle in the rules' own terms. An answer is a list of `Part`s, and an attempt the same as text."""

    name: str
    letter: str
    rules: str
    example: str  # The ID of a small puzzle, by which newcomers are shown the kind.
    advice: str = ""  # What a book teaches beyond that example.
    sizes: Sizes | None = None  # For a kind that has a shape.
    least_mm: int = 8  # The side of a tile on paper, below which it is too small to work with.

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").capitalize()

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> T | None:
        """A guess at a puzzle of this grade, or None if it plainly is not one. With no size, the kind chooses."""

    def eased(self, puzzle: T, answer: list[Part]) -> list[T]:
        """Each way to give away one more part of the answer."""
        return []

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        """Where easy begins, then medium, then hard, and where hard ends: puzzles between these are readily found."""

    def size_to_reach(self, rating: int) -> Size | None:
        """If another than the grade's usual size suits such a rating."""
        return None

    def largest(self, grade: Grade, size: Size | None) -> T:
        """Fit only for `picture`: no candidate needs more room."""

    def prove(self, puzzle: T) -> list[Part]:
        """The only answer. Raises NotUniqueError if there is no proof of that."""

    def grade(self, puzzle: T, answer: list[Part]) -> Grade | None: ...

    def steps(self, puzzle: T, answer: list[Part], attempt: list[str]) -> Iterator[Reasoning]:
        """The attempt's first wrong entry, if it has one. Or else the way on from it, the easiest step first."""

    def check(self, puzzle: T, answer: list[Part], attempt: list[str]) -> None:
        """Raises UnfinishedError for an attempt that is right so far, and another error for a wrong one.

        Its place starts with the index of the part to blame, if one is.
        """

    def spelt(self, part: Part) -> str:
        return str(part)

    def parts_typed(self, argument: str) -> list[str]:
        """The parts of an attempt that one argument on the command line holds."""
        return [argument]

    def answer_typed(self, puzzle: T, answer: list[Part]) -> list[str]:
        """The answer as one would give it on the command line."""
        return list(map(self.spelt, answer))

    def task(self, puzzle: T, answer: list[Part]) -> str:
        """All that a solver who knows the rules needs in order to start, beside the picture."""

    def request(self, puzzle: T) -> Json: ...

    def show(self, puzzle: T) -> None:
        """Print it in the terminal."""

    def answer_form(self, puzzle: T) -> str:
        """How an attempt looks on the command line."""

    def page_facts(self, puzzle: T, attempt: list[str]) -> Json:
        """What the page needs beyond `request` to show an attempt, and to go on with it."""
        return {}

    def picture(self, puzzle: T, answer: list[Part] | None, width: float) -> Picture:
        """The puzzle, or with `answer` its solution. What can be arranged is kept within the width."""

    def cut_outs(self, puzzle: T, label: str, width: float) -> Picture | None:
        """The pieces that a solver on paper would move. `label` tells them from another puzzle's."""
        return None

    def book_notes(self) -> BookNotes | None:
        return None

    def likeness(self, puzzle: T) -> str:
        """The same text for puzzles that are equal up to symmetry."""

    def write(self, puzzle: T, digits: Digits, /) -> None: ...

    def read(self, digits: Digits) -> T: ...


AnyKind = Kind[Any, Any]
