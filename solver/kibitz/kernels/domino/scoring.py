"""The exact best score of a double-six hand under the standard table. A hand is a 28-bit mask.

It is the search of `kibitz_models.domino.best`, which says why only these branches need trying.
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import numpy as np

from kibitz.kernels.bits import count_bits, next_subset, scramble, widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Array, Ints, Struct
from kibitz_models.domino import best as readable
from kibitz_models.domino.scoring import STANDARD
from kibitz_models.domino.tiles import TILES

SUITS = 7
TILE_COUNT = len(TILES)
SUIT_TILES = np.array(readable.SUIT_TILES)
POINTS = np.array([0, 0, *STANDARD.groups])
COST = np.array([STANDARD.cost(count) for count in range(TILE_COUNT + 1)])
CEILING = np.array([[readable.ceiling(tiles, cap) for cap in range(SUITS + 1)] for tiles in range(TILE_COUNT + 1)])
# At most 14 groups deep. A branch point adds at most 7 x (1 + 7 + 35 + 21) branches.
STACK_SIZE = 14 * 448
HAND_MASK = (1 << TILE_COUNT) - 1
_REMEMBERED = np.zeros(1 << 17, np.int64)  # An entry is one word, a score over its hand, so threads can share them.


class Branch(Struct):
    rest: Annotated[int, np.uint32]  # The tiles that are left.
    points: Annotated[int, np.uint16]
    cap: Annotated[int, np.uint16]  # The size of the last group.


Stack = Annotated[Array[Branch], STACK_SIZE]


class Scorer(NamedTuple):
    stack: Stack
    remembered: Annotated[Ints, len(_REMEMBERED)]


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
def _note(branch: Branch, rest: int, points: int, cap: int) -> None:
    branch.rest, branch.points, branch.cap = rest, points, cap


@inner
def best_score(hand: int, stack: Stack) -> int:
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
def score_hands(hands: Annotated[Ints, "hands"], scores: Annotated[Ints, "hands"], stack: Stack) -> None:
    for index in range(len(hands)):
        scores[index] = best_score(hands[index], stack)


def best_scores(hands: Iterable[int] | Ints) -> Ints:
    packed = np.ascontiguousarray(hands, np.int64) if isinstance(hands, np.ndarray) else np.fromiter(hands, np.int64)
    scores = np.empty_like(packed)
    score_hands(packed, scores, Branch.array(STACK_SIZE))
    return scores


def new_scorer() -> Scorer:
    return Scorer(Branch.array(STACK_SIZE), _REMEMBERED)


@inner
def score_of(hand: int, scorer: Scorer) -> int:
    """`best_score`, remembered: the worlds of a search meet the same hands again and again."""
    stack, remembered = scorer
    place = scramble(hand) & (len(remembered) - 1)
    entry = remembered[place]
    if (entry & HAND_MASK) != hand:
        entry = remembered[place] = (best_score(hand, stack) << TILE_COUNT) | hand
    return int(entry >> TILE_COUNT)
