"""Exact search for two players with open hands, and a bag that the first move empties.

It answers one question, "can the mover end with at least this margin?", by alpha-beta with a null window.
The stack is explicit, so a search can pause for the clock and go on.
"""

from kibitz.kernels.bits import count_bits, has_bit, multiply_add, scramble, widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import fits, open_corners, parts_of
from kibitz.kernels.quartex.frames import (
    KILLERS,
    Frame,
    Memo,
    Tools,
    enter,
    leave,
    note_result,
    quick_bound,
    take_back,
)
from kibitz.kernels.quartex.judging import Judge, judge_move
from kibitz.kernels.quartex.layout import FACE_MASK, GAME_OVER, PLACEMENT_MASK, SLOT_SHIFT, TILE_OF_FACE, Table
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.sight import UNBOUNDED, exact_gain, margin_of
from kibitz.kernels.quartex.table import lay, lift, list_moves, settle, with_slot, word_at
from kibitz.kernels.structs import Array

FINISHED = -1
# Nearer the end, each of these costs more than it saves.
NETWORK_FROM_TILES, POLICY_FROM_TILES = 10, 8
# Positions with so few tiles recur soon or never, so they share a part of the memo that stays in the processor's cache.
FEW_TILES, NEAR_ENTRIES = 4, 1 << 12
ORDERED = 3  # If so many moves fall short, nearly always all do.
KILLER_BONUS = 5.0  # In points, for a placement that always cuts the search off.
FADING = 0.15
SPREAD = 0x2545F4914F6CDD1D  # Odd, and with no pattern in its bits.
PLACEMENT_TAG = 1 << 50  # Keeps a placement's key apart from the keys of hands.


@inlined
def _board_key_after(board_key: int, move: int) -> int:
    return board_key ^ scramble((move & PLACEMENT_MASK) | PLACEMENT_TAG)


@inlined
def _key(table: Table, board_key: int, laid: int, mover: int) -> int:
    """Once the set of tiles `laid` has gone. It has the hands in it, so that one memo serves every deal."""
    key = multiply_add(table.hands[0] & ~laid, SPREAD, table.hands[1] & ~laid)
    return board_key ^ scramble(multiply_add(key, SPREAD, (table.chips[0] << 8) | (table.out << 1) | mover))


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


@inlined
def _entry_for(table: Table, key: int, memo: Array[Memo]) -> Memo:
    return memo[key & (NEAR_ENTRIES - 1 if count_bits(table.in_play) <= FEW_TILES else len(memo) - 1)]


@inlined
def _remember(table: Table, frame: Frame, bound: int, memo: Array[Memo]) -> None:
    entry = _entry_for(table, frame.key, memo)
    if entry.key != frame.key:
        entry.key, entry.move, entry.at_least, entry.at_most = frame.key, -1, -UNBOUNDED, UNBOUNDED
    if bound >= frame.target:
        entry.at_least, entry.move = bound, frame.best_move & PLACEMENT_MASK
    else:
        entry.at_most = bound


@inner
def _close(table: Table, frame: Frame, memo: Array[Memo]) -> None:
    leave(table, frame)
    for index in range(frame.tried * (frame.best >= frame.target)):
        place = _killer_place(widened(frame.moves[index]))
        frame.killers[place] += FADING * ((1 if index == frame.tried - 1 else -1) - frame.killers[place])
    _remember(table, frame, frame.best, memo)


@inlined
def _by_last_reply(table: Table, frame: Frame) -> int:
    """With two tiles each, the move that last reached its target here mostly does again. Else UNBOUNDED."""
    move, seat = with_slot(table, frame.best_move), table.mover
    slot, _, face = parts_of(move)
    if (
        slot == table.frontier_size
        or not has_bit(table.hands[seat], TILE_OF_FACE[face])
        or not fits(word_at(table, slot), face)
    ):
        return UNBOUNDED
    lay(table, move)
    table.mover = 1 - seat
    bound = quick_bound(table, 1 - frame.target)
    lift(table)
    return -bound if -bound >= frame.target else UNBOUNDED


@inlined
def _known(entry: Memo, key: int, target: int) -> int:
    if entry.key != key or entry.at_least < target <= entry.at_most:
        return UNBOUNDED
    return widened(entry.at_least if entry.at_least >= target else entry.at_most)


@inlined
def _known_unlaid(table: Table, frame: Frame, move: int, memo: Array[Memo]) -> int:
    """The rival's bound after a move that takes no chip. Late in the search, half of them are in the memo."""
    if count_bits(table.in_play) > FEW_TILES + 1 or open_corners(word_at(table, move >> SLOT_SHIFT)):
        return UNBOUNDED
    tile = 1 << widened(TILE_OF_FACE[move & FACE_MASK])
    key = _key(table, _board_key_after(frame.board_key, move), tile, 1 - frame.seat)
    return _known(memo[key & (NEAR_ENTRIES - 1)], key, 1 - frame.target)


@inlined
def _recall(table: Table, frame: Frame, should_hold: bool, memo: Array[Memo]) -> tuple[int, int]:
    """A bound that answers the frame's question, or UNBOUNDED; and the best move that is known, or -1."""
    frame.key = _key(table, frame.board_key, 0, table.mover)
    entry = _entry_for(table, frame.key, memo)
    bound, favourite = _known(entry, frame.key, frame.target), widened(entry.move) if entry.key == frame.key else -1
    if bound != UNBOUNDED:
        return bound, favourite
    if should_hold and count_bits(table.in_play) == 4:
        bound = _by_last_reply(table, frame)
    else:
        bound = quick_bound(table, frame.target)
    if bound != UNBOUNDED:
        _remember(table, frame, bound, memo)
    return bound, favourite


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
            move = bring_forward(frame.moves, frame.promise, frame.tried, frame.count if frame.tried < ORDERED else 0)
            frame.tried += 1
            value = _known_unlaid(table, frame, move, memo)
            if value != UNBOUNDED:
                note_result(frame, -value)
                continue
            lay(table, move)
            settle(table, 1 - frame.seat)
            if table.mover == GAME_OVER:
                value, mover = margin_of(table, frame.seat), frame.seat
            else:
                child, mover = frames[ply + 1], table.mover
                child.board_key = _board_key_after(frame.board_key, move)
                child.target = frame.target if mover == frame.seat else 1 - frame.target
                value, favourite = _recall(table, child, frame.tried > 1, memo)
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
