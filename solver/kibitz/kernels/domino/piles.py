"""The exact best score of a hand from any set, under any table, by dynamic programming.

Each tile goes on the pile of one of its suits, and a pile's worth depends only on its size and on how many of its
tiles stay single. Suits are settled one at a time. A layer holds the best worth of the settled piles, for each number
of singles so far and each size of every open pile. The cost depends on how the tiles link the suits, not on the table.

A layer is indexed by lane, and then by the open suits in the order of their settling. A lane is a number of singles.
The last one stands for all higher numbers too, where each single costs the same.
"""

from typing import Annotated, NamedTuple

import numpy as np

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, without_lowest
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Array, Int32s, Ints, Struct

Layers = Int32s

MOST_SUITS = 31
MOST_ENTRIES = 1 << 24  # In all the layers of one hand: 64 MB.
# No worth passes half of REACHED either way, so sums that start from UNREACHED stay below it, and within 32 bits.
UNREACHED, REACHED = -1_500_000_000, -1_000_000_000
SETTLE = -1
BySuit = Annotated[Ints, MOST_SUITS]


class Step(Struct):
    """It gives a tile to `suit` or to `other`, or settles `suit`.

    It reads the layer at `start`, whose shape is (lanes, rows, outer, width, inner), with `suit` on the rows and
    `other` on the width.
    """

    suit: int
    other: int
    start: int
    rows: int
    outer: int
    width: int
    inner: int


