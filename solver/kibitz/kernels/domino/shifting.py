"""A bound on a hand's score, while each pile's size is held within a range.

Each tile lies on the pile of one of its suits, or on that of the singles. A pile's roof is the least concave function
that is nowhere under its worth. Under roofs, shifting tiles from pile to pile for as long as that gains finds the best.
"""

import math
from typing import Annotated

from kibitz.kernels.bits import lowest_bit, without_lowest
from kibitz.kernels.domino.piles import MOST_SUITS
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Array, Doubles, Ints, Struct

SINGLES, PILES, NONE = MOST_SUITS, MOST_SUITS + 1, -1
SIZES = MOST_SUITS * (MOST_SUITS + 1) // 2 + 1


class Pile(Struct):
    # A tile is known by its other suit: all the suit's tiles, those on this pile, and those that are singles.
    tiles: int
    holds: int
    singles: int
    size: int
    low: int
    high: int
    gain: float  # Under the roof, from one more tile.
    loss: float
    gives_to: int  # In a chain of shifts.
    worth: Annotated[Ints, SIZES]
    roof: Annotated[Doubles, SIZES]
    rise: Annotated[Doubles, SIZES]  # From the size before. It is one division, so equal rises compare as equal.


Piles = Annotated[Array[Pile], PILES]


@inlined
def _resize(pile: Pile, size: int) -> None:
    pile.size = size
    pile.gain = math.inf if size < pile.low else -math.inf if size >= pile.high else pile.rise[size + 1]
    pile.loss = math.inf if size <= pile.low else -math.inf if size > pile.high else pile.rise[size]


@inner
def build_roof(pile: Pile) -> None:
    """From each corner, the next is the one that it rises most steeply to."""
    corner, worth = pile.low, pile.worth
    pile.roof[corner] = worth[corner]
    while corner < pile.high:
        end = corner + 1
        for size in range(corner + 2, pile.high + 1):
            if (worth[size] - worth[corner]) * (end - corner) >= (worth[end] - worth[corner]) * (size - corner):
                end = size
        rise = (worth[end] - worth[corner]) / (end - corner)
        for size in range(corner + 1, end + 1):
            pile.rise[size], pile.roof[size] = rise, worth[corner] + rise * (size - corner)
        corner = end
    _resize(pile, pile.size)


@inlined
def _givers(piles: Piles, index: int) -> int:
    """The piles that have a tile which could lie on this one."""
    pile, givers = piles[index], 0
    if index != SINGLES:
        return (pile.tiles & ~pile.holds & ~pile.singles) | ((pile.singles != 0) << SINGLES)
    for suit in range(MOST_SUITS):
        givers |= (piles[suit].holds != 0) << suit
    return givers


@inlined
def _shift(piles: Piles, giver: int, taker: int) -> None:
    if taker == SINGLES:
        other = lowest_bit(piles[giver].holds)
        piles[giver].holds ^= 1 << other
        piles[giver].singles |= 1 << other
        piles[other].singles |= 1 << giver
    elif giver == SINGLES:
        other = lowest_bit(piles[taker].singles)
        piles[taker].holds |= 1 << other
        piles[taker].singles &= ~(1 << other)
        piles[other].singles &= ~(1 << taker)
    else:
        piles[giver].holds ^= 1 << taker
        piles[taker].holds |= 1 << giver


@inlined
def _most_eager(piles: Piles, among: int) -> int:
    chosen = lowest_bit(among)
    while among:
        index, among = lowest_bit(among), without_lowest(among)
        chosen = index if piles[index].gain > piles[chosen].gain else chosen
    return chosen


@inlined
def _cheapest_giver(piles: Piles, taker: int, among: int) -> tuple[int, int]:
    """The pile that loses least by a chain of shifts to the taker, if that gains; and all from which chains lead."""
    giver, least = NONE, piles[taker].gain
    reached = waiting = 1 << taker
    while waiting:
        index = lowest_bit(waiting)
        further = _givers(piles, index) & among & ~reached
        reached, waiting = reached | further, without_lowest(waiting) | further
        while further:
            other, further = lowest_bit(further), without_lowest(further)
            piles[other].gives_to = index
            if piles[other].loss < least:
                giver, least = other, piles[other].loss
    return giver, reached


@inner
def shift_to_bound(piles: Piles, used: int) -> float:
    """Minus infinity if the sizes cannot all be within their ranges."""
    unsettled, bound = used, 0.0
    while unsettled:
        taker = _most_eager(piles, unsettled)
        giver, reached = _cheapest_giver(piles, taker, unsettled)
        if giver == NONE:
            unsettled &= ~reached
            continue
        _resize(piles[giver], piles[giver].size - 1)
        _resize(piles[taker], piles[taker].size + 1)
        while giver != taker:
            _shift(piles, giver, piles[giver].gives_to)
            giver = piles[giver].gives_to
    while used:
        pile, used = piles[lowest_bit(used)], without_lowest(used)
        bound += pile.roof[pile.size] if pile.low <= pile.size <= pile.high else -math.inf
    return bound
