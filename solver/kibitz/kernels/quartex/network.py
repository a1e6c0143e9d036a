"""The value network, and play that follows it."""

import math

import numpy as np

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.lanes import WIDTH, Lanes, dot, lane, plus, rectified, row, scaled, zeros
from kibitz.kernels.quartex.features import (
    LEAD,
    LEAD_SCALE,
    MARGIN_OUTPUT,
    MIXING,
    STAGE_ROWS,
    WHOLE,
    WIN_OUTPUT,
    describe,
)
from kibitz.kernels.quartex.layout import GAME_OVER
from kibitz.kernels.quartex.table import deal_world, lay, lift, list_moves, outcome, play
from kibitz.kernels.tally import add_result
from kibitz.kernels.types import UNIT, Floats, Ints, Record, Records

MARGIN_SCALE = 10.0
MARGIN_WEIGHT = 0.1  # A point of margin, in log-odds of winning. It steers play once the result is clear.
PLAY_OUT_FROM_TILES = 13  # With so few tiles left to lay, the final score is a better judge than the network.
VERDICT = np.dtype([("odds", "f4"), ("margin", "f4")])


@inlined
def _sum_of_rows(weights: Floats, features: Record, target: int) -> Lanes:
    total = zeros()
    for index in range(features.counts[target]):
        total = plus(total, row(weights, features.rows[target, index]))
    return total


@inner
def evaluate(weights: Floats, features: Record) -> tuple[float, float]:
    """The log-odds of winning, and the expected final margin."""
    base = features.stage * STAGE_ROWS
    symbols = zeros()
    for symbol in range(4):
        symbols = plus(symbols, rectified(_sum_of_rows(weights, features, symbol)))
    lead = scaled(row(weights, base + LEAD), features.lead * LEAD_SCALE)
    whole = plus(lead, _sum_of_rows(weights, features, WHOLE))
    for index in range(WIDTH):
        whole = plus(whole, scaled(row(weights, MIXING + index), lane(symbols, index)))
    whole = rectified(whole)
    margin = dot(whole, row(weights, base + MARGIN_OUTPUT)) * MARGIN_SCALE
    return dot(whole, row(weights, base + WIN_OUTPUT)), margin


@inner
def judge_move(table: Record, move: int, weights: Floats, features: Record) -> tuple[float, float]:
    seat = table.mover
    lay(table, move)
    describe(table, seat, features)
    lift(table)
    return evaluate(weights, features)


@inner
def best_move(table: Record, weights: Floats, features: Record) -> tuple[int, float, float]:
    """The move that the network likes most, with its log-odds and margin."""
    best, best_odds, best_margin = 0, -math.inf, 0.0
    for index in range(list_moves(table, table.moves)):
        move = widened(table.moves[index])
        odds, margin = judge_move(table, move, weights, features)
        if odds + MARGIN_WEIGHT * margin > best_odds + MARGIN_WEIGHT * best_margin:
            best, best_odds, best_margin = move, odds, margin
    return best, best_odds, best_margin


@inlined
def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@inlined
def _tiles_left(table: Record) -> int:
    tiles: int = table.bag_size
    for seat in range(table.players):
        tiles += count_bits(table.hands[seat])
    return tiles


@inlined
def _look_ahead(table: Record, seat: int, turns: int, weights: Floats, features: Record) -> tuple[int, int]:
    """All follow the network, each from their own view, until `seat` has had `turns` more turns."""
    while table.mover != GAME_OVER:
        move, odds, margin = best_move(table, weights, features)
        turns -= table.mover == seat
        if turns <= 0 and _tiles_left(table) > PLAY_OUT_FROM_TILES:
            return int(chance_of(odds) * UNIT), int(margin * UNIT)
        play(table, move)
    return outcome(table, seat)


@kernel
def guided_playouts(
    root: Records,
    scratch: Records,
    moves: Ints,
    seed: int,
    first: int,
    count: int,
    tally: Ints,
    turns: int,
    weights: Floats,
    features: Records,
) -> None:
    """Try each move in each of the numbered worlds, and let the network judge where that leads."""
    table = scratch[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            deal_world(table, root[0], seed, world)
            play(table, moves[index])
            win, margin = _look_ahead(table, root[0].mover, turns, weights, features[0])
            add_result(tally, index, win, margin)


@kernel
def first_impressions(
    root: Records, scratch: Records, moves: Ints, weights: Floats, features: Records, verdicts: Records
) -> None:
    """The network's log-odds and margin for each move, with no search."""
    deal_world(scratch[0], root[0], 0, 0)  # For the sizes of the hands and the bag, which are all it reads.
    for index in range(len(moves)):
        verdict = verdicts[index]
        verdict.odds, verdict.margin = judge_move(scratch[0], moves[index], weights, features[0])