class Route(Struct):
    links: BySuit  # The suits that it shares a tile with, and itself for a double.
    order: BySuit
    single_lanes: BySuit  # In a best split.
    takes: BySuit  # In a best split: the other suit of each tile on its pile.
    steps: Annotated[Array[Step], MOST_SUITS * (MOST_SUITS + 1) // 2 + 1]
    step_count: int


@inlined
def _sizes(route: Route, suit: int, settled: int) -> int:
    """How many sizes an open pile can have, from the tiles that it shares with settled suits."""
    return 1 + count_bits(route.links[suit] & settled)


@inner
def _order_suits(route: Route) -> int:
    """Always settle the suit that leaves the smallest layer. Returns the number of suits."""
    waiting = settled = count = 0
    for suit in range(MOST_SUITS):
        waiting |= route.links[suit]
    while waiting:
        least, choice, candidates = np.inf, 0, waiting
        while candidates:
            suit, candidates = lowest_bit(candidates), without_lowest(candidates)
            growth, linked = 1 / _sizes(route, suit, settled), route.links[suit] & waiting & ~(1 << suit)
            while linked:
                growth *= 1 + 1 / _sizes(route, lowest_bit(linked), settled)
                linked = without_lowest(linked)
            if growth < least:
                least, choice = growth, suit
        route.order[count] = choice
        waiting, settled, count = waiting ^ (1 << choice), settled | (1 << choice), count + 1
    return count


@inlined
def _note(step: Step, suit: int, other: int, start: int, shape: tuple[int, int, int, int]) -> None:
    step.suit, step.other, step.start = suit, other, start
    step.rows, step.outer, step.width, step.inner = shape


@inner
def _plan(route: Route, tiles: Ints, lanes: int) -> int:
    """Lists the steps. Returns the entries of all layers, or some number over MOST_ENTRIES."""
    for suit in range(MOST_SUITS):
        route.links[suit] = 0
    for tile in range(len(tiles)):
        route.links[tiles[tile, 0]] |= 1 << tiles[tile, 1]
        route.links[tiles[tile, 1]] |= 1 << tiles[tile, 0]
    suits, settled, count, start, others = _order_suits(route), 0, 0, 0, 1
    for place in range(suits):
        suit = route.order[place]
        rows = _sizes(route, suit, settled)
        outer, inner = 1, others // rows
        for later in range(place + 1, suits):
            other = route.order[later]
            width = _sizes(route, other, settled)
            inner //= width
            if has_bit(route.links[suit], other):
                _note(route.steps[count], suit, other, start, (rows, outer, width, inner))
                count, start = count + 1, start + lanes * rows * outer * width * inner
                rows, width = rows + 1, width + 1
                if start > MOST_ENTRIES:
                    return start
            outer *= width
        _note(route.steps[count], suit, SETTLE, start, (rows, 1, 1, outer))
        count, start = count + 1, start + lanes * rows * outer
        settled, others = settled | (1 << suit), outer
    route.steps[count].start, route.step_count = start, count
    return start + lanes


@inlined
def _improve(layers: Layers, target: int, source: int, length: int, gain: int) -> None:
    """Slices and a 32-bit sum let the compiler use vector instructions."""
    old, new = layers[source : source + length], layers[target : target + length]
    for index in range(length):
        new[index] = max(new[index], np.int32(old[index] + gain))


@inner
def _give_tile(layers: Layers, step: Step, target: int, lanes: int) -> None:
    run, wider = step.width * step.inner, (step.width + 1) * step.inner
    for lane in range(lanes):
        for block in range(step.rows * step.outer):
            source = step.start + (lane * step.rows * step.outer + block) * run
            same_sizes = target + (lane * (step.rows + 1) * step.outer + block) * wider
            _improve(layers, same_sizes + step.outer * wider, source, run, 0)
            _improve(layers, same_sizes + step.inner, source, run, 0)


@inner
def _settle(layers: Layers, step: Step, target: int, worths: Ints, double: int) -> None:
    lanes = worths.shape[1]
    for lane in range(lanes):
        for row in range(step.rows):
            source = step.start + (lane * step.rows + row) * step.inner
            for singles in range(lanes):
                worth = worths[row + double, singles]
                if worth != UNREACHED:
                    _improve(layers, target + min(lane + singles, lanes - 1) * step.inner, source, step.inner, worth)


@inner
def _fill_layers(route: Route, layers: Layers, worths: Ints, bonuses: Ints) -> int:
    """Returns the best lane of the last layer."""
    lanes, last = len(bonuses), route.steps[route.step_count].start
    for index in range(last + lanes):
        layers[index] = UNREACHED
    layers[0] = 0
    for index in range(route.step_count):
        step, target = route.steps[index], route.steps[index + 1].start
        if step.other == SETTLE:
            _settle(layers, step, target, worths, has_bit(route.links[step.suit], step.suit))
        else:
            _give_tile(layers, step, target, lanes)
    best, best_lane = UNREACHED, 0
    for lane in range(lanes):
        if layers[last + lane] > REACHED and layers[last + lane] + bonuses[lane] > best:
            best, best_lane = layers[last + lane] + bonuses[lane], lane
    return best_lane


@inner
def _before_settling(route: Route, layers: Layers, index: int, entry: int, worths: Ints) -> int:
    step, lanes = route.steps[index], worths.shape[1]
    value, double = layers[route.steps[index + 1].start + entry], route.links[step.suit] & (1 << step.suit)
    route.takes[step.suit] |= double
    for row in range(step.rows):
        for lane in range(lanes):
            earlier = (lane * step.rows + row) * step.inner + entry % step.inner
            for singles in range(lanes):
                worth = worths[row + count_bits(double), singles]
                leads_here = min(lane + singles, lanes - 1) == entry // step.inner and worth != UNREACHED
                if leads_here and layers[step.start + earlier] + worth == value:
                    route.single_lanes[step.suit] = singles
                    return int(earlier)
    return 0  # Never reached: the value came from one of those.


@inner
def _before_giving(route: Route, layers: Layers, index: int, entry: int) -> int:
    step = route.steps[index]
    value, run = layers[route.steps[index + 1].start + entry], step.width * step.inner
    block, within = divmod(entry, run + step.inner)
    lane, block = divmod(block, (step.rows + 1) * step.outer)
    same_sizes = (lane * step.rows * step.outer + block) * run + within
    if block >= step.outer and within < run and layers[step.start + same_sizes - step.outer * run] == value:
        route.takes[step.suit] |= 1 << step.other
        return int(same_sizes - step.outer * run)
    route.takes[step.other] |= 1 << step.suit
    return int(same_sizes - step.inner)


class Prices(NamedTuple):
    """`worths` is by a pile's size and its lane. `bonuses` mends each lane's cost of singles at the end.

    The last lane gets the least bonus of the numbers of singles that it stands for, and may be short by up to `doubt`.
    """

    worths: Annotated[Ints, None, "lanes"]
    bonuses: Annotated[Ints, "lanes"]
    doubt: int


@kernel
def best_piles(route: Route, tiles: Annotated[Ints, None, 2], layers: Layers, prices: Prices) -> tuple[int, int]:
    """The entries that the layers need, and the score: or UNREACHED, if it takes more entries or more lanes."""
    worths, bonuses, doubt = prices
    needed = _plan(route, tiles, len(bonuses))
    if needed > len(layers):
        return needed, UNREACHED
    entry = _fill_layers(route, layers, worths, bonuses)
    score = layers[needed - len(bonuses) + entry] + bonuses[entry]
    if layers[needed - 1] + bonuses[len(bonuses) - 1] + doubt > score:
        return needed, UNREACHED
    for suit in range(MOST_SUITS):
        route.takes[suit] = 0
    for index in range(route.step_count - 1, -1, -1):
        if route.steps[index].other == SETTLE:
            entry = _before_settling(route, layers, index, entry, worths)
        else:
            entry = _before_giving(route, layers, index, entry)
    return needed, score


@kernel
def score_piles(
    route: Route,
    hands: Annotated[Ints, "hands", None, 2],
    layers: Layers,
    prices: Prices,
    scores: Annotated[Ints, "hands"],
) -> None:
    for index in range(len(hands)):
        _, scores[index] = best_piles(route, hands[index], layers, prices)
