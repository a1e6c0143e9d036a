"""The best split of a hand that is too large for `piles`, by branch and bound on the sizes of its piles.

Each level of the search takes one part of one pile's range, and leaves the other part at the level above.
"""

import math
from typing import Annotated

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, without_lowest
from kibitz.kernels.domino.piles import MOST_SUITS
from kibitz.kernels.domino.shifting import NONE, PILES, SINGLES, Piles, build_roof, shift_to_bound
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Ints, Struct

FINISHED = -1
BARRED = -(10**12)  # The worth of a size that no pile has.
ROUNDING = 1e-4
LOW, HIGH = 0, 1
Ranges = Annotated[Ints, PILES, 2]
BySize = Annotated[Ints, PILES]
BySuit = Annotated[Ints, MOST_SUITS]


class Search(Struct):
    depth: int
    used: int  # The piles that could have a tile.
    largest_first: int  # It suits a table under which each further tile earns more than the last.
    step: int  # Every score is a multiple of it.
    bound: int
    best: int
    best_holds: BySuit
    # What a suit's pile gains by one more tile at least, and loses by one fewer at most; and the singles' most.
    gain: BySize
    loss: BySize
    singles_loss: int
    # The same over each suit's range.
    least_gain: BySuit
    most_loss: BySuit


@inner
def _set_range(search: Search, piles: Piles, index: int, low: int, high: int) -> bool:
    """Returns whether any size is left. No suit's pile has one tile."""
    pile = piles[index]
    if index != SINGLES:
        low, high = low + (low == 1), high - (high == 1)
    if low <= high and (low != pile.low or high != pile.high):
        pile.low, pile.high = low, high
        build_roof(pile)
        if index != SINGLES:
            search.least_gain[index], search.most_loss[index] = -BARRED, BARRED
            for size in range(low, high + 1):
                search.least_gain[index] = min(search.least_gain[index], search.gain[size])
                search.most_loss[index] = max(search.most_loss[index], search.loss[size])
    return low <= high


@inlined
def _could_be_best(search: Search, piles: Piles, suit: int, size: int) -> bool:
    """In a best split, no tile gains by moving to its other suit. So enough must be content here, and enough there."""
    tiles = piles[suit].tiles
    others, here, there = tiles & ~(1 << suit), has_bit(tiles, suit), 0
    while others:
        other, others = lowest_bit(others), without_lowest(others)
        here += search.least_gain[other] <= search.loss[size]
        there += search.most_loss[other] >= search.gain[size]
    return (
        size != 1 and here >= size and (there >= count_bits(tiles) - size or search.singles_loss >= search.gain[size])
    )


@inner
def _narrow(search: Search, piles: Piles, ranges: Ranges) -> bool:
    """Returns whether every pile has a size left."""
    waiting = search.used
    while waiting:
        index, waiting = lowest_bit(waiting), without_lowest(waiting)
        if not _set_range(search, piles, index, ranges[index, LOW], ranges[index, HIGH]):
            return False
    waiting = search.used & ~(1 << SINGLES)
    while waiting:
        suit, waiting = lowest_bit(waiting), without_lowest(waiting)
        low, high = piles[suit].low, piles[suit].high
        while low <= high and not _could_be_best(search, piles, suit, high):
            high -= 1
        while low <= high and not _could_be_best(search, piles, suit, low):
            low += 1
        if low > piles[suit].low or high < piles[suit].high:
            if not _set_range(search, piles, suit, low, high):
                return False
            waiting |= piles[suit].tiles
    return True


@inlined
def _note_split(search: Search, piles: Piles) -> None:
    """As the tiles lie, they are a split, in which one alone on its pile is a single."""
    score, singles = 0, piles[SINGLES].size
    for suit in range(MOST_SUITS):
        size = piles[suit].size
        score, singles = score + piles[suit].worth[size] * (size != 1), singles + (size == 1)
    score += piles[SINGLES].worth[singles]
    if score > search.best:
        search.best = score
        for suit in range(MOST_SUITS):
            search.best_holds[suit] = piles[suit].holds


@inlined
def _pile_to_branch_on(search: Search, piles: Piles) -> int:
    """The one whose roof is furthest over its worth; or before that, the one that could be largest."""
    chosen, most, waiting = NONE, (0, 0.0), search.used
    while waiting:
        index, waiting = lowest_bit(waiting), without_lowest(waiting)
        pile = piles[index]
        urgency = pile.high * search.largest_first * (index != SINGLES), pile.roof[pile.size] - pile.worth[pile.size]
        if pile.low < pile.high and urgency > most:
            chosen, most = index, urgency
    return chosen


@inlined
def _end_of_lower_part(search: Search, piles: Piles, index: int) -> int:
    """Else halfway between the sizes at which the roof meets the worth."""
    pile = piles[index]
    if search.largest_first:
        return pile.high - 1
    first = last = pile.size
    while first > pile.low and pile.roof[first] > pile.worth[first] + ROUNDING:
        first -= 1
    while last < pile.high and pile.roof[last] > pile.worth[last] + ROUNDING:
        last += 1
    return max((first + last - 1) // 2, pile.low)


@inlined
def _branch(search: Search, piles: Piles, above: Ranges, below: Ranges) -> None:
    for index in range(PILES):
        above[index, LOW] = below[index, LOW] = piles[index].low
        above[index, HIGH] = below[index, HIGH] = piles[index].high
    index = _pile_to_branch_on(search, piles)
    end = _end_of_lower_part(search, piles, index)
    if search.largest_first or piles[index].size > end:
        above[index, HIGH], below[index, LOW] = end, end + 1
    else:
        below[index, HIGH], above[index, LOW] = end, end + 1


@kernel
def search_piles(search: Search, piles: Piles, levels: Annotated[Ints, None, PILES, 2], steps: int) -> None:
    """Goes on for so many steps, or until `search.depth` is FINISHED."""
    for _ in range(steps):
        if search.depth == FINISHED:
            return
        depth = search.depth
        search.depth -= 1
        if _narrow(search, piles, levels[depth]):
            bound = shift_to_bound(piles, search.used) + ROUNDING
            _note_split(search, piles)
            if depth == 0:
                search.bound = min(search.bound, math.floor(max(bound, search.best)))
            if min(bound, search.bound) >= search.best + search.step:
                _branch(search, piles, levels[depth], levels[depth + 1])
                search.depth = depth + 1
