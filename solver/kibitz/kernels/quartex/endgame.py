"""Exact search for two players with open hands and an empty bag.

It answers one question, "can the mover end with at least this margin?", by alpha-beta with a null window.
The stack is explicit, so a search can pause for the clock and go on.
"""

import numpy as np

from kibitz.kernels.bits import count_bits, scramble, widened, without_lowest
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.quartex.fields import as_chips, chips_of, first_symbol, fitting_tiles, open_corners
from kibitz.kernels.quartex.layout import GAME_OVER, MAX_MOVES, PLACEMENT_MASK, SLOT_SHIFT
from kibitz.kernels.quartex.network import judge_move
from kibitz.kernels.quartex.table import (
    lay,
    lift,
    list_moves,
    score,
    settle,
    word_at,
)
from kibitz.kernels.types import Floats, Record, Records

UNBOUNDED = 1000
FINISHED = -1
MAX_PLIES = 10
KILLER_BONUS = 4 * 256  # Moves are ordered in 256ths of a point.
NETWORK_FROM_TILES = 7  # Nearer the end, ordering moves by the network costs more than it saves.

FRAME = np.dtype(
    [
        *((name, "i8") for name in ("target", "best", "best_move", "tried", "count", "seat", "out")),
        ("killer", "i8"),  # The placement that last cut the search off at this ply.
        ("board_key", "i8"),
        ("key", "i8"),
        ("moves", "i4", MAX_MOVES),
        ("promise", "i4", MAX_MOVES),
    ],
    align=True,
)
MEMO = np.dtype([("key", "i8"), ("move", "i4"), ("at_least", "i2"), ("at_most", "i2")])
MEMO_SIZE = 1 << 20
MEMO_MASK = MEMO_SIZE - 1
PLACEMENT_TAG = 1 << 50  # Keeps a placement's key apart from the keys of chips.


@inlined
def _board_key_after(board_key: int, move: int) -> int:
    return board_key ^ scramble((move & PLACEMENT_MASK) | PLACEMENT_TAG)


@inlined
def _key(table: Record, board_key: int) -> int:
    return board_key ^ scramble((table.chips[0] << 8) | (table.out << 1) | table.mover)


@inner
def _open(table: Record, frame: Record, favourite: int, weights: Floats, features: Record) -> None:
    frame.seat, frame.out = table.mover, table.out
    frame.best, frame.tried, frame.count = -UNBOUNDED, 0, list_moves(table, frame.moves)
    by_network = count_bits(table.hands[0] | table.hands[1]) >= NETWORK_FROM_TILES
    for index in range(frame.count):
        move = widened(frame.moves[index])
        placement = move & PLACEMENT_MASK
        if placement == favourite:
            frame.promise[index] = 1 << 30
        elif by_network:
            _, margin = judge_move(table, move, weights, features)
            frame.promise[index] = int(margin * 256)
        else:
            frame.promise[index] = _exact_gain(table, word_at(table, move >> SLOT_SHIFT)) * 256
        if placement == frame.killer:
            frame.promise[index] += KILLER_BONUS


@inlined
def _last_tile_margin(table: Record) -> int:
    """The mover's margin when the game's last tile is the only one left to lay."""
    seat, gain = table.mover, -UNBOUNDED
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        if fitting_tiles(word) & table.hands[seat]:
            gain = max(gain, _exact_gain(table, word))
    return score(table, seat) - score(table, 1 - seat) + 1 + gain


@inlined
def _exact_gain(table: Record, word: int) -> int:
    """What a cell's chips add to the mover's margin. Two of one symbol lower each other's worth."""
    gain, corners, taken = 0, open_corners(word), 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        stack = chips_of(table.stacks - taken, symbol)
        if stack:
            own = chips_of(table.chips[table.mover] + taken, symbol)
            gain += stack - 1 - own + chips_of(table.chips[1 - table.mover], symbol)
            taken += as_chips(1, symbol)
    return gain


@inlined
def _next_move(frame: Record) -> int:
    """The most promising untried move. Sorting them all would be wasted at a cut-off."""
    first = chosen = frame.tried
    for index in range(first + 1, frame.count):
        if frame.promise[index] > frame.promise[chosen]:
            chosen = index
    move = widened(frame.moves[chosen])
    frame.moves[chosen], frame.promise[chosen] = frame.moves[first], frame.promise[first]
    frame.moves[first] = move
    frame.tried += 1
    return move


@inlined
def _remember(memo: Records, frame: Record) -> None:
    entry = memo[frame.key & MEMO_MASK]
    if entry.key != frame.key:
        entry.key, entry.move, entry.at_least, entry.at_most = frame.key, -1, -UNBOUNDED, UNBOUNDED
    if frame.best >= frame.target:
        entry.at_least, entry.move = frame.best, frame.best_move & PLACEMENT_MASK
        frame.killer = entry.move
    else:
        entry.at_most = frame.best


@kernel
def search(
    tables: Records, frames: Records, ply: int, steps: int, memo: Records, weights: Floats, features: Records
) -> int:
    """Work on the question in `frames[0]`: its `target`, `board_key`, and `count` of `moves` to consider.

    Returns the ply to resume at, or FINISHED. Then `frames[0].best` is a margin that `best_move` reaches if
    it meets the target, and otherwise one that none of those moves exceeds.
    """
    table = tables[0]
    for _ in range(steps):
        frame = frames[ply]
        if frame.best >= frame.target or frame.tried == frame.count:
            if ply == 0:
                return FINISHED
            _remember(memo, frame)
            value, ply = frame.best, ply - 1
            frame, child = frames[ply], frame
            value = value if child.seat == frame.seat else -value
        else:
            move = _next_move(frame)
            lay(table, move)
            settle(table, 1 - frame.seat)
            if table.mover == GAME_OVER:
                value = score(table, frame.seat) - score(table, 1 - frame.seat)
            elif count_bits(table.hands[0] | table.hands[1]) == 1:
                value = _last_tile_margin(table) * (1 if table.mover == frame.seat else -1)
            else:
                child, same_seat = frames[ply + 1], table.mover == frame.seat
                child.board_key = _board_key_after(frame.board_key, move)
                child.key = _key(table, child.board_key)
                child.target = frame.target if same_seat else 1 - frame.target
                entry = memo[child.key & MEMO_MASK]
                known = entry.key == child.key
                if not known or entry.at_least < child.target <= entry.at_most:
                    _open(table, child, widened(entry.move) if known else -1, weights, features[0])
                    ply += 1
                    continue
                value = widened(entry.at_least if entry.at_least >= child.target else entry.at_most)
                value = value if same_seat else -value
        lift(table)
        table.out = frame.out
        if value > frame.best:
            frame.best, frame.best_move = value, frame.moves[frame.tried - 1]
    return ply


@kernel
def advance_table(tables: Records, move: int, board_key: int) -> int:
    """Play a move for good, and return the board key that keeps the memo valid."""
    table = tables[0]
    lay(table, move)
    settle(table, 1 - table.mover)
    return _board_key_after(board_key, move)
