"""Bounds for a mover with two tiles that need no search. Most of an exact search's leaves are not close.

They rest on harmless moves, which open no point for the other seat, and on this: what a chip adds to one seat's margin
does not change when the other takes one, unless the stack runs out.
"""

import numpy as np

from kibitz.kernels.bits import lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.fields import (
    cell_after,
    chips_of,
    face_of,
    first_symbol,
    fitting_faces,
    fitting_tiles,
    half_corners,
    open_corners,
)
from kibitz.kernels.quartex.layout import CELL_MASK, COVERED, MARKS, QUARTERS, SIDE, STEPS, Table
from kibitz.kernels.quartex.sight import UNBOUNDED, Sight, beyond, cell_of, exact_gain, margin_of
from kibitz.kernels.quartex.table import word_at
from kibitz_models.quartex.rules import STACK_SIZE

EVERY_CELL = -1
# By a stack, and how many more of its chips a seat has than its rival: what up to four more could lose it.
LOST_BY_CHIPS = np.array(
    [
        [
            sum(max(ahead + 2 * taken + 1 - stack, 0) for taken in range(min(stack, 4)))
            for ahead in range(-STACK_SIZE, STACK_SIZE + 1)
        ]
        for stack in range(STACK_SIZE + 1)
    ],
    np.uint8,
)
STEP_TO = np.zeros(3 * SIDE, np.uint8)  # By how far a neighbour is from the cell above and to the left.
STEP_TO[STEPS + SIDE + 1] = range(8)


@inlined
def _chip_gain(table: Table, seat: int, symbol: int) -> int:
    return chips_of(table.stacks + table.chips[1 - seat], symbol) - 1 - chips_of(table.chips[seat], symbol)


@inlined
def _most_gain(table: Table, seat: int, word: int) -> int:
    gain, corners = 0, open_corners(word)
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        gain += max(_chip_gain(table, seat, symbol), 0) * (chips_of(table.stacks, symbol) > 0)
    return gain


@inlined
def _best_gain(table: Table, seat: int, cells: int) -> int:
    best = 0
    while cells:
        best = max(best, _most_gain(table, seat, word_at(table, lowest_bit(cells))))
        cells = without_lowest(cells)
    return best


@inlined
def _most_lost(stacks: int, own: int, rivals: int) -> int:
    """By a tile that has to take chips. Each is worth 2 less than the one before it of its symbol."""
    lost = 0
    for symbol in range(4):
        stack = chips_of(stacks, symbol)
        lost += LOST_BY_CHIPS[stack, chips_of(own, symbol) - chips_of(rivals, symbol) + STACK_SIZE]
    return lost


@inlined
def _opens_for(table: Table, cell: int, face: int, tile: int) -> bool:
    """Whether the face would open a point that the tile, given as a set, could complete."""
    opens = False
    for step in range(8):
        before = widened(table.cells[cell_after(cell, STEPS[step])])
        after = (before | MARKS[face, step]) + QUARTERS[step]
        is_opened = ((open_corners(after) & ~open_corners(before)) != 0) & ((before & COVERED) == 0)
        opens |= is_opened & ((fitting_tiles(after) & tile) != 0)
    return opens


@inlined
def _is_harmless(table: Table, slot: int, hand: int, rivals: int) -> bool:
    """Whether a tile of the hand can lie there, and open no point that one of the rival's could complete."""
    word, cell = word_at(table, slot), widened(table.frontier[slot])
    tiles = fitting_tiles(word) & hand if half_corners(word) else 0
    while tiles:
        tile = lowest_bit(tiles)
        tiles, faces = without_lowest(tiles), fitting_faces(word, tile)
        while faces:
            if not _opens_for(table, cell, face_of(tile, faces), rivals):
                return True
            faces = without_lowest(faces)
    return not half_corners(word)


@inlined
def _most_for_neighbours(table: Table, slot: int, tile: int, other_slot: int, other: int) -> int:
    """What two tiles could gain on two cells that touch, in either order."""
    word, step = (
        word_at(table, slot),
        STEP_TO[(table.frontier[other_slot] - widened(table.frontier[slot]) + SIDE + 1) & CELL_MASK],
    )
    after, faces = word_at(table, other_slot) + QUARTERS[step], fitting_faces(word, lowest_bit(tile))
    while faces:
        if fitting_tiles(after | MARKS[face_of(lowest_bit(tile), faces), step]) & other:
            return _most_gain(table, table.mover, word) + _most_gain(table, table.mover, after)
        faces = without_lowest(faces)
    return 0


