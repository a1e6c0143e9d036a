"""The stack and the steps that both searches of a two-player ending share."""

import numpy as np

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.jit import inlined, inner
from kibitz.kernels.network import new_inputs
from kibitz.kernels.quartex.fields import fitting_tiles
from kibitz.kernels.quartex.last_tiles import UNBOUNDED, one_tile_each, two_tiles_to_one
from kibitz.kernels.quartex.layout import MAX_FRONTIER, MAX_MOVES
from kibitz.kernels.quartex.table import lift
from kibitz.kernels.quartex.weights import Network
from kibitz.kernels.types import Floats, Record, Records

MAX_PLIES = 12
KILLERS = 1024

FRAME = np.dtype(
    [
        *((name, "i8") for name in ("target", "best", "best_move", "tried", "count", "seat", "out")),
        *((name, "i8") for name in ("board_key", "key", "frontier_size")),
        ("frontier", "u2", MAX_FRONTIER),  # As it was before the cells that no tile fits were dropped.
        ("killers", "f4", KILLERS),  # By a placement's hash: how often it has lately cut the search off at this ply.
        ("moves", "i4", MAX_MOVES),
        ("promise", "f4", MAX_MOVES),
    ],
    align=True,
)
MEMO = np.dtype([("key", "i8"), ("move", "i4"), ("at_least", "i2"), ("at_most", "i2")])

Tools = tuple[Floats, Floats, Records, Records, Records]  # The two networks, their inputs, the frames and the memo.


def new_tools(network: Network, memo_size: int = 1 << 13) -> Tools:
    """The memo's size is a power of two."""
    return *network, new_inputs(), np.zeros(MAX_PLIES, FRAME), np.zeros(memo_size, MEMO)


@inlined
def enter(table: Record, frame: Record) -> None:
    """Start a frame. A cell that no tile fits will never take one, so it is dropped until `leave`."""
    frame.seat, frame.out, frame.best, frame.tried, frame.count = table.mover, table.out, -UNBOUNDED, 0, 0
    frame.frontier_size, live = table.frontier_size, 0
    for slot in range(frame.frontier_size):
        cell = frame.frontier[slot] = table.frontier[slot]
        table.frontier[live] = cell
        live += (fitting_tiles(widened(table.cells[cell])) & table.in_play) != 0
    table.frontier_size = live


@inlined
def leave(table: Record, frame: Record) -> None:
    table.frontier_size = frame.frontier_size
    for slot in range(frame.frontier_size):
        table.frontier[slot] = frame.frontier[slot]


@inlined
def take_back(table: Record, frame: Record, value: int, mover: int) -> None:
    """Lift the frame's latest move, which led to this margin for that mover."""
    lift(table)
    table.out = frame.out
    value = value if mover == frame.seat else -value
    if value > frame.best:
        frame.best, frame.best_move = value, frame.moves[frame.tried - 1]


@inlined
def has_last_tiles(table: Record) -> bool:
    return count_bits(table.in_play) <= 3 and count_bits(table.hands[1 - table.mover]) == 1 and not table.out


@inner
def last_tiles_bound(table: Record, frame: Record) -> int:
    enter(table, frame)
    alone = count_bits(table.in_play) == 2
    bound = one_tile_each(table, frame.target) if alone else two_tiles_to_one(table, frame.target)
    leave(table, frame)
    return bound
