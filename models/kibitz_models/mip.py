"""A CP-SAT model as the integer program that MPS and LP state."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ortools.sat.python import cp_model

from kibitz_models.linear_rows import Row, Variable, only_cpsat, rows_of, summed, variables_of

# Solvers disagree on a constant in the objective, and on a row with no variable, so both use a variable that is 1.
# No other name has brackets, so this cannot clash.
ONE = "(one)"


class Inequality(NamedTuple):
    name: str
    terms: dict[int, int]
    sense: str  # `=`, `>=` or `<=`.
    limit: float


class Program(NamedTuple):
    variables: list[Variable]
    rows: list[Inequality]
    gains: dict[int, float]
    is_maximum: bool


def _objective(model: cp_model.CpModel) -> tuple[bool, dict[int, float], float]:
    """Whether it is maximised, its terms and its constant. CP-SAT keeps a maximum as the minimum of the negation."""
    if model.proto.has_floating_point_objective():
        real = model.proto.floating_point_objective
        return real.maximize, summed(real.vars, real.coeffs), real.offset
    if not model.proto.has_objective():
        return False, {}, 0
    whole = model.proto.objective
    if len(whole.domain):
        raise only_cpsat("the objective's domain: add it as a constraint")
    scale = whole.scaling_factor or 1
    return scale < 0, summed(whole.vars, (scale * gain for gain in whole.coeffs)), scale * whole.offset


def _inequalities(row: Row, one: int) -> Iterator[Inequality]:
    """A row with two ends becomes two, since not every solver reads a range."""
    terms = {index: coefficient for index, coefficient in row.terms.items() if coefficient}
    ends = [("=", row.low)] if row.low == row.high else [(">=", row.low), ("<=", row.high)]
    for sense, limit in ends:
        if math.isfinite(limit):
            yield Inequality(row.name, terms or {one: 1}, sense, limit + (not terms))


def program_of(model: cp_model.CpModel) -> Program:
    variables, (is_maximum, gains, constant) = variables_of(model), _objective(model)
    one = len(variables)
    rows = [inequality for row in rows_of(model, variables) for inequality in _inequalities(row, one)]
    rows.append(Inequality(ONE, {one: 1}, "=", 1))
    return Program([*variables, Variable(ONE, 0, 1)], rows, gains | {one: constant}, is_maximum)
