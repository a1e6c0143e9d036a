"""The best splits of a hand under the standard table, by branch and bound. A set of tiles is a bit mask.

The hand is from a set up to double-nine, with at most seven tiles of a suit. Double-six tiles have the lowest bits.

Groups are taken from the largest down. Moving a tile to a group at least as large as its own always gains points,
unless the larger has six tiles (the seventh adds only 10), or two or three (a pair that is broken up leaves a single).
So in every best split, a group of four or five has all the tiles of its suit that are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from kibitz_models.domino.scoring import STANDARD, Grouping, price
from kibitz_models.domino.tiles import DOUBLE_NINE, DOUBLE_SIX, TILES, Domino, full_set

TAKE_THE_WHOLE_SUIT = (4, 5)
PACKED_TILES = (*TILES, *(tile for tile in full_set(DOUBLE_NINE) if tile.high > DOUBLE_SIX))
_BITS = {tile: 1 << index for index, tile in enumerate(PACKED_TILES)}
_SUITS = [sum(bit for tile, bit in _BITS.items() if suit in tile) for suit in range(DOUBLE_NINE + 1)]
SUIT_TILES = [tiles % (1 << len(TILES)) for tiles in _SUITS[: DOUBLE_SIX + 1]]


def pack_hand(tiles: Iterable[Domino]) -> int:
    return sum(map(_BITS.__getitem__, tiles))


def unpack_hand(hand: int) -> list[Domino]:
    return [tile for tile in PACKED_TILES[: hand.bit_length()] if hand & _BITS[tile]]


class _Group(NamedTuple):
    """As these compare, so groups follow each other in a split."""

    minus_size: int
    suit: int
    tiles: tuple[Domino, ...]
    mask: int
    points: int


_BEFORE_ALL = _Group(-STANDARD.sizes[-1], -1, (), 0, 0)


@cache
def ceiling(tiles: int, largest: int) -> int:
    """The most that so many tiles could score in groups of at most such a size, whatever they show."""
    grouped = (STANDARD.points(size) + ceiling(tiles - size, size) for size in range(2, min(largest, tiles) + 1))
    return max([-STANDARD.cost(tiles), *grouped])


@cache
def _smallest_that_could_earn(points: int, tiles: int) -> int:
    """How large the largest group must be for so many tiles to earn such points."""
    return next((size for size in STANDARD.sizes if ceiling(tiles, size) >= points), tiles + 1)


@cache
def _groups(suit: int, left: int) -> list[_Group]:
    """Those that a best split could make of the suit's tiles that are left, in the order of their tiles."""
    tiles = unpack_hand(left)
    sizes = (size for size in range(2, len(tiles) + 1) if size == len(tiles) or size not in TAKE_THE_WHOLE_SUIT)
    groups = sorted(group for size in sizes for group in combinations(tiles, size))
    return [_Group(-len(group), suit, group, pack_hand(group), STANDARD.points(len(group))) for group in groups]


def _suits_for(rest: int) -> list[int]:
    return _SUITS if rest >> len(TILES) else SUIT_TILES


def _greedy_score(rest: int) -> int:
    group = max([rest & tiles for tiles in _suits_for(rest)], key=int.bit_count)
    size = group.bit_count()
    return STANDARD.points(size) + _greedy_score(rest ^ group) if size > 1 else -STANDARD.cost(rest.bit_count())


class _Search:
    def __init__(self, least: int) -> None:
        self.least = least

    def splits(self, rest: int, previous: _Group, points: int) -> Iterator[tuple[int, tuple[_Group, ...]]]:
        """The scores and further groups of those that reach `least`, which may be raised between them."""
        count = rest.bit_count()
        if (score := points - STANDARD.cost(count)) >= self.least:
            yield score, ()
        smallest = _smallest_that_could_earn(self.least - points, count)
        for suit, tiles in enumerate(_suits_for(rest)):
            for group in _groups(suit, rest & tiles) if (rest & tiles).bit_count() >= smallest else ():
                reached, size = points + group.points, -group.minus_size
                if size >= smallest and group > previous and reached + ceiling(count - size, size) >= self.least:
                    for score, later in self.splits(rest ^ group.mask, group, reached):
                        yield score, (group, *later)


def best_split(hand: Sequence[Domino]) -> Grouping:
    """The first of `best_splits`."""
    search, best = _Search(_greedy_score(pack_hand(hand))), tuple[_Group, ...]()
    for score, groups in search.splits(pack_hand(hand), _BEFORE_ALL, 0):
        search.least, best = score + 1, groups
    return price(hand, (group.tiles for group in best))


@lru_cache(maxsize=4096)
def best_score(hand: tuple[Domino, ...]) -> int:
    return best_split(hand).score


def best_splits(hand: Sequence[Domino]) -> Iterator[Grouping]:
    """All of them, each once, in the order of their groups' suits and tiles."""
    found = _Search(best_split(hand).score).splits(pack_hand(hand), _BEFORE_ALL, 0)
    return (price(hand, (group.tiles for group in groups)) for _, groups in found)
