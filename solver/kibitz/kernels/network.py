"""The one shape of network that every game uses, and its gradient.

An input is a row of the weight matrix, with a factor. Inputs come in lists. Each list after the first describes
one of several like things, such as a symbol or a suit: its rows are summed and rectified, and those results are
pooled. The first list describes the whole. Its sum, plus the pool through a dense layer, gives two outputs.
"""

import math
from typing import Annotated

import numpy as np

from kibitz.kernels.lanes import WIDTH, Lanes, Matrix, dot, gated, lane, plus, row, scaled, set_row, with_lane, zeros
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Floats, Ints, Struct, UInt16s

WHOLE = 0
FIRST_PART = 1
LISTS = 8
LONGEST_LIST = 520
MARGIN_SCALE = 10.0  # The second output of a value network counts in so many points.


class Inputs(Struct):
    parts: int
    output: int  # The row of the first output. The second's follows it.
    counts: Annotated[Ints, LISTS]
    rows: Annotated[UInt16s, LISTS, LONGEST_LIST]
    factors: Annotated[Floats, LISTS, LONGEST_LIST]
    pool: Annotated[Floats, 1, WIDTH]


class Rows:
    """Hands out the places in a matrix of weights."""

    def __init__(self, used: int = 0) -> None:
        self.used = used

    def reserve(self, *shape: int) -> int:
        first = self.used
        self.used += math.prod(shape)
        return first


def network_rows() -> Rows:
    """The dense layer has the first rows."""
    return Rows(WIDTH)


@inlined
def begin(inputs: Inputs, parts: int, output: int) -> None:
    inputs.parts, inputs.output = parts, output
    for target in range(LISTS):
        inputs.counts[target] = 0


@inlined
def note_scaled(inputs: Inputs, target: int, index: int, factor: float) -> None:
    # Unsigned and narrow, so that it needs no test for a negative index, and can be seen not to reach the counts.
    count = np.uint16(inputs.counts[target])
    inputs.rows[target, count], inputs.factors[target, count] = index, factor
    inputs.counts[target] += 1


@inlined
def note(inputs: Inputs, target: int, index: int) -> None:
    note_scaled(inputs, target, index, 1.0)


@inlined
def clipped(value: int, low: int, high: int) -> int:
    """`value`, kept within the limits and counted from the lower."""
    return min(max(value, low), high) - low


@inlined
def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@inlined
def plus_rows(total: Lanes, weights: Matrix, inputs: Inputs, target: int, first: int) -> Lanes:
    """With a list's inputs added, from its `first` on."""
    for index in range(first, inputs.counts[target]):
        total = plus(total, scaled(row(weights, inputs.rows[target, index]), inputs.factors[target, index]))
    return total


@inlined
def sum_of_rows(weights: Matrix, inputs: Inputs, target: int) -> Lanes:
    return plus_rows(zeros(), weights, inputs, target, 0)


@inlined
def _through_dense(weights: Matrix, inputs: Inputs, first: int, total: Lanes) -> Lanes:
    """Every other lane of the pool. Two sums keep the processor busier, but WebAssembly has registers for one."""
    for index in range(first, WIDTH, 2):
        total = plus(total, scaled(row(weights, index), inputs.pool[0, index]))
    return total


@inlined
def last_layer(weights: Matrix, inputs: Inputs, pool: Lanes, whole: Lanes) -> Lanes:
    set_row(inputs.pool, 0, pool)
    whole = plus(_through_dense(weights, inputs, 0, whole), _through_dense(weights, inputs, 1, zeros()))
    return gated(whole, whole)


@inlined
def _layers(weights: Matrix, inputs: Inputs) -> tuple[Lanes, Lanes]:
    pool = zeros()
    for part in range(inputs.parts):
        total = sum_of_rows(weights, inputs, FIRST_PART + part)
        pool = plus(pool, gated(total, total))
    return pool, last_layer(weights, inputs, pool, sum_of_rows(weights, inputs, WHOLE))


@inner
def evaluate(weights: Matrix, inputs: Inputs) -> tuple[float, float]:
    """For a value network: the log-odds of winning, and the expected final margin."""
    _, whole = _layers(weights, inputs)
    return float(dot(whole, row(weights, inputs.output))), dot(whole, row(weights, inputs.output + 1)) * MARGIN_SCALE


@inlined
def _add_to_row(gradient: Matrix, index: int, change: Lanes, factor: float) -> None:
    set_row(gradient, index, plus(row(gradient, index), scaled(change, factor)))


@inlined
def _add_to_rows(gradient: Matrix, inputs: Inputs, target: int, change: Lanes) -> None:
    for index in range(inputs.counts[target]):
        _add_to_row(gradient, inputs.rows[target, index], change, inputs.factors[target, index])


@inner
def add_gradient(weights: Matrix, gradient: Matrix, inputs: Inputs, first_error: float, second_error: float) -> None:
    """For a loss with these slopes in the two outputs, the second taken before its scale."""
    pool, whole = _layers(weights, inputs)
    _add_to_row(gradient, inputs.output, whole, first_error)
    _add_to_row(gradient, inputs.output + 1, whole, second_error)
    first, second = row(weights, inputs.output), row(weights, inputs.output + 1)
    in_whole, in_pool = gated(plus(scaled(first, first_error), scaled(second, second_error)), whole), zeros()
    _add_to_rows(gradient, inputs, WHOLE, in_whole)
    for index in range(WIDTH):
        _add_to_row(gradient, index, in_whole, lane(pool, index))
        in_pool = with_lane(in_pool, dot(row(weights, index), in_whole), index)
    for target in range(FIRST_PART, FIRST_PART + inputs.parts):
        _add_to_rows(gradient, inputs, target, gated(in_pool, sum_of_rows(weights, inputs, target)))
