"""The rules on a packed table: list, lay and lift moves, draw, pass the turn, score."""

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import (
    as_chips,
    cell_after,
    chips_of,
    first_symbol,
    fitting_faces,
    fitting_tiles,
    open_corners,
    parts_of,
)
from kibitz.kernels.quartex.layout import (
    CELL_SHIFT,
    COVERED,
    FACE_BYTES,
    FACE_MASK,
    GAME_OVER,
    MARKS,
    PLACEMENT_MASK,
    QUARTERS,
    REACHED,
    SLOT_SHIFT,
    STEPS,
    TILE_OF_FACE,
    MoveList,
    Table,
)
from kibitz.kernels.randomness import deal_number, seed_world
from kibitz.kernels.tally import result_of
from kibitz_models.quartex.rules import HAND_SIZE


@inlined
def word_at(table: Table, slot: int) -> int:
    return widened(table.cells[table.frontier[slot]])


@inlined
def move_of(table: Table, slot: int, tile: int, face_bit: int) -> int:
    face = (FACE_BYTES[tile] >> face_bit) & FACE_MASK
    return int((slot << SLOT_SHIFT) | (table.frontier[slot] << CELL_SHIFT) | face)


@inlined
def with_slot(table: Table, move: int) -> int:
    """The same placement as a move on this table. Its slot is the frontier's size if the cell is not there."""
    slot, (_, cell, _) = 0, parts_of(move)
    while slot < table.frontier_size and table.frontier[slot] != cell:
        slot += 1
    return (slot << SLOT_SHIFT) | (move & PLACEMENT_MASK)


@inner
def list_moves(table: Table, moves: MoveList) -> int:
    """Write the mover's moves into `moves`, and return how many there are."""
    count, hand = 0, table.hands[table.mover]
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        tiles = fitting_tiles(word) & hand
        while tiles:
            tile = lowest_bit(tiles)
            tiles = without_lowest(tiles)
            faces = fitting_faces(word, tile)
            while faces:
                moves[count] = move_of(table, slot, tile, lowest_bit(faces))
                faces = without_lowest(faces)
                count += 1
    return count


@inlined
def lay(table: Table, move: int) -> None:
    """The mover lays a tile and takes its chips. `lift` takes it back."""
    slot, cell, face = parts_of(move)
    seat, depth, size = table.mover, table.laid, table.frontier_size
    undo = table.trail[depth]
    undo.move, undo.seat, undo.frontier_size = move, seat, size
    undo.chips, undo.stacks = table.chips[seat], table.stacks
    table.laid = depth + 1
    table.hands[seat] &= ~(1 << TILE_OF_FACE[face])
    table.in_play &= ~(1 << TILE_OF_FACE[face])

    corners = open_corners(widened(table.cells[cell]))
    while corners:
        symbol = first_symbol(face, corners)
        corners = without_lowest(corners)
        chip = as_chips(int(chips_of(table.stacks, symbol) > 0), symbol)
        table.stacks -= chip
        table.chips[seat] += chip

    table.cells[cell] |= COVERED
    size -= 1
    table.frontier[slot] = table.frontier[size]
    for step in range(8):
        neighbour = cell_after(cell, STEPS[step])
        word = table.cells[neighbour]
        undo.neighbours[step] = word
        table.cells[neighbour] = (word | MARKS[face, step]) + QUARTERS[step]
        if step < 4:
            table.frontier[size] = neighbour  # Written always and kept if new: a branch here is costly.
            size += (word & REACHED) == 0
    table.frontier_size = size


@inlined
def lift(table: Table) -> None:
    """Undo the last `lay`, and give the turn back. Draws are not undone."""
    table.laid -= 1
    undo = table.trail[table.laid]
    slot, cell, face = parts_of(undo.move)
    seat, size, tile = undo.seat, undo.frontier_size, TILE_OF_FACE[face]
    table.chips[seat], table.stacks = undo.chips, undo.stacks
    table.hands[seat] |= 1 << tile
    table.in_play |= 1 << tile
    table.mover = seat
    table.cells[cell] &= ~COVERED
    for step in range(8):
        table.cells[cell_after(cell, STEPS[step])] = undo.neighbours[step]
    table.frontier[size - 1] = table.frontier[slot]
    table.frontier[slot] = cell
    table.frontier_size = size


