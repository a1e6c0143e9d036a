"""The policy: a quick guess at how the value network would rank the moves, so that it need judge only a few.

A move's promise is a sum of weights, for its cell, its tile, and what it does to each cell around it.
"""

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Rows, clipped
from kibitz.kernels.quartex.fields import (
    cell_after,
    chips_of,
    first_symbol,
    fitting_faces,
    fitting_tiles,
    half_corners,
    open_corners,
)
from kibitz.kernels.quartex.layout import COVERED, FACE_MASK, MARKS, QUARTERS, STEPS, MoveList, Promises, Survey, Table
from kibitz.kernels.quartex.rows import KIND_OF_TILE, KINDS, ROUGHLY, STAGES, stage_of
from kibitz.kernels.quartex.table import move_of, next_seat, word_at
from kibitz.kernels.structs import Floats

GAINS = 8

_stage = Rows()
# What a cell would bring is told as an "offer": our gain, a rival's, whether we fit it, and unseen tiles that do.
OFFERS = GAINS * 3 * 2 * 5
TAKEN = _stage.reserve(OFFERS)
BEFORE = _stage.reserve(OFFERS)  # A scoring cell beside the move, as it was and as it is left.
AFTER = _stage.reserve(2, OFFERS)  # By whether it would open yet another point.
PLAIN_CELL = _stage.reserve(3, 6)  # Its half points; unseen tiles that fit.
HALF_BEFORE = _stage.reserve(GAINS, 3, 6)  # A half point's gain; own tiles and unseen tiles that fit by it.
HALF_AFTER = _stage.reserve(GAINS, 3, 6)
SPENT = _stage.reserve(KINDS, 3)  # The tile; the cells by half points that it fits.
FORGONE = _stage.reserve(OFFERS)  # The best other cell that only this tile of ours could score in.
STAGE_WEIGHTS = _stage.used
POLICY_SIZE = STAGES * STAGE_WEIGHTS


@inlined
def _weight(policy: Floats, index: int, lesson: float) -> float:
    if lesson:
        policy[index] += lesson
    return float(policy[index])


@inlined
def _gains(survey: Survey, word: int, corners: int) -> tuple[int, int]:
    own = rival = 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        own += survey.own_gain[symbol]
        rival += survey.rival_gain[symbol]
    return own, rival


