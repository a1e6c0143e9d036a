"""Exact search for two players with open hands, and a bag that the first move empties.

It answers one question, "can the mover end with at least this margin?", by alpha-beta with a null window.
The stack is explicit, so a search can pause for the clock and go on.
"""

import numpy as np

from kibitz.kernels.bits import count_bits, mixed, scramble, widened
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.network import new_inputs
from kibitz.kernels.quartex.fields import fitting_tiles
from kibitz.kernels.quartex.judging import judge_move
from kibitz.kernels.quartex.last_tiles import UNBOUNDED, exact_gain, margin_of, one_tile_each, two_tiles_to_one
from kibitz.kernels.quartex.layout import GAME_OVER, MAX_FRONTIER, MAX_MOVES, PLACEMENT_MASK, SLOT_SHIFT
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.table import lay, lift, list_moves, settle, word_at
from kibitz.kernels.quartex.weights import Network
from kibitz.kernels.types import Floats, Record, Records

FINISHED = -1
MAX_PLIES = 11
# Nearer the end, each of these costs more than it saves.
NETWORK_FROM_TILES, POLICY_FROM_TILES, MEMO_FROM_TILES = 9, 7, 4
KILLER_BONUS = 5.0  # In points, for a placement that always cuts the search off.
FADING = 0.15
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
PLACEMENT_TAG = 1 << 50  # Keeps a placement's key apart from the keys of chips.

Tools = tuple[Floats, Floats, Records, Records, Records]  # The two networks, their inputs, the frames and the memo.


def new_tools(network: Network, memo_size: int = 1 << 14) -> Tools:
    return *network, new_inputs(), np.zeros(MAX_PLIES, FRAME), np.zeros(memo_size, MEMO)


@inlined
def _board_key_after(board_key: int, move: int) -> int:
    return board_key ^ scramble((move & PLACEMENT_MASK) | PLACEMENT_TAG)


@inlined
def _key(table: Record, board_key: int) -> int:
    """It has the hands in it, so that one memo serves every deal."""
    turn = (table.chips[0] << 8) | (table.out << 1) | table.mover
    return board_key ^ mixed(mixed(scramble(table.hands[0]), table.hands[1]), turn)


@inlined
def _killer_place(move: int) -> int:
    return (((move & PLACEMENT_MASK) * 0x9E3779B1) >> 20) & (KILLERS - 1)


@inlined
def _drop_dead_cells(table: Record, frame: Record) -> None:
    """A cell that no tile fits will never take one."""
    frame.frontier_size, live = table.frontier_size, 0
    for slot in range(frame.frontier_size):
        cell = frame.frontier[slot] = table.frontier[slot]
        table.frontier[live] = cell
        live += (fitting_tiles(widened(table.cells[cell])) & table.in_play) != 0
    table.frontier_size = live


@inlined
def _restore_cells(table: Record, frame: Record) -> None:
    table.frontier_size = frame.frontier_size
    for slot in range(frame.frontier_size):
        table.frontier[slot] = frame.frontier[slot]


@inner
def _open(table: Record, frame: Record, favourite: int, weights: Floats, policy: Floats, inputs: Record) -> None:
    _drop_dead_cells(table, frame)
    seat, tiles = table.mover, count_bits(table.in_play)
    frame.seat, frame.out, frame.best, frame.tried = seat, table.out, -UNBOUNDED, 0
    by_policy = tiles >= POLICY_FROM_TILES
    frame.count = (
        list_promising(table, frame.moves, frame.promise, policy) if by_policy else list_moves(table, frame.moves)
    )
    for index in range(frame.count):
        move = widened(frame.moves[index])
        if not by_policy:
            word = word_at(table, move >> SLOT_SHIFT)
            frame.promise[index], _ = exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word)
        elif tiles >= NETWORK_FROM_TILES:
            _, frame.promise[index] = judge_move(table, move, weights, inputs)
        frame.promise[index] += KILLER_BONUS * frame.killers[_killer_place(move)]
        if (move & PLACEMENT_MASK) == favourite:
            frame.promise[index] = UNBOUNDED


