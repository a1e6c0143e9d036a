"""Moves as the value network judges them."""

import math

from kibitz.kernels.jit import inlined, inner
from kibitz.kernels.network import evaluate
from kibitz.kernels.quartex.features import describe
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.table import lay, lift
from kibitz.kernels.types import Floats, Record

MARGIN_WEIGHT = 0.1  # A point of margin, in log-odds of winning. It steers play once the result is clear.


@inlined
def worth_of(odds: float, margin: float) -> float:
    return odds + MARGIN_WEIGHT * margin


@inner
def judge_move(table: Record, move: int, weights: Floats, inputs: Record) -> tuple[float, float]:
    seat = table.mover
    lay(table, move)
    describe(table, seat, inputs)
    lift(table)
    return evaluate(weights, inputs)


@inner
def best_move(table: Record, breadth: int, weights: Floats, policy: Floats, inputs: Record) -> tuple[int, float, float]:
    """Of the policy's `breadth` favourites, the one that the network likes most, with its log-odds and margin."""
    best, best_odds, best_margin = 0, -math.inf, 0.0
    count = list_promising(table, table.moves, table.promise, policy)
    for index in range(min(count, breadth)):
        move = bring_forward(table.moves, table.promise, index, count)
        odds, margin = judge_move(table, move, weights, inputs)
        if worth_of(odds, margin) > worth_of(best_odds, best_margin):
            best, best_odds, best_margin = move, odds, margin
    return best, best_odds, best_margin
