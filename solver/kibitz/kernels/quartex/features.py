"""What the value network is told about a table, just after a seat has laid a tile and before it draws.

Each symbol is a part of the network's inputs. Only what that seat can see is used.
"""

import math

import numpy as np

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import FIRST_PART, WHOLE, Inputs, Rows, begin, clipped, network_rows, note, note_scaled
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
    MAX_SEATS,
    SIDE,
    TILE_COUNT,
    TILES_SHOWING,
    Survey,
    Table,
)
from kibitz.kernels.quartex.table import next_seat, score, word_at
from kibitz_models.quartex.rules import HAND_SIZE
from kibitz_models.quartex.tiles import TILES, faces_of

# Most features mean something else as the bag runs down, so each stage has its own rows.
STAGE_OF_BAG = np.digitize(np.arange(TILE_COUNT + 1), [0, 1, 2, 3, 5, 8, 14, 25])
STAGES = 9  # Stage 0 is the last few tiles of the hands.
ROUGHLY = np.digitize(np.arange(TILE_COUNT + 1), [1, 2, 4, 6, 10])
POINT_SCALE = 0.1
NO_SET_UP = 5
PAIRS_ROUGHLY = np.digitize(np.arange(256), [1, 3, 7, 14, 26])
_KINDS = [(len(set(tile)), len(faces_of(tile)), max(map(tile.count, tile))) for tile in TILES]
KINDS = len(set(_KINDS))
KIND_OF_TILE = np.array([sorted(set(_KINDS)).index(kind) for kind in _KINDS])
MOST_WANTED = 12
# By the tiles that rivals hold, the unseen tiles, and those that are wanted: the chance that a rival has one.
HELD_CHANCE = np.array(
    [
        [
            [
                1 - math.comb(max(unseen - wanted, 0), held) / (math.comb(unseen, held) or 1)
                for wanted in range(MOST_WANTED + 1)
            ]
            for unseen in range(TILE_COUNT + 1)
        ]
        for held in range(HAND_SIZE * (MAX_SEATS - 1) + 1)
    ],
    np.float32,
)

_stage = Rows()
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
OUTPUTS = _stage.reserve(2)
SET_UP = _stage.reserve(6, 6)  # The risk in our safest way to open a point and complete it; a rival's ways.
SAFEST_SET_UP = _stage.reserve(6)
HELD_USE = _stage.reserve(KINDS, 2, 2, 2)  # A tile of ours scores; is part of a set-up; fits by a half point.
EXPOSED_POINT = _stage.reserve(2, 2, 2)  # As for OPEN_POINT, scaled by the chance that a rival holds a tile for it.
EXPECTED_LOSS = _stage.reserve(2)  # By whether we fit the cell, scaled by that chance and a rival's gain.
EXPECTED_GAIN = _stage.reserve(2)  # The same, for the other chance and our gain.
THREAT = _stage.reserve(9, 9)  # The chance that a rival can gain; the most that it could.
BEST_GAIN = _stage.reserve(9, 9)  # Our best gain; the chance that a rival can take it first.
CHAIN = _stage.reserve(2, 6, 6)  # A set-up starts with a chip; our risk; unseen tiles that would open it for us.
RIVAL_SET_UP = _stage.reserve(2)  # By whether it starts with a chip, scaled by a rival's chance to hold both tiles.
SET_UP_GAIN = _stage.reserve(9, 5)  # What the point of our set-up is worth; its risk.
ANSWERED = _stage.reserve(2, 6)  # Unseen tiles that open a point for us: without and with a chip for the rival.
STAGE_ROWS = _stage.used

_all = network_rows()
FIRST_STAGE = _all.reserve(STAGES, STAGE_ROWS)
UNSEEN_SHOWING = _all.reserve(TILE_COUNT)
SYMBOL_CLOCK = _all.reserve(TILE_COUNT + 1)  # Tiles still in play.
WHOLE_CLOCK = _all.reserve(TILE_COUNT + 1)
ROW_COUNT = _all.used


@inlined
def stage_of(table: Table, held: int) -> int:
    """For a seat that holds so many tiles after its move."""
    return int(STAGE_OF_BAG[table.bag_size]) if table.bag_size or held > 2 else 0


