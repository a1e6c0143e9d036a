"""Which kind and grade each puzzle of a book has."""

from dataclasses import dataclass
from itertools import count as count_from
from itertools import islice

from kibitz.kit.puzzle import GRADES, Grade, Size
from kibitz.puzzles.catalogue import Proven, generate, kind_named, size_for
from kibitz_models.errors import KibitzError, UnreadableError, counted, unknown

RISING = "rising"
MOST_REPEATS_IN_A_ROW = 500


def only_repeats(found: int) -> KibitzError:
    return KibitzError("count", f"after {counted(found, 'puzzle')}, only repeats of them turn up")


@dataclass(frozen=True)
class Mix:
    """The kinds take turns, and each grade has an equal share in its order."""

    kinds: tuple[str, ...]
    grades: tuple[Grade, ...]
    count: int
    size: Size | None
    seed: int

    @property
    def is_uniform(self) -> bool:
        return len(self.kinds) == len(self.grades) == 1

    def draw(self, draw: int) -> Proven:
        """Draws past the count go round again, to replace repeats."""
        place = draw % self.count
        kind = kind_named(self.kinds[place % len(self.kinds)])
        grade = self.grades[place * len(self.grades) // self.count]
        return generate(kind, grade, self.seed, draw, self.size if kind.sizes else None)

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
