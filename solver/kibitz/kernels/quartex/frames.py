"""The stack and the steps that both searches of a two-player ending share."""

from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs
from kibitz.kernels.quartex.fields import fitting_tiles
from kibitz.kernels.quartex.judging import Judge
from kibitz.kernels.quartex.last_tiles import one_tile_each, two_tiles_to_one
from kibitz.kernels.quartex.layout import Frontier, MoveList, Promises, Table
from kibitz.kernels.quartex.safe_bounds import ceiling_for, floor_for
from kibitz.kernels.quartex.sight import MOST_CELLS, UNBOUNDED, look
from kibitz.kernels.quartex.table import lift
from kibitz.kernels.quartex.weights import Network
from kibitz.kernels.structs import Array, Floats, Int16, Int32, Struct

MAX_PLIES = 12
KILLERS = 1024


class Frame(Struct):
    target: int
    best: int
    best_move: int
    tried: int
    count: int
    seat: int
    out: int
    board_key: int
    key: int
    frontier_size: int
    frontier: Frontier  # As it was before the cells that no tile fits were dropped.
    killers: Annotated[Floats, KILLERS]  # By a placement's hash: how often it has lately cut the search off here.
    moves: MoveList
    promise: Promises


class Memo(Struct):
    key: int
    move: Int32
    at_least: Int16
    at_most: Int16


class Tools(NamedTuple):
    """All that one thread searches with."""

    judge: Judge
    world: Table
    frames: Annotated[Array[Frame], MAX_PLIES]
    memo: Array[Memo]


def new_tools(network: Network, memo_size: int = 1 << 13) -> Tools:
    """The memo's size is a power of two."""
    return Tools(Judge(*network, Inputs()), Table(), Frame.array(MAX_PLIES), Memo.array(memo_size))


@inlined
def enter(table: Table, frame: Frame) -> None:
    """Start a frame. A cell that no tile fits will never take one, so it is dropped until `leave`."""
    frame.seat, frame.out, frame.best, frame.tried, frame.count = table.mover, table.out, -UNBOUNDED, 0, 0
    frame.frontier_size, live = table.frontier_size, 0
    for slot in range(frame.frontier_size):
        cell = frame.frontier[slot] = table.frontier[slot]
        table.frontier[live] = cell
        live += (fitting_tiles(widened(table.cells[cell])) & table.in_play) != 0
    table.frontier_size = live


@inlined
def leave(table: Table, frame: Frame) -> None:
    table.frontier_size = frame.frontier_size
    for slot in range(frame.frontier_size):
        table.frontier[slot] = frame.frontier[slot]


@inlined
def note_result(frame: Frame, margin: int) -> None:
    """Of the frame's latest move."""
    if margin > frame.best:
        frame.best, frame.best_move = margin, frame.moves[frame.tried - 1]


@inlined
def take_back(table: Table, frame: Frame, value: int, mover: int) -> None:
    """Lift the frame's latest move, which led to this margin for that mover."""
    lift(table)
    table.out = frame.out
    note_result(frame, value if mover == frame.seat else -value)


@inner
def quick_bound(table: Table, target: int) -> int:
    """With few tiles left: a bound that says whether the mover reaches `target`, found with no frames. Or UNBOUNDED."""
    ours, theirs = count_bits(table.hands[table.mover]), count_bits(table.hands[1 - table.mover])
    if not 0 < theirs <= ours <= 2 or table.out or table.frontier_size > MOST_CELLS - 2:  # A tile adds two at most.
        return UNBOUNDED
    if ours == 1:
        return one_tile_each(table, target)
    sight = look(table)
    if not sight.first | sight.second:
        return UNBOUNDED
    floor = floor_for(table, sight, target) if theirs == 1 else -UNBOUNDED
    if floor >= target:
        return floor
    ceiling, cells = ceiling_for(table, sight, target)
    if not cells:
        return ceiling
    return max(ceiling, two_tiles_to_one(table, sight, cells, target)) if theirs == 1 else UNBOUNDED
