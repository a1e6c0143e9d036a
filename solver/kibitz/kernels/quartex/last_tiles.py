"""The last three tiles of a two-player game with open hands, where most of an exact search's time would go."""

from kibitz.kernels.bits import lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import (
    as_chips,
    cell_after,
    chips_of,
    first_symbol,
    fitting_faces,
    fitting_tiles,
    half_corners,
    open_corners,
)
from kibitz.kernels.quartex.layout import CELL_MASK, COVERED, FACE_MASK, MARKS, QUARTERS, SIDE, STEPS, Table
from kibitz.kernels.quartex.table import can_lay, lay, lift, move_of, score, word_at

UNBOUNDED = 1000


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


@inlined
def _last_tile_gain(table: Table, seat: int, tile: int) -> int:
    """What a seat's last tile, given as a set, adds to its margin: a point for laying it, and its best chips."""
    best = -UNBOUNDED
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        if fitting_tiles(word) & tile:
            best = max(best, 1 + exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word)[0])
    return 0 if best == -UNBOUNDED else best


@inlined
def _touches(cell: int, other: int) -> bool:
    offset = (other - cell + SIDE + 1) & CELL_MASK
    return offset < 3 * SIDE and offset % SIDE < 3


@inlined
def _sure_reply(table: Table, replies: int, cell: int, taken: int) -> int:
    """The least that the rival's last tile gains, in the cells that a move on `cell` cannot spoil."""
    best, seat = -UNBOUNDED, table.mover
    for index in range(replies):
        reply = widened(table.moves[index])
        if not _touches(cell, reply):
            word = widened(table.cells[reply])
            gain, _ = exact_gain(table.stacks - taken, table.chips[1 - seat], table.chips[seat] + taken, word)
            best = max(best, 1 + gain)
    return best


@inner
def one_tile_each(table: Table, target: int) -> int:
    """At or over `target`, a margin that the mover reaches; under it, one that it cannot exceed.

    Most cells fall short whatever face is laid, and are dismissed without a move.
    """
    seat, replies, best = table.mover, 0, -UNBOUNDED
    hand, margin = table.hands[seat], margin_of(table, seat) + 1
    for slot in range(table.frontier_size):
        table.moves[replies] = table.frontier[slot]
        replies += (fitting_tiles(word_at(table, slot)) & table.hands[1 - seat]) != 0
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        if fitting_tiles(word) & hand:
            gain, taken = exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word)
            ceiling = margin + gain - _sure_reply(table, replies, widened(table.frontier[slot]), taken)
            if ceiling < target:
                best = max(best, ceiling)
                continue
            faces = fitting_faces(word, lowest_bit(hand))
            while faces:
                lay(table, move_of(table, slot, lowest_bit(hand), lowest_bit(faces)))
                best = max(best, margin + gain - _last_tile_gain(table, 1 - seat, table.hands[1 - seat]))
                lift(table)
                if best >= target:
                    return best
                faces = without_lowest(faces)
    return best


@inlined
def _opens_for(table: Table, cell: int, face: int, tile: int) -> bool:
    """Whether the face would open a point that the tile, given as a set, could complete."""
    opens = False
    for step in range(8):
        before = widened(table.cells[cell_after(cell, STEPS[step])])
        after = (before | MARKS[face, step]) + QUARTERS[step]
        if open_corners(after) & ~open_corners(before) and not before & COVERED:
            opens |= (fitting_tiles(after) & tile) != 0
    return opens


@inlined
def _standing_reply(table: Table) -> tuple[int, int, int]:
    """The cell of a good move for the rival's last tile, and what the mover nets from it and from its own last tile.

    That is given for each of the mover's two tiles as the last. It is UNBOUNDED if the rival has no move.
    """
    seat, chosen, most = table.mover, -1, -UNBOUNDED
    hand, theirs = table.hands[seat], table.hands[1 - seat]
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        if fitting_tiles(word) & theirs:
            gain, _ = exact_gain(table.stacks, table.chips[1 - seat], table.chips[seat], word)
            if 2 * gain + (half_corners(word) == 0) > most:
                chosen, most = slot, 2 * gain + (half_corners(word) == 0)
    if chosen < 0:
        return 0, UNBOUNDED, UNBOUNDED
    cell, cost, table.mover = widened(table.frontier[chosen]), 1 + (most >> 1), 1 - seat
    face = lowest_bit(fitting_faces(word_at(table, chosen), lowest_bit(theirs)))
    lay(table, move_of(table, chosen, lowest_bit(theirs), face))
    low = max(_last_tile_gain(table, seat, hand ^ without_lowest(hand)), 1)  # The move before may make room for it.
    high = max(_last_tile_gain(table, seat, without_lowest(hand)), 1)
    lift(table)
    table.mover = seat
    return cell, low - cost, high - cost


@inlined
def _after_first_of_two(table: Table, move: int, target: int) -> int:
    seat = table.mover
    lay(table, move)
    table.mover = 1 - seat
    if can_lay(table, 1 - seat):
        margin = -one_tile_each(table, 1 - target)
    else:
        margin = margin_of(table, seat) + _last_tile_gain(table, seat, table.hands[seat])
    lift(table)
    return margin


@inner
def two_tiles_to_one(table: Table, target: int) -> int:
    """As `one_tile_each`. One reply dismisses every move that takes no chip, opens none, and lies apart from it."""
    hand, margin, best = table.hands[table.mover], margin_of(table, table.mover) + 1, -UNBOUNDED
    reply, keeping_low, keeping_high = 0, UNBOUNDED, UNBOUNDED
    for scoring in (True, False):
        if not scoring:
            reply, keeping_low, keeping_high = _standing_reply(table)
        for slot in range(table.frontier_size):
            word, cell = word_at(table, slot), widened(table.frontier[slot])
            tiles = fitting_tiles(word) & hand if (open_corners(word) != 0) == scoring else 0
            while tiles:
                tile = lowest_bit(tiles)
                tiles, kept = without_lowest(tiles), hand ^ (1 << tile)
                ceiling, faces = (
                    margin + (keeping_low if kept < (1 << tile) else keeping_high),
                    fitting_faces(word, tile),
                )
                dismissed = ceiling < target and not _touches(cell, reply)
                while faces:
                    move = move_of(table, slot, tile, lowest_bit(faces))
                    faces = without_lowest(faces)
                    if dismissed and not (half_corners(word) and _opens_for(table, cell, move & FACE_MASK, kept)):
                        best = max(best, ceiling)
                        continue
                    best = max(best, _after_first_of_two(table, move, target))
                    if best >= target:
                        return best
    return best
