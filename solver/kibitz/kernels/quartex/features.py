"""What the value network is told about a table, just after a seat has laid a tile and before it draws.

A feature is a row of the weight matrix. There is a list of rows for each symbol, which share their weights,
and one for the table as a whole. Only what that seat can see is used.
"""

import math

import numpy as np

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.jit import inlined, inner
from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.quartex.fields import (
    cell_after,
    chips_of,
    first_symbol,
    fitting_tiles,
    half_corners,
    open_corners,
    symbol_at,
    with_symbol,
)
from kibitz.kernels.quartex.layout import (
    CORNER_BITS,
    COVERED,
    KNOWN_SHIFT,
    MAX_FRONTIER,
    SIDE,
    TILE_COUNT,
    TILES_SHOWING,
)
from kibitz.kernels.quartex.table import (
    next_seat,
    score,
    word_at,
)
from kibitz.kernels.types import Record
from kibitz_models.quartex.tiles import TILES, faces_of

WHOLE = 4  # The list after the four symbols'.
LISTS = 5
FEATURES = np.dtype(
    [("stage", "i8"), ("lead", "i8"), ("counts", "i8", LISTS), ("rows", "u2", (LISTS, 4 * MAX_FRONTIER))],
    align=True,
)

# Most features mean something else as the bag runs down, so each stage has its own rows.
STAGE_OF_BAG = np.digitize(np.arange(TILE_COUNT + 1), [0, 1, 3, 7, 14, 25])
STAGES = 7  # Stage 0 is the last few tiles of the hands.
ROUGHLY = np.digitize(np.arange(TILE_COUNT + 1), [1, 2, 4, 6, 10])
LEAD_SCALE = 0.1
NO_SET_UP = 5
PAIRS_ROUGHLY = np.digitize(np.arange(256), [1, 3, 7, 14, 26])
_KINDS = [(len(set(tile)), len(faces_of(tile)), max(map(tile.count, tile))) for tile in TILES]
KINDS = len(set(_KINDS))
KIND_OF_TILE = np.array([sorted(set(_KINDS)).index(kind) for kind in _KINDS])


class _Rows:
    def __init__(self) -> None:
        self.used = 0

    def reserve(self, *shape: int) -> int:
        first = self.used
        self.used += math.prod(shape)
        return first


_stage = _Rows()
CHIPS = _stage.reserve(11, 11)  # Own, and the leading rival's.
STACK = _stage.reserve(11)
HELD_SHOWING = _stage.reserve(6)
OPEN_POINT = _stage.reserve(2, 2, 3, 5)  # Completes several; opens another; own tiles; unseen tiles that fit.
HALF_POINT = _stage.reserve(3, 6)  # Own tiles and unseen tiles that fit.
OWN_GAIN = _stage.reserve(9, 2, 5)  # A scoring cell's worth; whether we fit it; unseen tiles that do.
RIVAL_GAIN = _stage.reserve(9, 2, 5)
CLOSE_LEAD = _stage.reserve(13)
SECOND_LEAD = _stage.reserve(21)
LEADER_SEAT = _stage.reserve(5, 2)  # Turns until the leading rival moves; whether it is out.
OWN_TILES = _stage.reserve(5, 5, 5)  # That score; that fit nowhere; that can be laid without opening a point.
UNSEEN_SCORING = _stage.reserve(16)
UNSEEN_USELESS = _stage.reserve(8)
HAND_SIZES = _stage.reserve(5, 6)  # Own, and the next seat's unless it is out.
LEAD = _stage.reserve(1)  # Scaled by the lead.
WIN_OUTPUT = _stage.reserve(1)
MARGIN_OUTPUT = _stage.reserve(1)
SET_UP = _stage.reserve(6, 6)  # The risk in our safest way to open a point and complete it; a rival's ways.
SAFEST_SET_UP = _stage.reserve(6)
HELD_KIND = _stage.reserve(KINDS)
STAGE_ROWS = _stage.used

_all = _Rows()
_all.reserve(STAGES, STAGE_ROWS)
UNSEEN_SHOWING = _all.reserve(TILE_COUNT)
SYMBOL_CLOCK = _all.reserve(TILE_COUNT + 1)  # Tiles still in play.
WHOLE_CLOCK = _all.reserve(TILE_COUNT + 1)
MIXING = _all.reserve(WIDTH)  # The dense layer from the symbols to the whole.
ROW_COUNT = _all.used


@inlined
def _note(features: Record, target: int, row: int) -> None:
    features.rows[target, features.counts[target]] = row
    features.counts[target] += 1


@inlined
def _clipped(value: int, low: int, high: int) -> int:
    """`value`, kept within the limits and counted from the lower."""
    return min(max(value, low), high) - low