@inlined
def _gain_step(gain: int) -> int:
    return clipped((gain + 1) // 2, -1, 7)


@inlined
def _held_chance(survey: Survey, wanted: int) -> float:
    return float(HELD_CHANCE[survey.rivals_hold, count_bits(survey.unseen), min(wanted, MOST_WANTED)])


@inlined
def _describe_race(table: Table, seat: int, inputs: Inputs) -> None:
    """The scores, chips and clock."""
    survey = table.survey
    own, best, second, leader, wait, rival = score(table, seat), -100, -100, 0, 0, seat
    survey.rivals_hold = 0
    for turns in range(table.players - 1):
        rival = next_seat(table, rival)
        theirs = score(table, rival)
        survey.rivals_hold += 0 if has_bit(table.out, rival) else count_bits(table.hands[rival])
        second = max(second, min(best, theirs))
        if theirs > best:
            best, leader, wait = theirs, rival, turns
    base, hand, clock, following = survey.base, survey.hand, count_bits(table.in_play), next_seat(table, seat)
    for symbol in range(4):
        ours, theirs = chips_of(table.chips[seat], symbol), chips_of(table.chips[leader], symbol)
        stack, showing, part = (
            chips_of(table.stacks, symbol),
            table.in_play & TILES_SHOWING[symbol],
            FIRST_PART + symbol,
        )
        survey.own_gain[symbol] = stack - 1 - ours + theirs if stack else 0
        survey.rival_gain[symbol] = stack - 1 + ours - theirs if stack else 0
        note(inputs, part, base + CHIPS + ours * 11 + theirs)
        note(inputs, part, base + STACK + stack)
        note(inputs, part, base + HELD_SHOWING + count_bits(showing & hand))
        note(inputs, part, UNSEEN_SHOWING + count_bits(showing & ~hand))
        note(inputs, part, SYMBOL_CLOCK + clock)
    next_hand = 0 if has_bit(table.out, following) else count_bits(table.hands[following])
    note_scaled(inputs, WHOLE, base + LEAD, (own - best) * POINT_SCALE)
    note(inputs, WHOLE, WHOLE_CLOCK + clock)
    note(inputs, WHOLE, base + CLOSE_LEAD + clipped(own - best, -6, 6))
    note(inputs, WHOLE, base + SECOND_LEAD + clipped((own - second) // 2, -10, 10))
    note(inputs, WHOLE, base + LEADER_SEAT + wait * 2 + has_bit(table.out, leader))
    note(inputs, WHOLE, base + HAND_SIZES + count_bits(hand) * 6 + next_hand)


@inlined
def _describe_scoring_cell(survey: Survey, inputs: Inputs, word: int, own: int, others: int) -> None:
    base, corners, exposed = survey.base, open_corners(word), _held_chance(survey, others)
    kind, ours, others = (without_lowest(corners) != 0) * 2 + (half_corners(word) != 0), own > 0, min(others, 4)
    own_gain = rival_gain = 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        note(inputs, FIRST_PART + symbol, base + OPEN_POINT + (kind * 3 + own) * 5 + others)
        note_scaled(inputs, FIRST_PART + symbol, base + EXPOSED_POINT + kind * 2 + ours, exposed)
        own_gain += survey.own_gain[symbol]
        rival_gain += survey.rival_gain[symbol]
    note(inputs, WHOLE, base + OWN_GAIN + _gain_step(own_gain) * 10 + ours * 5 + others)
    note(inputs, WHOLE, base + RIVAL_GAIN + _gain_step(rival_gain) * 10 + ours * 5 + others)
    note_scaled(inputs, WHOLE, base + EXPECTED_LOSS + ours, exposed * rival_gain * POINT_SCALE)
    note_scaled(inputs, WHOLE, base + EXPECTED_GAIN + ours, (1 - exposed) * own_gain * POINT_SCALE)
    if others and rival_gain > 0:
        survey.threats |= fitting_tiles(word)
        survey.worst_loss = max(survey.worst_loss, rival_gain)
    if ours and own_gain > survey.best_gain:
        survey.best_gain, survey.best_gain_risk = own_gain, others


@inlined
def _describe_set_up(
    survey: Survey, inputs: Inputs, point: int, word: int, outer: int, mate: int, its_outer: int
) -> None:
    """Two empty cells side by side share a half-done point, so two tiles would complete it.

    `outer` and `its_outer` are the corners at the other point that they share.
    """
    base, hand, unseen, risk, pairs, answered = survey.base, survey.hand, survey.unseen, NO_SET_UP, 0, 0
    fixed = has_bit(word, KNOWN_SHIFT + outer)
    for symbol in range(1 if fixed else 4):
        here = fitting_tiles(with_symbol(word, outer, symbol))
        there = fitting_tiles(with_symbol(mate, its_outer, symbol))
        unseen_here, unseen_there = count_bits(here & unseen), count_bits(there & unseen)
        pairs += unseen_here * unseen_there
        answered |= (here if there & hand else 0) | (there if here & hand else 0)
        ours = ((here & hand) != 0) & ((there & hand) != 0) & (count_bits((here | there) & hand) > 1)
        risk = min(risk, min(unseen_here, unseen_there) if ours else NO_SET_UP)
        survey.paired |= (here | there) if ours else 0
    symbol, scores = symbol_at(word, point), (open_corners(word) | open_corners(mate)) != 0
    note(inputs, FIRST_PART + symbol, base + SET_UP + risk * 6 + PAIRS_ROUGHLY[pairs])
    note(inputs, FIRST_PART + symbol, base + CHAIN + (scores * 6 + risk) * 6 + ROUGHLY[count_bits(answered & unseen)])
    note_scaled(inputs, FIRST_PART + symbol, base + RIVAL_SET_UP + scores, min(pairs * _held_chance(survey, 1) ** 2, 1))
    survey.answered[int(scores)] |= answered
    survey.risk = min(survey.risk, risk)
    if risk < NO_SET_UP:
        note(inputs, WHOLE, base + SET_UP_GAIN + _gain_step(survey.own_gain[symbol]) * 5 + risk)


@inlined
def _describe_set_ups(table: Table, slot: int, inputs: Inputs) -> None:
    """Those that a cell shares with the cells to its right and below, so that each is told once."""
    word = word_at(table, slot)
    for step, first, second, turn in ((1, 1, 2, 1), (SIDE, 2, 3, 3)):
        halves = half_corners(word) & (CORNER_BITS[first] | CORNER_BITS[second])
        mate = widened(table.cells[cell_after(widened(table.frontier[slot]), step)])
        while halves and not mate & COVERED and fitting_tiles(mate) & table.in_play:
            point = lowest_bit(halves) >> 2
            halves = without_lowest(halves)
            outer = first + second - point
            _describe_set_up(table.survey, inputs, point, word, outer, mate, outer ^ turn)


@inlined
def _describe_tiles(survey: Survey, inputs: Inputs, scoring: int, quiet: int, by_halves: int) -> None:
    """What the hand and the unseen tiles can do, given the tiles that fit each kind of cell."""
    base, hand, unseen, playable = survey.base, survey.hand, survey.unseen, quiet | by_halves
    kinds = (count_bits(hand & scoring) * 5 + count_bits(hand & ~playable)) * 5 + count_bits(hand & quiet)
    threat, risk = (
        _held_chance(survey, count_bits(survey.threats & unseen)),
        _held_chance(survey, survey.best_gain_risk),
    )
    note(inputs, WHOLE, base + OWN_TILES + kinds)
    note(inputs, WHOLE, base + UNSEEN_SCORING + min(count_bits(unseen & scoring), 15))
    note(inputs, WHOLE, base + UNSEEN_USELESS + min(count_bits(unseen & ~playable), 7))
    note(inputs, WHOLE, base + SAFEST_SET_UP + survey.risk)
    note(inputs, WHOLE, base + THREAT + int(threat * 8 + 0.5) * 9 + _gain_step(survey.worst_loss))
    note(inputs, WHOLE, base + BEST_GAIN + _gain_step(survey.best_gain) * 9 + int(risk * 8 + 0.5))
    for scores in range(2):
        note(inputs, WHOLE, base + ANSWERED + scores * 6 + ROUGHLY[count_bits(survey.answered[scores] & unseen)])
    while hand:
        tile = lowest_bit(hand)
        hand = without_lowest(hand)
        use = has_bit(scoring, tile) * 4 + has_bit(survey.paired, tile) * 2 + has_bit(by_halves, tile)
        note(inputs, WHOLE, base + HELD_USE + KIND_OF_TILE[tile] * 8 + use)


@inner
def describe(table: Table, seat: int, inputs: Inputs) -> None:
    survey, hand = table.survey, table.hands[seat]
    survey.hand = hand
    survey.unseen = unseen = table.in_play & ~hand
    survey.base = base = FIRST_STAGE + stage_of(table, count_bits(hand)) * STAGE_ROWS
    survey.threats = survey.paired = survey.answered[0] = survey.answered[1] = 0
    survey.worst_loss = survey.best_gain = survey.best_gain_risk = 0
    survey.risk = NO_SET_UP
    begin(inputs, 4, base + OUTPUTS)
    _describe_race(table, seat, inputs)
    scoring = quiet = by_halves = 0
    for slot in range(table.frontier_size):
        word = word_at(table, slot)
        tiles = fitting_tiles(word) & table.in_play
        if not tiles:
            continue
        own, others, halves = min(count_bits(tiles & hand), 2), count_bits(tiles & unseen), half_corners(word)
        if halves:
            by_halves |= tiles
            _describe_set_ups(table, slot, inputs)
        else:
            quiet |= tiles
        if open_corners(word):
            scoring |= tiles
            _describe_scoring_cell(survey, inputs, word, own, others)
            continue
        while halves:
            note(inputs, FIRST_PART + first_symbol(word, halves), base + HALF_POINT + own * 6 + ROUGHLY[others])
            halves = without_lowest(halves)
    _describe_tiles(survey, inputs, scoring, quiet, by_halves)
