"""Makes puzzles, and opens them again from their IDs."""

import hashlib
import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, TypeVar

from kibitz.games import kits
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import GRADES, WRONG_ENTRY, AnyKind, Grade, NotUniqueError, Reasoning, Size, rating_of
from kibitz.show.picture import Picture
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, UnreadableError, look_up, quoted
from kibitz_models.words import worded

ID_VERSION = "1"
Result = TypeVar("Result")
MAX_CANDIDATES = 20_000
_GRADE_OF_WEEKDAY: tuple[Grade, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@dataclass(frozen=True)
class Proven:
    kind: AnyKind
    grade: Grade
    content: Any
    answer: list[Any]

    @property
    def puzzle_id(self) -> str:
        prefix, digits = f"{self.kind.letter}{ID_VERSION}{self.grade[0].upper()}", Digits()
        self.kind.write(self.content, digits)
        return f"{prefix}-{digits.text(prefix)}"

    @property
    def likeness(self) -> str:
        return hashlib.blake2b(self.kind.likeness(self.content).encode(), digest_size=8).hexdigest()

    @property
    def task(self) -> str:
        return self.kind.task(self.content, self.answer)

    @cached_property
    def steps(self) -> list[Reasoning]:
        return list(self.kind.steps(self.content, self.answer, []))

    @property
    def rating(self) -> int:
        return rating_of(sum(step.work for step in self.steps))

    @property
    def key_steps(self) -> list[Reasoning]:
        """Those at which a solver is likeliest to be stuck."""
        weight = max(step.weight for step in self.steps)
        return [step for step in self.steps if step.weight == weight]

    def hints(self, attempt: list[str], most: int) -> list[Reasoning]:
        """The next steps from an attempt, or none if it cannot be read. An entry that the rules forbid is wrong."""
        try:
            return list(islice(self.kind.steps(self.content, self.answer, attempt), most))
        except UnreadableError:
            return []
        except KibitzError as fault:
            return [Reasoning(WRONG_ENTRY, worded("That cannot be: {cause}.", cause=fault.words))][:most]

    def fault_in(self, attempt: list[str]) -> KibitzError | None:
        try:
            self.kind.check(self.content, self.answer, attempt)
        except KibitzError as fault:
            return fault
        return None

    def picture(self, width: float, *, solved: bool = False) -> Picture:
        return self.kind.picture(self.content, self.answer if solved else None, width)


def kinds() -> dict[str, AnyKind]:
    """By their games' names. The puzzle of the day goes through them in this order."""
    return {kind.name: kind for kit in sorted(kits(), key=lambda kit: kit.name) for kind in kit.puzzle_kinds()}


def kind_named(name: str) -> AnyKind:
    return look_up(name, kinds(), "kind", "kind of puzzle")


def size_for(asked: Sequence[AnyKind], text: str | None) -> Size | None:
    """For those of these kinds that have a shape."""
    if text is None:
        return None
    if sizes := [kind.sizes.read(text) for kind in asked if kind.sizes]:
        return sizes[0]
    sized = " and ".join(name for name, kind in kinds().items() if kind.sizes)
    raise KibitzError("size", f"{asked[0].name} has no shape to size: only {sized} have one")


def _unstopped(result: Result) -> Result:
    """A search that was stopped leaves a candidate half made, or a grade half found."""
    if Deadline().stopped:
        raise KibitzError("kind", "the search for a puzzle was stopped")
    return result


def proven_as(kind: AnyKind, grade: Grade, content: Any) -> Proven | None:
    """If it has one answer, and that grade."""
    with suppress(NotUniqueError):
        answer = kind.prove(content)
        if _unstopped(kind.grade(content, answer)) == grade:
            return Proven(kind, grade, content, answer)
    return _unstopped(None)


def chooser_for(kind: AnyKind, grade: Grade, seed: int, draw: int) -> random.Random:
    """`draw` numbers the puzzles of one seed."""
    return random.Random(f"{kind.name} {grade} {seed} {draw}")


def next_puzzle(kind: AnyKind, grade: Grade, size: Size | None, chooser: random.Random) -> Proven:
    """If no candidate has the grade, that is an error."""
    for _ in range(MAX_CANDIDATES):
        content = _unstopped(kind.candidate(grade, chooser, size))
        if content is not None and (puzzle := proven_as(kind, grade, content)):
            return puzzle
    raise KibitzError("grade", f"no {grade} puzzle was found in {MAX_CANDIDATES:,} tries: try another seed")


def generate(kind: AnyKind, grade: Grade, seed: int, draw: int = 0, size: Size | None = None) -> Proven:
    return next_puzzle(kind, grade, size, chooser_for(kind, grade, seed, draw))


def of_the_day(day: date, kind: AnyKind | None = None, size: Size | None = None) -> Proven:
    """The kinds take turns, and the grade rises through the week."""
    in_turn = list(kinds().values())
    kind = kind or in_turn[day.toordinal() % len(in_turn)]
    return generate(kind, _GRADE_OF_WEEKDAY[day.weekday()], day.toordinal(), size=size)


def worked_example(kind: AnyKind) -> Proven:
    return open_id(kind.example)


@lru_cache(maxsize=128)
def open_id(text: str) -> Proven:
    """The puzzle is in the ID, and is proven anew. It keeps the grade that it was given."""
    letters = re.sub(r"[\s\u2010-\u2015-]", "", text.upper())
    kind = next((kind for kind in kinds().values() if letters[:1] == kind.letter), None)
    grade = next((grade for grade in GRADES if letters[2:3] == grade[0].upper()), None)
    if kind is None or grade is None or not letters[1].isdigit():
        raise UnreadableError("", f"{quoted(text)} is not a puzzle ID: those start like F1E- or Q1M-")
    if letters[1] != ID_VERSION:
        raise UnreadableError("", f"this puzzle ID is of version {letters[1]}, which needs a later Kibitz")
    digits = Digits.from_text(letters[:3], letters[3:])
    try:
        content = kind.read(digits)
    except KibitzError:
        raise NotUniqueError from None
    if not digits.used_up:
        raise NotUniqueError
    try:
        return Proven(kind, grade, content, kind.prove(content))
    except NotUniqueError:
        Deadline().check()  # A proof that was stopped says nothing against the ID.
        raise
