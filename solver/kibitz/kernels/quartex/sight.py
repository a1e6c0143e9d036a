"""The frontier of a two-player ending at one look. A set of cells is a mask of their slots."""

from typing import NamedTuple

from kibitz.kernels.bits import lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.fields import as_chips, chips_of, first_symbol, fitting_tiles, half_corners, open_corners
from kibitz.kernels.quartex.layout import CELL_MASK, SIDE, Table
from kibitz.kernels.quartex.table import score, word_at

UNBOUNDED = 1000
MOST_CELLS = 63


class Sight(NamedTuple):
    """The cells for the mover's first tile, its second and the rival's; those that score; those by a half point."""

    first: int
    second: int
    theirs: int
    scoring: int
    by_halves: int


@inlined
def look(table: Table) -> Sight:
    """With no branch, since most cells do not matter and a guess at which would often be wrong."""
    hand, theirs = table.hands[table.mover], table.hands[1 - table.mover]
    first, second = hand & -hand, without_lowest(hand)
    for_first = for_second = for_theirs = scoring = by_halves = 0
    for slot in range(table.frontier_size - 1, -1, -1):
        word = word_at(table, slot)
        tiles = fitting_tiles(word)
        for_first += for_first + ((tiles & first) != 0)
        for_second += for_second + ((tiles & second) != 0)
        for_theirs += for_theirs + ((tiles & theirs) != 0)
        scoring += scoring + (open_corners(word) != 0)
        by_halves += by_halves + (half_corners(word) != 0)
    return Sight(for_first, for_second, for_theirs, scoring, by_halves)


@inlined
def cell_of(table: Table, cells: int) -> int:
    """The first of them."""
    return widened(table.frontier[lowest_bit(cells)])


@inlined
def is_within(steps: int, cell: int, other: int) -> bool:
    """In rows and in columns. Cells within one step touch."""
    offset = (other - cell + steps * (SIDE + 1)) & CELL_MASK
    return (offset < (2 * steps + 1) * SIDE) & (offset % SIDE <= 2 * steps)


@inlined
def beyond(table: Table, steps: int, cell: int, cells: int) -> int:
    """Those that are more than so many steps from `cell`."""
    far = 0
    while cells:
        far |= 0 if is_within(steps, cell, cell_of(table, cells)) else cells & -cells
        cells = without_lowest(cells)
    return far


@inlined
def exact_gain(stacks: int, own: int, rivals: int, word: int) -> tuple[int, int]:
    """What a cell's chips add to a margin, and those chips. Two of one symbol lower each other's worth."""
    gain, corners, taken = 0, open_corners(word), 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        stack = chips_of(stacks - taken, symbol)
        if stack:
            gain += stack - 1 - chips_of(own + taken, symbol) + chips_of(rivals, symbol)
            taken += as_chips(1, symbol)
    return gain, taken


@inlined
def margin_of(table: Table, seat: int) -> int:
    return score(table, seat) - score(table, 1 - seat)