@inlined
def draw(table: Table, count: int) -> int:
    tiles = 0
    for _ in range(min(count, table.bag_size)):
        index = deal_number(table, table.bag_size)
        tiles |= 1 << table.bag[index]
        table.bag_size -= 1
        table.bag[index] = table.bag[table.bag_size]
    return tiles


@inlined
def tiles_to_lay(table: Table) -> int:
    """Those of the hands and the bag, in a world that has been dealt."""
    tiles = 0
    for seat in range(table.players):
        tiles |= table.hands[seat]
    for index in range(table.bag_size):
        tiles |= 1 << table.bag[index]
    return tiles


@inlined
def next_seat(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


@inner
def _exchange_or_go_out(table: Table, seat: int) -> bool:
    """The stuck rule. Returns whether the seat now has a tile that fits."""
    playable = bag = 0
    for slot in range(table.frontier_size):
        playable |= fitting_tiles(word_at(table, slot))
    for index in range(table.bag_size):
        bag |= 1 << table.bag[index]
    if not playable & bag:
        table.out |= 1 << seat
        return False
    aside = 0
    while not table.hands[seat] & playable:
        aside |= table.hands[seat]
        table.hands[seat] = draw(table, HAND_SIZE)
    while aside:
        table.bag[table.bag_size] = lowest_bit(aside)
        table.bag_size += 1
        aside = without_lowest(aside)
    return True


@inlined
def can_lay(table: Table, seat: int) -> bool:
    hand = table.hands[seat]
    for slot in range(table.frontier_size):  # noqa: SIM110, since Numba has no generators here
        if fitting_tiles(word_at(table, slot)) & hand:
            return True
    return False


@inlined
def settle(table: Table, seat: int) -> None:
    """Give the turn to the first seat from `seat` on that can lay a tile, or end the game."""
    for _ in range(table.players):
        if table.hands[seat] and not has_bit(table.out, seat):
            table.mover = seat
            if can_lay(table, seat) or _exchange_or_go_out(table, seat):
                return
        seat = next_seat(table, seat)
    table.mover = GAME_OVER


@inlined
def refill(table: Table, seat: int) -> None:
    table.hands[seat] |= draw(table, HAND_SIZE - count_bits(table.hands[seat]))


@inner
def play(table: Table, move: int) -> None:
    seat = table.mover
    lay(table, move)
    refill(table, seat)
    settle(table, next_seat(table, seat))


@inlined
def rewind(table: Table, root: Table) -> None:
    """Take a copy of `root` back to its board and turn."""
    while table.laid > root.laid:
        lift(table)
    table.mover, table.out = root.mover, root.out


@inner
def deal_world(table: Table, root: Table, seed: int, world: int) -> None:
    """Take a copy of `root` back to `root`, and deal its hidden tiles as the numbered world has them."""
    rewind(table, root)
    table.bag_size = root.bag_size
    for index in range(len(root.bag)):
        table.bag[index] = root.bag[index]
    seed_world(table, seed, world)
    for seat in range(table.players):
        table.hands[seat] = root.hands[seat] | draw(table, root.hidden[seat])
    draw(table, root.face_down)


@inlined
def score(table: Table, seat: int) -> int:
    points: int = -count_bits(table.hands[seat])
    for symbol in range(4):
        points += chips_of(table.chips[seat], symbol) * chips_of(table.stacks, symbol)
    return points


@inner
def outcome(table: Table, seat: int) -> tuple[int, int]:
    """A seat's share of the win and its margin, in UNITs, if the game ended now."""
    for other in range(table.players):
        table.scores[other] = score(table, other)
    return result_of(table.scores, table.players, seat)