@inner
def _close(table: Record, frame: Record, memo: Records) -> None:
    _restore_cells(table, frame)
    cut_off = frame.best >= frame.target
    for index in range(frame.tried * cut_off):
        place = _killer_place(widened(frame.moves[index]))
        frame.killers[place] += FADING * ((1 if index == frame.tried - 1 else -1) - frame.killers[place])
    if count_bits(table.in_play) >= MEMO_FROM_TILES:
        entry = memo[frame.key & (len(memo) - 1)]
        if entry.key != frame.key:
            entry.key, entry.move, entry.at_least, entry.at_most = frame.key, -1, -UNBOUNDED, UNBOUNDED
        if cut_off:
            entry.at_least, entry.move = frame.best, frame.best_move & PLACEMENT_MASK
        else:
            entry.at_most = frame.best


@inner
def _recall(table: Record, frame: Record, memo: Records) -> tuple[int, int]:
    """A bound that answers the frame's question, or UNBOUNDED; and the best move that is known, or -1."""
    tiles = count_bits(table.in_play)
    if tiles <= 3 and count_bits(table.hands[1 - table.mover]) == 1 and not table.out:
        _drop_dead_cells(table, frame)
        bound = one_tile_each(table, frame.target) if tiles == 2 else two_tiles_to_one(table, frame.target)
        _restore_cells(table, frame)
        return bound, -1
    if tiles >= MEMO_FROM_TILES:
        frame.key = _key(table, frame.board_key)
        entry = memo[frame.key & (len(memo) - 1)]
        if entry.key == frame.key:
            if entry.at_least < frame.target <= entry.at_most:
                return UNBOUNDED, widened(entry.move)
            return widened(entry.at_least if entry.at_least >= frame.target else entry.at_most), -1
    return UNBOUNDED, -1


@inner
def _search(table: Record, ply: int, steps: int, tools: Tools) -> int:
    """Work on the question in `frames[0]`: its `target`, `board_key`, and `count` of `moves` to consider.

    Returns the ply to resume at, or FINISHED. Then `frames[0].best` is a margin that `best_move` reaches if
    it meets the target, and otherwise one that none of those moves exceeds. The memo's length is a power of two.
    """
    weights, policy, inputs, frames, memo = tools
    for _ in range(steps):
        frame = frames[ply]
        if frame.best >= frame.target or frame.tried == frame.count:
            if ply == 0:
                return FINISHED
            _close(table, frame, memo)
            value, mover, ply = frame.best, frame.seat, ply - 1
            frame = frames[ply]
        else:
            move = bring_forward(frame.moves, frame.promise, frame.tried, frame.count)
            frame.tried += 1
            lay(table, move)
            settle(table, 1 - frame.seat)
            if table.mover == GAME_OVER:
                value, mover = margin_of(table, frame.seat), frame.seat
            else:
                child, mover = frames[ply + 1], table.mover
                child.board_key = _board_key_after(frame.board_key, move)
                child.target = frame.target if mover == frame.seat else 1 - frame.target
                value, favourite = _recall(table, child, memo)
                if value == UNBOUNDED:
                    _open(table, child, favourite, weights, policy, inputs[0])
                    ply += 1
                    continue
        lift(table)
        table.out = frame.out
        value = value if mover == frame.seat else -value
        if value > frame.best:
            frame.best, frame.best_move = value, frame.moves[frame.tried - 1]
    return ply


@kernel
def search(tables: Records, ply: int, steps: int, tools: Tools) -> int:
    return _search(tables[0], ply, steps, tools)


@inner
def margin_bound(table: Record, target: int, tools: Tools) -> int:
    """For a world whose bag is empty: the answer to the mover's question, with no pause."""
    weights, policy, inputs, frames, memo = tools
    frame, in_play = frames[0], table.in_play
    table.in_play = table.hands[0] | table.hands[1]  # Without face-down tiles.
    frame.target, frame.board_key = target, 0
    for laid in range(table.laid):
        frame.board_key = _board_key_after(frame.board_key, table.trail[laid].move)
    bound, favourite = _recall(table, frame, memo)
    if bound == UNBOUNDED:
        _open(table, frame, favourite, weights, policy, inputs[0])
        _search(table, 0, 1 << 62, tools)
        _close(table, frame, memo)
        bound = frame.best
    table.in_play = in_play
    return bound


@kernel
def advance_table(tables: Records, move: int, board_key: int) -> int:
    """Play a move for good, and return the board key that keeps the memo valid."""
    table = tables[0]
    lay(table, move)
    settle(table, 1 - table.mover)
    return _board_key_after(board_key, move)
