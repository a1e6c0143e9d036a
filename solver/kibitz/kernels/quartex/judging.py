"""Moves as the value network judges them."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import widened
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
PLAUSIBLE = 2.5  # A move whose promise is this far below the favourite's is not worth judging.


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


@inlined
def _favourites(table: Table, breadth: int, judge: Judge) -> int:
    """Put first up to `breadth` moves that are plausible, and return how many."""
    count = list_promising(table, table.moves, table.promise, judge.policy)
    for index in range(min(count, breadth)):
        bring_forward(table.moves, table.promise, index, count)
        if table.promise[index] < table.promise[0] - PLAUSIBLE:
            return index
    return min(count, breadth)


@inner
def _best_of(table: Table, count: int, judge: Judge) -> tuple[int, float, float]:
    best, best_odds, best_margin = 0, -math.inf, 0.0
    for index in range(count):
        odds, margin = judge_move(table, widened(table.moves[index]), judge)
        if worth_of(odds, margin) > worth_of(best_odds, best_margin):
            best, best_odds, best_margin = widened(table.moves[index]), odds, margin
    return best, best_odds, best_margin


@inner
def best_move(table: Table, breadth: int, judge: Judge) -> tuple[int, float, float]:
    """Of the policy's `breadth` favourites, the one that the network likes most, with its log-odds and margin."""
    return _best_of(table, _favourites(table, breadth, judge), judge)


@inner
def likely_move(table: Table, breadth: int, judge: Judge) -> int:
    """The same move, but the network is asked only where the policy leaves a doubt."""
    count = _favourites(table, breadth, judge)
    return widened(table.moves[0]) if count == 1 else _best_of(table, count, judge)[0]
