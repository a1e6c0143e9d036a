"""Moves as the value network judges them."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs, evaluate
from kibitz.kernels.quartex.features import describe
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.policy import POLICY_SIZE, bring_forward, list_promising
from kibitz.kernels.quartex.rows import ROW_COUNT
from kibitz.kernels.quartex.table import lay, lift
from kibitz.kernels.structs import Floats

MARGIN_WEIGHT = 0.1  # A point of margin, in log-odds of winning. It steers play once the result is clear.


class Judge(NamedTuple):
    """The networks, and one thread's room to ask them."""

    weights: Annotated[Floats, ROW_COUNT, WIDTH]
    policy: Annotated[Floats, POLICY_SIZE]
    inputs: Inputs


@inlined
def worth_of(odds: float, margin: float) -> float:
    return odds + MARGIN_WEIGHT * margin


@inner
def judge_move(table: Table, move: int, judge: Judge) -> tuple[float, float]:
    seat = table.mover
    lay(table, move)
    describe(table, seat, judge.inputs)
    lift(table)
    return evaluate(judge.weights, judge.inputs)


@inner
def best_move(table: Table, breadth: int, judge: Judge) -> tuple[int, float, float]:
    """Of the policy's `breadth` favourites, the one that the network likes most, with its log-odds and margin."""
    best, best_odds, best_margin = 0, -math.inf, 0.0
    count = list_promising(table, table.moves, table.promise, judge.policy)
    for index in range(min(count, breadth)):
        move = bring_forward(table.moves, table.promise, index, count)
        odds, margin = judge_move(table, move, judge)
        if worth_of(odds, margin) > worth_of(best_odds, best_margin):
            best, best_odds, best_margin = move, odds, margin
    return best, best_odds, best_margin
