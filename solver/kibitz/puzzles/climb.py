"""Puzzles that are made for a rating, so that each can be a little harder than the last."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kibitz.kit.puzzle import GRADES, AnyKind, Grade, Size
from kibitz.puzzles.catalogue import Proven, chooser_for, next_puzzle, proven_as

MOST_TRIES = 60
OUTSIDE = 25  # What it adds to a miss to be outside the range.
NEXT_STEP, NEXT_SLACK = 30, 15
LARGER_SIZES = (Size(6, 5), Size(7, 5), Size(7, 6))


class Aim(NamedTuple):
    """A rating will do if it misses the target by no more than `slack`, which grows with every second try."""

    target: int
    slack: float
    within: range


def ratings_of(kind: AnyKind, grade: Grade, size: Size | None) -> range:
    level = GRADES.index(grade)
    return range(*kind.rating_bounds(size)[level : level + 2])


def _tries(kind: AnyKind, grade: Grade, size: Size | None, target: int, chooser: random.Random) -> Iterator[Proven]:
    """While a puzzle is too hard, more of its answer is given away, as long as it keeps its grade."""
    while True:
        yield (puzzle := next_puzzle(kind, grade, size, chooser))
        ways = kind.eased(puzzle.content, puzzle.answer)
        while ways and puzzle.rating > target:
            if eased := proven_as(kind, grade, ways.pop(chooser.randrange(len(ways)))):
                yield eased
                if eased.rating > target:
                    puzzle, ways = eased, kind.eased(eased.content, eased.answer)


def aimed(kind: AnyKind, grade: Grade, size: Size | None, aim: Aim, chooser: random.Random) -> Proven:
    """The nearest of a limited number of tries."""

    def miss(puzzle: Proven) -> int:
        return abs(puzzle.rating - aim.target) + OUTSIDE * (puzzle.rating not in aim.within)

    tries = _tries(kind, grade, size or kind.size_to_reach(aim.target), aim.target, chooser)
    nearest = next(tries)
    for count in range(MOST_TRIES):
        if miss(nearest) <= aim.slack + count // 2:
            break
        nearest = min(nearest, next(tries), key=miss)
    return nearest


def a_little_above(rating: int, kind: AnyKind, least_grade: Grade, seed: int) -> Proven:
    """At the first grade and size that reach so far, or else among the hardest that there are."""
    sizes, wanted = (None, *(LARGER_SIZES if kind.sizes else ())), rating + NEXT_STEP
    rungs = [(grade, size) for size, grade in product(sizes, GRADES[GRADES.index(least_grade) :])]
    grade, size = next((rung for rung in rungs if wanted < ratings_of(kind, *rung).stop), rungs[-1])
    reach = ratings_of(kind, grade, size)
    target = min(max(wanted, reach.start), reach.stop)
    aim = Aim(target, NEXT_SLACK, range(min(rating + 1, target), 2 * target))
    return aimed(kind, grade, size, aim, chooser_for(kind, grade, seed, 0))


def even_climb(ratings: Sequence[int], count: int) -> Iterator[int]:
    """The indexes of so many of these sorted ratings, from the lowest to the highest in steps as even as they allow."""
    start = 0
    for place in range(count):
        target = ratings[0] + (ratings[-1] - ratings[0]) * place / max(count - 1, 1)
        index = min(bisect_left(ratings, target, start), len(ratings) - count + place)
        yield index
        start = index + 1