@inlined
def _describe_race(table: Record, seat: int, features: Record, base: int) -> int:
    """The scores, chips and clock. Returns the leading rival."""
    own, best, second, leader, wait, rival = score(table, seat), -100, -100, 0, 0, seat
    for turns in range(table.players - 1):
        rival = next_seat(table, rival)
        theirs = score(table, rival)
        second = max(second, min(best, theirs))
        if theirs > best:
            best, leader, wait = theirs, rival, turns
    features.lead = own - best
    hand, clock, following = table.hands[seat], count_bits(table.in_play), next_seat(table, seat)
    for symbol in range(4):
        chips = chips_of(table.chips[seat], symbol) * 11 + chips_of(table.chips[leader], symbol)
        showing = table.in_play & TILES_SHOWING[symbol]
        features.counts[symbol] = 0
        _note(features, symbol, base + CHIPS + chips)
        _note(features, symbol, base + STACK + chips_of(table.stacks, symbol))
        _note(features, symbol, base + HELD_SHOWING + count_bits(showing & hand))
        _note(features, symbol, UNSEEN_SHOWING + count_bits(showing & ~hand))
        _note(features, symbol, SYMBOL_CLOCK + clock)
    next_hand = 0 if has_bit(table.out, following) else count_bits(table.hands[following])
    features.counts[WHOLE] = 0
    _note(features, WHOLE, WHOLE_CLOCK + clock)
    _note(features, WHOLE, base + CLOSE_LEAD + _clipped(own - best, -6, 6))
    _note(features, WHOLE, base + SECOND_LEAD + _clipped((own - second) // 2, -10, 10))
    _note(features, WHOLE, base + LEADER_SEAT + wait * 2 + has_bit(table.out, leader))
    _note(features, WHOLE, base + HAND_SIZES + count_bits(hand) * 6 + next_hand)
    return leader


@inlined
def _describe_scoring_cell(
    table: Record, seat: int, leader: int, features: Record, base: int, word: int, own: int, unseen: int
) -> None:
    corners = open_corners(word)
    kind = (without_lowest(corners) != 0) * 2 + (half_corners(word) != 0)
    own_gain = rival_gain = 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        _note(features, symbol, base + OPEN_POINT + (kind * 3 + own) * 5 + unseen)
        stack = chips_of(table.stacks, symbol)
        if stack:
            ahead = chips_of(table.chips[seat], symbol) - chips_of(table.chips[leader], symbol)
            own_gain += stack - 1 - ahead
            rival_gain += stack - 1 + ahead
    access = (own > 0) * 5 + unseen
    _note(features, WHOLE, base + OWN_GAIN + _clipped((own_gain + 1) // 2, -1, 7) * 10 + access)
    _note(features, WHOLE, base + RIVAL_GAIN + _clipped((rival_gain + 1) // 2, -1, 7) * 10 + access)


@inlined
def _describe_set_up(
    features: Record,
    base: int,
    hand: int,
    unseen: int,
    point: int,
    word: int,
    outer: int,
    mate: int,
    its_outer: int,
) -> int:
    """Two empty cells side by side share a half-done point, so two tiles would complete it.

    `outer` and `its_outer` are the corners at the other point that they share. Returns the risk.
    """
    risk, pairs = NO_SET_UP, 0
    fixed = has_bit(word, KNOWN_SHIFT + outer)
    for symbol in range(1 if fixed else 4):
        here = fitting_tiles(with_symbol(word, outer, symbol))
        there = fitting_tiles(with_symbol(mate, its_outer, symbol))
        unseen_here, unseen_there = count_bits(here & unseen), count_bits(there & unseen)
        pairs += unseen_here * unseen_there
        ours = ((here & hand) != 0) & ((there & hand) != 0) & (count_bits((here | there) & hand) > 1)
        risk = min(risk, min(unseen_here, unseen_there) if ours else NO_SET_UP)
    _note(features, symbol_at(word, point), base + SET_UP + risk * 6 + PAIRS_ROUGHLY[pairs])
    return risk


@inlined
def _describe_set_ups(table: Record, slot: int, features: Record, base: int, hand: int, unseen: int) -> int:
    """Those that a cell shares with the cells to its right and below, so that each is told once."""
    word, risk = word_at(table, slot), NO_SET_UP
    for step, first, second, turn in ((1, 1, 2, 1), (SIDE, 2, 3, 3)):
        halves = half_corners(word) & (CORNER_BITS[first] | CORNER_BITS[second])
        mate = widened(table.cells[cell_after(widened(table.frontier[slot]), step)])
        while halves and not mate & COVERED:
            point = lowest_bit(halves) >> 2
            halves = without_lowest(halves)
            outer = first + second - point
            found = _describe_set_up(features, base, hand, unseen, point, word, outer, mate, outer ^ turn)
            risk = min(risk, found)
    return risk


@inner
def describe(table: Record, seat: int, features: Record) -> None:
    hand = table.hands[seat]
    unseen = table.in_play & ~hand
    features.stage = STAGE_OF_BAG[table.bag_size] if table.bag_size or count_bits(hand) > 2 else 0
    base = features.stage * STAGE_ROWS
    leader = _describe_race(table, seat, features, base)
    scoring = playable = quiet = 0
    risk = NO_SET_UP
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        tiles = fitting_tiles(word)
        playable |= tiles
        own, others, halves = min(count_bits(tiles & hand), 2), count_bits(tiles & unseen), half_corners(word)
        if halves:
            risk = min(risk, _describe_set_ups(table, slot, features, base, hand, unseen))
        else:
            quiet |= tiles
        if open_corners(word):
            scoring |= tiles
            if own + others:
                _describe_scoring_cell(table, seat, leader, features, base, word, own, min(others, 4))
            continue
        while halves:
            _note(features, first_symbol(word, halves), base + HALF_POINT + own * 6 + ROUGHLY[others])
            halves = without_lowest(halves)
    kinds = (count_bits(hand & scoring) * 5 + count_bits(hand & ~playable)) * 5 + count_bits(hand & quiet)
    _note(features, WHOLE, base + OWN_TILES + kinds)
    _note(features, WHOLE, base + UNSEEN_SCORING + min(count_bits(unseen & scoring), 15))
    _note(features, WHOLE, base + UNSEEN_USELESS + min(count_bits(unseen & ~playable), 7))
    _note(features, WHOLE, base + SAFEST_SET_UP + risk)
    while hand:
        _note(features, WHOLE, base + HELD_KIND + KIND_OF_TILE[lowest_bit(hand)])
        hand = without_lowest(hand)
