"""The mover's best run of placements with no draws, and whether another scores as much.

The cells of a run all but settle its score. So each set of cells that joins the board is met once, and tiles are tried
on it only as far as that can matter.
"""

from typing import Annotated

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import (
    as_chips,
    cell_after,
    chips_of,
    first_symbol,
    fitting_faces,
    fitting_tiles,
    open_corners,
)
from kibitz.kernels.quartex.layout import (
    CELL_SHIFT,
    COVERED,
    FACE_BYTES,
    FACE_MASK,
    KNOWN_SHIFT,
    MARKS,
    MAX_FRONTIER,
    QUARTERS,
    REACHED,
    STEPS,
    Table,
)
from kibitz.kernels.quartex.table import word_at
from kibitz.kernels.structs import Array, Ints, Struct, UInt32s
from kibitz_models.quartex.rules import HAND_SIZE

FINISHED = -1


class Pick(Struct):
    """One cell of a run."""

    next: int  # The places in `Run.cells` that are still to be tried here.
    end: int
    cell: int
    neighbours: Annotated[UInt32s, 8]  # As they were before it was covered.
    # While tiles are tried: its word, the hand before it, what is still to be tried, and what lies on it.
    word: int
    hand: int
    tiles: int
    faces: int
    tile: int
    face: int


class Run(Struct):
    limit: int
    depth: int
    cells: Annotated[Ints, MAX_FRONTIER + 4 * HAND_SIZE]
    picks: Annotated[Array[Pick], HAND_SIZE]
    best: int
    ways: int  # To score that, counted up to 2.
    best_size: int
    best_moves: Annotated[Ints, HAND_SIZE]


@inlined
def _score(table: Table, completed: int, laid: int) -> int:
    points = laid - count_bits(table.hands[table.mover])
    for symbol in range(4):
        stack = chips_of(table.stacks, symbol)
        taken = min(chips_of(completed, symbol), stack)
        points += (chips_of(table.chips[table.mover], symbol) + taken) * (stack - taken)
    return points


@inlined
def _completed_by(table: Table, cell: int, face: int) -> int:
    """As chips. A cell's own word counts only the cells that were covered before it: see `_cover`."""
    corners, completed = open_corners(widened(table.cells[cell])), 0
    while corners:
        completed += as_chips(1, first_symbol(face, corners))
        corners = without_lowest(corners)
    return completed


@inlined
def _ceiling(table: Table, run: Run, size: int) -> int:
    """Five tiles complete at most one point that has no symbol yet."""
    completed, has_new_point = 0, False
    for index in range(size):
        word = widened(table.cells[run.picks[index].cell])
        corners = open_corners(word)
        while corners:
            is_known = has_bit(word, KNOWN_SHIFT + (lowest_bit(corners) >> 2))
            completed += as_chips(is_known, first_symbol(word, corners))
            has_new_point |= not is_known
            corners = without_lowest(corners)
    ceiling = _score(table, completed + has_new_point, size)
    for symbol in range(1, 4 * has_new_point):
        ceiling = max(ceiling, _score(table, completed + as_chips(1, symbol), size))
    return ceiling


@inlined
def _matters(run: Run, score: int) -> bool:
    return score > run.best or (score == run.best and run.ways < 2)


@inlined
def _start_tiles(table: Table, run: Run, index: int, hand: int) -> None:
    pick = run.picks[index]
    pick.word = widened(table.cells[pick.cell])
    for earlier in range(index):
        for step in range(8):
            if cell_after(run.picks[earlier].cell, STEPS[step]) == pick.cell:
                pick.word |= MARKS[run.picks[earlier].face, step]
    pick.hand, pick.tiles, pick.faces = hand, fitting_tiles(pick.word) & hand, 0


@inlined
def _next_face(pick: Pick) -> bool:
    if not pick.faces:
        if not pick.tiles:
            return False
        pick.tile, pick.tiles = lowest_bit(pick.tiles), without_lowest(pick.tiles)
        pick.faces = fitting_faces(pick.word, pick.tile)
    pick.face, pick.faces = (FACE_BYTES[pick.tile] >> lowest_bit(pick.faces)) & FACE_MASK, without_lowest(pick.faces)
    return True


@inlined
def _note(table: Table, run: Run, size: int) -> None:
    completed = 0
    for index in range(size):
        completed += _completed_by(table, run.picks[index].cell, run.picks[index].face)
    score = _score(table, completed, size)
    run.ways += score == run.best
    if score > run.best:
        run.best, run.ways, run.best_size = score, 1, size
        for index in range(size):
            run.best_moves[index] = (run.picks[index].cell << CELL_SHIFT) | run.picks[index].face


@inner
def _try_tiles(table: Table, run: Run, size: int, ceiling: int) -> bool:
    """Returns whether the hand can cover these cells at all."""
    index, covers = 0, False
    _start_tiles(table, run, 0, table.hands[table.mover])
    while index >= 0 and (not covers or _matters(run, ceiling)):
        pick = run.picks[index]
        if not _next_face(pick):
            index -= 1
        elif index + 1 < size:
            index += 1
            _start_tiles(table, run, index, pick.hand ^ (1 << pick.tile))
        else:
            _note(table, run, size)
            covers = True
    return covers


@inlined
def _cover(table: Table, run: Run, pick: Pick, following: Pick) -> None:
    """Its neighbours get quarters but no symbols. Those that are picked already keep their words."""
    following.next, following.end = pick.next, pick.end
    table.cells[pick.cell] |= COVERED
    for step in range(8):
        neighbour = cell_after(pick.cell, STEPS[step])
        word = pick.neighbours[step] = table.cells[neighbour]
        if not word & COVERED:
            table.cells[neighbour] = (word | (REACHED if step < 4 else 0)) + QUARTERS[step]
            run.cells[following.end] = neighbour
            following.end += step < 4 and not word & REACHED


@inlined
def _uncover(table: Table, pick: Pick) -> None:
    table.cells[pick.cell] &= ~COVERED
    for step in range(8):
        table.cells[cell_after(pick.cell, STEPS[step])] = pick.neighbours[step]


@inlined
def _start(table: Table, run: Run) -> None:
    run.best, run.ways, first = _score(table, 0, 0), 1, run.picks[0]
    for slot in range(table.frontier_size if run.limit else 0):
        run.cells[first.end] = table.frontier[slot]
        first.end += (fitting_tiles(word_at(table, slot)) & table.hands[table.mover]) != 0


@kernel
def search_runs(table: Table, run: Run, steps: int) -> None:
    """Goes on for so many steps, or until `run.depth` is FINISHED. A new run needs only its `limit`."""
    if not run.ways:
        _start(table, run)
    for _ in range(steps):
        pick, size = run.picks[run.depth], run.depth + 1
        if pick.next == pick.end:
            run.depth -= 1
            if run.depth == FINISHED:
                return
            _uncover(table, run.picks[run.depth])
            continue
        pick.cell = run.cells[pick.next]
        pick.next += 1
        ceiling, may_grow = _ceiling(table, run, size), size < run.limit
        if (may_grow or _matters(run, ceiling)) and _try_tiles(table, run, size, ceiling) and may_grow:
            _cover(table, run, pick, run.picks[size])
            run.depth = size
