"""The best splits of a hand under the standard table, by branch and bound.

Groups are taken from the largest down. Moving a tile to a group at least as large as its own always gains points,
unless the larger has six tiles (the seventh adds only 10), or two or three (a pair that is broken up leaves a single).
So in every best split, a group of four or five has all the tiles of its suit that are left.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from kibitz_models.domino.scoring import STANDARD, Grouping, by_suit, largest_suit_first, price
from kibitz_models.domino.tiles import Domino

Tiles = tuple[Domino, ...]
Rank = tuple[int, int, Tiles]  # Of a group in its split: minus its size, its suit, and its tiles.

TAKE_THE_WHOLE_SUIT = (4, 5)
_BEFORE_ALL: Rank = (-STANDARD.sizes[-1], -1, ())


@cache
def ceiling(tiles: int, largest: int) -> int:
    """The most that so many tiles could score in groups of at most such a size, whatever they show."""
    grouped = (STANDARD.points(size) + ceiling(tiles - size, size) for size in range(2, min(largest, tiles) + 1))
    return max([-STANDARD.cost(tiles), *grouped])


def _splits(rest: Tiles, previous: Rank, least: int) -> Iterator[tuple[Tiles, ...]]:
    """Those that score `least` or more and could be best, with all their groups ranked after `previous`."""
    if -STANDARD.cost(len(rest)) >= least:
        yield ()
    for suit, tiles in by_suit(rest).items():
        sizes = [
            size
            for size in range(2, min(len(tiles), -previous[0]) + 1)
            if size == len(tiles) or size not in TAKE_THE_WHOLE_SUIT
            if STANDARD.points(size) + ceiling(len(rest) - size, size) >= least
        ]
        for group in sorted(group for size in sizes for group in combinations(tiles, size)):
            if (rank := (-len(group), suit, group)) > previous:
                others = tuple(tile for tile in rest if tile not in group)
                yield from ((group, *later) for later in _splits(others, rank, least - STANDARD.points(len(group))))


@lru_cache(maxsize=4096)
def best_score(hand: Tiles) -> int:
    tiles, best = tuple(sorted(hand)), largest_suit_first(hand)
    while better := next(_splits(tiles, _BEFORE_ALL, best.score + 1), None):
        best = price(hand, better)
    return best.score


def best_splits(hand: Sequence[Domino]) -> Iterator[Grouping]:
    """All of them, each once, in the order of their groups' suits and tiles."""
    tiles = tuple(sorted(hand))
    return (price(tiles, groups) for groups in _splits(tiles, _BEFORE_ALL, best_score(tiles)))
