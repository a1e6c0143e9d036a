"""Which kind, grade and rating each puzzle of a book has."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count as count_from
from itertools import islice, product
from typing import Any

from kibitz.kit.puzzle import GRADES, AnyKind, Grade, Size
from kibitz.puzzles.catalogue import Proven, chooser_for, generate, kind_named, size_for
from kibitz.puzzles.climb import Aim, aimed, ratings_of
from kibitz_models.errors import KibitzError, UnreadableError, counted, unknown

RISING = "rising"
MOST_REPEATS_IN_A_ROW = 500
LEAST_SLACK = 4


def only_repeats(found: int) -> KibitzError:
    return KibitzError("count", f"after {counted(found, 'puzzle')}, only repeats of them turn up")


@dataclass(frozen=True)
class Mix:
    """The kinds take turns, and each grade has an equal share. In a rising one, each place aims at a higher rating."""

    kinds: tuple[str, ...]
    grades: tuple[Grade, ...]
    count: int
    size: Size | None
    seed: int

    @property
    def is_uniform(self) -> bool:
        return len(self.kinds) == len(self.grades) == 1

    @property
    def is_rising(self) -> bool:
        return len(self.grades) > 1

    def draw(self, draw: int) -> Proven:
        """Draws past the count go round again, to replace repeats."""
        place = draw % self.count
        kind = kind_named(self.kinds[place % len(self.kinds)])
        level, size = place * len(self.grades) // self.count, self.size if kind.sizes else None
        grade, places = self.grades[level], self.count / len(self.grades)
        if not self.is_rising:
            return generate(kind, grade, self.seed, draw, size)
        ratings, share = ratings_of(kind, grade, size), min((place + 0.5) / places - level, 0.99)
        aim = Aim(ratings[int(share * len(ratings))], max(len(ratings) / places / 4, LEAST_SLACK), ratings)
        return aimed(kind, grade, size, aim, chooser_for(kind, grade, self.seed, draw))

    def largest(self) -> Iterator[tuple[AnyKind, Any]]:
        """Of each kind and grade, as much as a puzzle could have to show."""
        for kind, grade in product(map(kind_named, self.kinds), self.grades):
            yield kind, kind.largest(grade, self.size if kind.sizes else None)

    def unlike(self, seen: set[str], place: int) -> Proven:
        """A puzzle for this place whose likeness has not been seen."""
        draws = map(self.draw, islice(count_from(place, self.count), MOST_REPEATS_IN_A_ROW))
        if fresh := next((puzzle for puzzle in draws if puzzle.likeness not in seen), None):
            return fresh
        raise only_repeats(len(seen))


def read_grades(grade: str) -> tuple[Grade, ...]:
    if grade.casefold() not in (*GRADES, RISING):
        raise UnreadableError("grade", unknown("grade", grade, (*GRADES, RISING)))
    return tuple(known for known in GRADES if grade.casefold() in (known, RISING))


def read_mix(names: list[str], grade: str, count: int | None, size: str | None, seed: int) -> Mix:
    """With no count, it has each kind once in each grade."""
    kinds, grades = list({kind.name: kind for kind in map(kind_named, names)}.values()), read_grades(grade)
    count = count or len(kinds) * len(grades)
    if count < len(kinds):
        raise KibitzError("count", f"{len(kinds)} kinds need at least {len(kinds)} puzzles")
    return Mix(tuple(kind.name for kind in kinds), grades, count, size_for(kinds, size), seed)
