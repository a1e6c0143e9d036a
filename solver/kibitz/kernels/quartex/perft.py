"""Counts the leaves of the game tree, a slice at a time. The bag must be empty."""

from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.layout import GAME_OVER, MoveList, Table
from kibitz.kernels.quartex.table import lay, lift, list_moves, next_seat, settle
from kibitz.kernels.structs import Array, Struct

FINISHED = -1


class Level(Struct):
    count: int
    tried: int
    out: int
    moves: MoveList


@kernel
def count_leaves(table: Table, levels: Array[Level], ply: int, steps: int) -> tuple[int, int]:
    """Go on from `ply`, down to a depth of `len(levels)`. Gives new leaves, and the ply to resume at."""
    leaves = 0
    for _ in range(steps):
        level = levels[ply]
        if level.tried == 0:
            level.count, level.out = list_moves(table, level.moves), table.out
            if ply == len(levels) - 1:
                leaves += level.count
                level.tried = level.count
        if level.tried == level.count:
            level.tried = 0
            ply -= 1
            if ply == FINISHED:
                break
        else:
            lay(table, level.moves[level.tried])
            level.tried += 1
            settle(table, next_seat(table, table.mover))
            if table.mover != GAME_OVER:
                ply += 1
                continue
            leaves += 1
        lift(table)
        table.out = levels[ply].out
    return leaves, ply