@inlined
def _most_for_two(table: Table, sight: Sight) -> int:
    """What the mover's two tiles could gain if nobody were in their way."""
    seat, hand, busy = table.mover, table.hands[table.mover], sight.scoring | sight.by_halves
    best, cells = _best_gain(table, seat, sight.second & sight.scoring), sight.first & busy
    while cells:
        slot, others = lowest_bit(cells), sight.second & busy & ~(cells & -cells)
        if cells & -cells & sight.scoring:
            best = max(
                best, _most_gain(table, seat, word_at(table, slot)) + _best_gain(table, seat, others & sight.scoring)
            )
        others ^= beyond(table, 1, cell_of(table, cells), others)
        while others:
            best = max(best, _most_for_neighbours(table, slot, hand & -hand, lowest_bit(others), without_lowest(hand)))
            others = without_lowest(others)
        cells = without_lowest(cells)
    return best


@inlined
def _harmless_gain(table: Table, seat: int, tiles: int, cells: int, needed: int) -> tuple[int, int]:
    """The first of the cells where one of the tiles harmlessly gains what is `needed`, or none; and that gain."""
    while cells:
        slot = lowest_bit(cells)
        gain, _ = exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word_at(table, slot))
        if gain >= needed and _is_harmless(table, slot, tiles, table.hands[1 - seat]):
            return cells & -cells, gain
        cells = without_lowest(cells)
    return 0, 0


@inlined
def floor_for(table: Table, sight: Sight, target: int) -> int:
    """Against one tile: a margin of `target` or more that the mover is sure of, or else -UNBOUNDED.

    One tile is laid harmlessly. The other has two cells that do not score, too far apart for the rival to spoil both.
    """
    seat, hand = table.mover, table.hands[table.mover]
    floor = margin_of(table, seat) + 1 - _best_gain(table, 1 - seat, sight.theirs & sight.scoring)
    usable = EVERY_CELL if floor >= target else sight.scoring
    for turn in range(2):
        tile, cells, spare = (
            (without_lowest(hand), sight.second, sight.first) if turn else (hand & -hand, sight.first, sight.second)
        )
        found, gain = _harmless_gain(table, seat, tile, cells & usable, target - floor)
        spare = beyond(table, 1, cell_of(table, found), spare & ~sight.scoring) if found else 0
        if spare and beyond(table, 2, cell_of(table, spare), spare):
            return floor + gain
    return -UNBOUNDED


@inlined
def ceiling_for(table: Table, sight: Sight, target: int) -> tuple[int, int]:
    """A margin under `target` that the mover cannot exceed, but by a move on one of the cells that come with it.

    The rival lays harmlessly. Only a move that touches that cell could stop it, and none could if it has two far apart.
    """
    rival, theirs = 1 - table.mover, table.hands[1 - table.mover]
    ceiling, taking = margin_of(table, table.mover) + 1, sight.theirs & sight.scoring
    if without_lowest(theirs):  # Its last tile may not fit, or may lose points.
        ceiling, taking = (
            ceiling + max(_most_lost(table.stacks, table.chips[rival], table.chips[table.mover]) - 1, 0),
            0,
        )
    if ceiling < target or taking:
        ceiling += _most_for_two(table, sight)
    usable = sight.theirs & ~sight.scoring if ceiling < target else taking
    haven, gain = _harmless_gain(table, rival, theirs, usable, max(ceiling + 1 - target, 0))
    if not haven:
        return -UNBOUNDED, EVERY_CELL
    cell, ours = cell_of(table, haven), sight.first | sight.second
    if not gain and _harmless_gain(table, rival, theirs, beyond(table, 2, cell, usable), 0)[0]:
        return ceiling, 0
    return ceiling - gain, (ours & ~beyond(table, 1, cell, ours)) | (ours & sight.scoring if gain else 0)
