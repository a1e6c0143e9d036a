"""The last three tiles of a two-player game with open hands, where most of an exact search's time would go."""

from kibitz.kernels.bits import lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import cell_after, face_of, fitting_faces, fitting_tiles
from kibitz.kernels.quartex.layout import COVERED, MARKS, QUARTERS, REACHED, STEPS, Table
from kibitz.kernels.quartex.sight import UNBOUNDED, Sight, beyond, cell_of, exact_gain, look, margin_of
from kibitz.kernels.quartex.table import lay, lift, move_of, word_at


@inlined
def _best_in(table: Table, cells: int, scoring: int, seat: int, taken: int) -> int:
    """What a tile adds to the seat's margin, once the other has `taken` chips: a point, and its best chips."""
    best, cells = 1 if cells & ~scoring else -UNBOUNDED, cells & scoring
    while cells:
        word, cells = word_at(table, lowest_bit(cells)), without_lowest(cells)
        best = max(
            best, 1 + exact_gain(table.stacks - taken, table.chips[seat], table.chips[1 - seat] + taken, word)[0]
        )
    return best


@inlined
def _best_beside(table: Table, cell: int, face: int, taken: int) -> int:
    """The same for the rival's last tile, in the cells around the mover's, as they will be once that is laid."""
    best, seat, fitting = -UNBOUNDED, 1 - table.mover, 0
    for step in range(8):
        word = table.cells[cell_after(cell, STEPS[step])] | MARKS[face, step]
        fitting |= (
            widened(((word & (REACHED | COVERED)) == REACHED) & ((fitting_tiles(word) & table.hands[seat]) != 0))
            << step
        )
    while fitting:
        step, fitting = lowest_bit(fitting), without_lowest(fitting)
        word = table.cells[cell_after(cell, STEPS[step])] + QUARTERS[step]
        best = max(
            best, 1 + exact_gain(table.stacks - taken, table.chips[seat], table.chips[1 - seat] + taken, word)[0]
        )
    return best


@inner
def one_tile_each(table: Table, target: int) -> int:
    """At or over `target`, a margin that the mover reaches; under it, one that it cannot exceed. It may be stuck."""
    seat, sight, best = table.mover, look(table), -UNBOUNDED
    tile, margin, cells = lowest_bit(table.hands[seat]), margin_of(table, seat), sight.first
    if not cells:
        return margin - (_best_in(table, sight.theirs, sight.scoring, 1 - seat, 0) if sight.theirs else 0)
    while cells:
        word, cell, cells = word_at(table, lowest_bit(cells)), cell_of(table, cells), without_lowest(cells)
        gain, taken = exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word)
        sure_reply = _best_in(table, beyond(table, 1, cell, sight.theirs), sight.scoring, 1 - seat, taken)
        if margin + 1 + gain - sure_reply < target:
            best = max(best, margin + 1 + gain - sure_reply)
            continue
        faces = fitting_faces(word, tile)
        while faces:
            reply = max(sure_reply, _best_beside(table, cell, face_of(tile, faces), taken))
            best = max(best, margin + 1 + gain - (0 if reply == -UNBOUNDED else reply))
            if best >= target:
                return best
            faces = without_lowest(faces)
    return best


@inlined
def _first_of_two(table: Table, tile: int, cells: int, target: int) -> int:
    best, seat = -UNBOUNDED, table.mover
    while cells and best < target:
        slot, cells = lowest_bit(cells), without_lowest(cells)
        faces = fitting_faces(word_at(table, slot), tile)
        while faces and best < target:
            lay(table, move_of(table, slot, tile, lowest_bit(faces)))
            table.mover, faces = 1 - seat, without_lowest(faces)
            best = max(best, -one_tile_each(table, 1 - target))
            lift(table)
    return best


@inner
def two_tiles_to_one(table: Table, sight: Sight, cells: int, target: int) -> int:
    """As `one_tile_each`, for the moves on these cells. Those that score go first, and those that open a point last."""
    hand, best = table.hands[table.mover], -UNBOUNDED
    for turn in range(6):
        kind = sight.scoring if turn < 2 else ~sight.scoring & (sight.by_halves if turn > 3 else ~sight.by_halves)
        tiles, fitting = (without_lowest(hand), sight.second) if turn % 2 else (hand, sight.first)
        best = max(best, _first_of_two(table, lowest_bit(tiles), cells & kind & fitting, target))
        if best >= target:
            break
    return best