@inlined
def _gain_step(gain: int) -> int:
    return clipped((gain + 1) // 2, -1, GAINS - 2)


@inlined
def _worth_of_gains(own: int, rival: int) -> int:
    return (_gain_step(own) * 3 + (rival > 2) + (rival > 6)) * 10


@inlined
def _worth(survey: Survey, word: int) -> int:
    """The part of an offer that does not depend on the tiles."""
    corners = open_corners(word)
    if without_lowest(corners):
        return _worth_of_gains(*_gains(survey, word, corners))
    return int(survey.open_worth[first_symbol(word, corners)])


@inlined
def _access(word: int, hand: int, unseen: int) -> int:
    tiles = fitting_tiles(word)
    return ((tiles & hand) != 0) * 5 + min(count_bits(tiles & unseen), 4)


@inlined
def _half_access(word: int, hand: int, unseen: int) -> int:
    tiles = fitting_tiles(word)
    return int(min(count_bits(tiles & hand), 2) * 6 + ROUGHLY[count_bits(tiles & unseen)])


@inlined
def _half_worth(survey: Survey, word: int) -> int:
    return int(survey.half_worth[first_symbol(word, half_corners(word))])


@inlined
def _survey(table: Table) -> None:
    survey, seat = table.survey, table.mover
    survey.hand = hand = table.hands[seat]
    survey.unseen = table.in_play & ~hand
    survey.base = stage_of(table, count_bits(hand) - 1) * STAGE_WEIGHTS
    for symbol in range(4):
        stack = chips_of(table.stacks, symbol)
        ahead = chips_of(table.chips[seat], symbol) - chips_of(table.chips[next_seat(table, seat)], symbol)
        survey.own_gain[symbol] = stack - 1 - ahead if stack else 0
        survey.rival_gain[symbol] = stack - 1 + ahead if stack else 0
        survey.open_worth[symbol] = _worth_of_gains(survey.own_gain[symbol], survey.rival_gain[symbol])
        survey.half_worth[symbol] = _gain_step(survey.own_gain[symbol]) * 18
    survey.by_one_half = survey.by_two_halves = survey.needed = 0
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        tiles = fitting_tiles(word) & hand
        by_half = tiles if half_corners(word) else 0
        survey.by_two_halves |= survey.by_one_half & by_half
        survey.by_one_half |= by_half
        if open_corners(word) and count_bits(tiles) == 1:
            tile, offer = lowest_bit(tiles), _worth(survey, word) + _access(word, hand, survey.unseen)
            if not survey.needed & tiles or offer > survey.offer_for[tile]:
                survey.offer_for[tile], survey.slot_for[tile] = offer, slot
            survey.needed |= tiles


@inlined
def _cell_promise(table: Table, slot: int, policy: Floats, lesson: float) -> float:
    """For all moves on the cell. It lists in the survey the neighbours whose promise depends on the face."""
    survey, word, cell = table.survey, word_at(table, slot), widened(table.frontier[slot])
    base, hand, unseen = survey.base, survey.hand, survey.unseen
    if open_corners(word):
        promise = _weight(policy, base + TAKEN + _worth(survey, word) + _access(word, hand, unseen), lesson)
    else:
        kind = min(count_bits(half_corners(word)), 2) * 6 + ROUGHLY[count_bits(fitting_tiles(word) & unseen)]
        promise = _weight(policy, base + PLAIN_CELL + kind, lesson)
    survey.opened = survey.halved = steps = 0
    for step in range(8):  # With no branch, since few of them matter and it is hard to guess which.
        after = table.cells[cell_after(cell, STEPS[step])] + QUARTERS[step]
        steps |= widened(((after & COVERED) == 0) & ((open_corners(after) | half_corners(after)) != 0)) << step
    while steps:
        step, steps = lowest_bit(steps), without_lowest(steps)
        before = widened(table.cells[cell_after(cell, STEPS[step])])
        after = before + QUARTERS[step]
        if open_corners(before):
            promise += _weight(policy, base + BEFORE + _worth(survey, before) + _access(before, hand, unseen), lesson)
        elif half_corners(before):
            kind = _half_worth(survey, before) + _half_access(before, hand, unseen)
            promise += _weight(policy, base + HALF_BEFORE + kind, lesson)
        survey.words[step] = after
        if open_corners(after):
            survey.opened |= 1 << step
            survey.first_weights[step] = base + AFTER + (half_corners(after) != 0) * OFFERS + _worth(survey, after)
        else:
            survey.halved |= 1 << step
            survey.first_weights[step] = base + HALF_AFTER + _half_worth(survey, after)
    return promise


@inlined
def _tile_promise(survey: Survey, slot: int, tile: int, policy: Floats, lesson: float) -> float:
    halves = has_bit(survey.by_one_half, tile) + has_bit(survey.by_two_halves, tile)
    promise = _weight(policy, survey.base + SPENT + KIND_OF_TILE[tile] * 3 + halves, lesson)
    if has_bit(survey.needed, tile) and survey.slot_for[tile] != slot:
        promise += _weight(policy, survey.base + FORGONE + survey.offer_for[tile], lesson)
    return promise


@inlined
def _face_promise(survey: Survey, tile: int, face: int, policy: Floats, lesson: float) -> float:
    promise, kept, opened, halved = 0.0, survey.hand & ~(1 << tile), survey.opened, survey.halved
    while opened:
        step = lowest_bit(opened)
        opened = without_lowest(opened)
        access = _access(survey.words[step] | MARKS[face, step], kept, survey.unseen)
        promise += _weight(policy, survey.first_weights[step] + access, lesson)
    while halved:
        step = lowest_bit(halved)
        halved = without_lowest(halved)
        access = _half_access(survey.words[step] | MARKS[face, step], kept, survey.unseen)
        promise += _weight(policy, survey.first_weights[step] + access, lesson)
    return promise


@inner
def list_promising(table: Table, moves: MoveList, promises: Promises, policy: Floats) -> int:
    """As `list_moves`, with each move's promise."""
    _survey(table)
    survey, count = table.survey, 0
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        tiles = fitting_tiles(word) & survey.hand
        for_cell = _cell_promise(table, slot, policy, 0.0) if tiles else 0.0
        while tiles:
            tile = lowest_bit(tiles)
            tiles = without_lowest(tiles)
            faces, for_tile = fitting_faces(word, tile), for_cell + _tile_promise(survey, slot, tile, policy, 0.0)
            while faces:
                moves[count] = move = move_of(table, slot, tile, lowest_bit(faces))
                promises[count] = for_tile + _face_promise(survey, tile, move & FACE_MASK, policy, 0.0)
                faces = without_lowest(faces)
                count += 1
    return count


@inner
def teach(table: Table, slot: int, tile: int, face: int, policy: Floats, lesson: float) -> None:
    """Add `lesson` to each weight that the move's promise is made of."""
    _survey(table)
    _cell_promise(table, slot, policy, lesson)
    _tile_promise(table.survey, slot, tile, policy, lesson)
    _face_promise(table.survey, tile, face, policy, lesson)


@inlined
def bring_forward(moves: MoveList, promises: Promises, first: int, count: int) -> int:
    """Swap the most promising move from `first` on into that place, and return it. A full sort would be wasted."""
    chosen, most = first, promises[first]
    for index in range(first + 1, count):
        if promises[index] > most:
            chosen, most = index, promises[index]
    move = widened(moves[chosen])
    moves[chosen], promises[chosen] = moves[first], promises[first]
    moves[first], promises[first] = move, most
    return move
