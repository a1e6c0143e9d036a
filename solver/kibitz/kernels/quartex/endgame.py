"""Exact search for two players with open hands, and a bag that the first move empties.

It answers one question, "can the mover end with at least this margin?", by alpha-beta with a null window.
The stack is explicit, so a search can pause for the clock and go on.
"""

from kibitz.kernels.bits import count_bits, mixed, scramble, widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.frames import (
    KILLERS,
    Frame,
    Memo,
    Tools,
    enter,
    has_last_tiles,
    last_tiles_bound,
    leave,
    take_back,
)
from kibitz.kernels.quartex.judging import Judge, judge_move
from kibitz.kernels.quartex.last_tiles import UNBOUNDED, exact_gain, margin_of
from kibitz.kernels.quartex.layout import GAME_OVER, PLACEMENT_MASK, SLOT_SHIFT, Table
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.table import lay, list_moves, settle, word_at
from kibitz.kernels.structs import Array

FINISHED = -1
# Nearer the end, each of these costs more than it saves.
NETWORK_FROM_TILES, POLICY_FROM_TILES, MEMO_FROM_TILES = 9, 7, 4
KILLER_BONUS = 5.0  # In points, for a placement that always cuts the search off.
FADING = 0.15
PLACEMENT_TAG = 1 << 50  # Keeps a placement's key apart from the keys of hands.


@inlined
def _board_key_after(board_key: int, move: int) -> int:
    return board_key ^ scramble((move & PLACEMENT_MASK) | PLACEMENT_TAG)


@inlined
def _key(table: Table, board_key: int) -> int:
    """It has the hands in it, so that one memo serves every deal."""
    turn = (table.chips[0] << 8) | (table.out << 1) | table.mover
    return board_key ^ mixed(mixed(scramble(table.hands[0]), table.hands[1]), turn)


@inlined
def _killer_place(move: int) -> int:
    return (((move & PLACEMENT_MASK) * 0x9E3779B1) >> 20) & (KILLERS - 1)


@inner
def _open(table: Table, frame: Frame, favourite: int, judge: Judge) -> None:
    enter(table, frame)
    seat, tiles = table.mover, count_bits(table.in_play)
    by_policy = tiles >= POLICY_FROM_TILES
    frame.count = (
        list_promising(table, frame.moves, frame.promise, judge.policy) if by_policy else list_moves(table, frame.moves)
    )
    for index in range(frame.count):
        move = widened(frame.moves[index])
        if not by_policy:
            word = word_at(table, move >> SLOT_SHIFT)
            frame.promise[index], _ = exact_gain(table.stacks, table.chips[seat], table.chips[1 - seat], word)
        elif tiles >= NETWORK_FROM_TILES:
            _, frame.promise[index] = judge_move(table, move, judge)
        frame.promise[index] += KILLER_BONUS * frame.killers[_killer_place(move)]
        if (move & PLACEMENT_MASK) == favourite:
            frame.promise[index] = UNBOUNDED


@inner
def _close(table: Table, frame: Frame, memo: Array[Memo]) -> None:
    leave(table, frame)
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
def _recall(table: Table, frame: Frame, memo: Array[Memo]) -> tuple[int, int]:
    """A bound that answers the frame's question, or UNBOUNDED; and the best move that is known, or -1."""
    if has_last_tiles(table):
        return last_tiles_bound(table, frame), -1
    if count_bits(table.in_play) >= MEMO_FROM_TILES:
        frame.key = _key(table, frame.board_key)
        entry = memo[frame.key & (len(memo) - 1)]
        if entry.key == frame.key:
            if entry.at_least < frame.target <= entry.at_most:
                return UNBOUNDED, widened(entry.move)
            return widened(entry.at_least if entry.at_least >= frame.target else entry.at_most), -1
    return UNBOUNDED, -1


@kernel
def search(table: Table, ply: int, steps: int, tools: Tools) -> int:
    """Work on the question in `frames[0]`: its `target`, `board_key`, and `count` of `moves` to consider.

    Returns the ply to resume at, or FINISHED. Then `frames[0].best` is a margin that `best_move` reaches if
    it meets the target, and otherwise one that none of those moves exceeds.
    """
    judge, _, frames, memo = tools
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
                    _open(table, child, favourite, judge)
                    ply += 1
                    continue
        take_back(table, frame, value, mover)
    return ply


@kernel
def advance_table(table: Table, move: int, board_key: int) -> int:
    """Play a move for good, and return the board key that keeps the memo valid."""
    lay(table, move)
    settle(table, 1 - table.mover)
    return _board_key_after(board_key, move)
