"""The exact best score of a double-six hand under the standard table. A hand is a 28-bit mask.

Branch and bound takes the groups from the largest down. Moving a tile to a group at least as large as its
own never loses points, with three exceptions: the larger has six tiles (the seventh adds only 10), or two
or three (a pair that is broken up leaves a single). So some best split has every group take all the tiles
of its suit that are left, or six of seven, or two or three of them, and only those branches are tried.
"""

from collections.abc import Iterable

import numpy as np

from kibitz.kernels.bits import count_bits, next_subset, scramble, widened
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.types import Ints, Record, Records
from kibitz_models.domino.scoring import STANDARD
from kibitz_models.domino.tiles import TILES, Domino

SUITS = 7
TILE_COUNT = len(TILES)
SUIT_TILES = np.array([sum(1 << i for i, tile in enumerate(TILES) if suit in tile) for suit in range(SUITS)])
POINTS = np.array([0, 0, *STANDARD.groups])
COST = np.array([STANDARD.cost(count) for count in range(TILE_COUNT + 1)])
# At most 14 groups deep. A branch point adds at most 7 x (1 + 7 + 35 + 21) branches.
STACK_SIZE = 14 * 448
# The tiles that are left, the points so far, and the size of the last group.
BRANCH = np.dtype([("rest", "u4"), ("points", "u2"), ("cap", "u2")], align=True)
HAND_MASK = (1 << TILE_COUNT) - 1
_REMEMBERED = np.zeros(1 << 17, np.int64)  # An entry is one word, a score over its hand, so threads can share them.
Scorer = tuple[Records, Ints]
_BITS = {tile: 1 << index for index, tile in enumerate(TILES)}


def _ceilings() -> Ints:
    """The most that so many tiles could make in groups of at most such a size, whatever they show."""
    grouped = np.full((TILE_COUNT + 1, SUITS + 1), -1000)
    grouped[0] = 0
    for tiles in range(2, TILE_COUNT + 1):
        for cap in range(2, SUITS + 1):
            grouped[tiles, cap] = max(POINTS[n] + grouped[tiles - n, n] for n in range(2, min(cap, tiles) + 1))
    return np.array([(grouped[: n + 1] - COST[n::-1, None]).max(axis=0) for n in range(TILE_COUNT + 1)])


CEILING = _ceilings()


def pack_hand(tiles: Iterable[Domino]) -> int:
    return sum(map(_BITS.__getitem__, tiles))


def unpack_hand(hand: int) -> list[Domino]:
    return [tile for tile, bit in _BITS.items() if hand & bit]


def new_stack() -> Records:
    return np.empty(STACK_SIZE, BRANCH)


@inlined
def _largest_suit_first(hand: int) -> int:
    points = 0
    while True:
        size = group = 0
        for suit in range(SUITS):
            tiles = hand & SUIT_TILES[suit]
            if count_bits(tiles) >= size:
                size, group = count_bits(tiles), tiles
        if size < 2:
            return int(points - COST[count_bits(hand)])
        points += POINTS[size]
        hand ^= group


@inlined
def _note(branch: Record, rest: int, points: int, cap: int) -> None:
    branch.rest, branch.points, branch.cap = rest, points, cap


@inner
def best_score(hand: int, stack: Records) -> int:
    best, height = _largest_suit_first(hand), 1
    _note(stack[0], hand, 0, SUITS)
    while height:
        height -= 1
        branch = stack[height]
        rest, points, cap = widened(branch.rest), widened(branch.points), widened(branch.cap)
        left = count_bits(rest)
        best = max(best, points - COST[left])
        if points + CEILING[left, cap] <= best:
            continue
        for suit in range(SUITS):
            tiles = rest & SUIT_TILES[suit]
            available = count_bits(tiles)
            for size in range(min(available, cap), 1, -1):
                reached = points + POINTS[size]
                if reached + CEILING[left - size, size] <= best:
                    continue
                if size == available:
                    _note(stack[height], rest ^ tiles, reached, size)
                    height += 1
                elif size <= 3 or size == 6:
                    group = tiles
                    while group:
                        _note(stack[height], rest ^ group, reached, size)
                        height += count_bits(group) == size
                        group = next_subset(group, tiles)
    return best


@kernel
def score_hands(hands: Ints, scores: Ints, stack: Records) -> None:
    for index in range(len(hands)):
        scores[index] = best_score(hands[index], stack)


def best_scores(hands: Iterable[int] | Ints) -> Ints:
    packed = hands if isinstance(hands, np.ndarray) else np.fromiter(hands, np.int64)
    scores = np.empty_like(packed)
    score_hands(packed, scores, new_stack())
    return scores


def new_scorer() -> Scorer:
    return new_stack(), _REMEMBERED


@inner
def score_of(hand: int, scorer: Scorer) -> int:
    """`best_score`, remembered: the worlds of a search meet the same hands again and again."""
    stack, remembered = scorer
    place = scramble(hand) & (len(remembered) - 1)
    entry = remembered[place]
    if (entry & HAND_MASK) != hand:
        entry = remembered[place] = (best_score(hand, stack) << TILE_COUNT) | hand
    return int(entry >> TILE_COUNT)
