"""Free-format MPS."""

import math
from collections.abc import Iterator

from ortools.sat.python import cp_model

from kibitz_models.linear_rows import Row, Variable, rows_of, variables_of

# No other name has brackets, so these cannot clash. Solvers disagree on the sign of a constant on the objective's row,
# so it is the coefficient of a variable that is fixed at 1.
OBJECTIVE, ONE = "(objective)", Variable("(one)", 1, 1)


def _objective(model: cp_model.CpModel) -> tuple[bool, dict[int, float], float]:
    """Whether it is maximised, its terms and its constant. CP-SAT keeps a maximum as the minimum of the negation."""
    if model.proto.has_floating_point_objective():
        real = model.proto.floating_point_objective
        return real.maximize, dict(zip(real.vars, real.coeffs, strict=True)), real.offset
    if not model.proto.has_objective():
        return False, {}, 0
    whole = model.proto.objective
    scale = whole.scaling_factor or 1
    return scale < 0, {i: scale * c for i, c in zip(whole.vars, whole.coeffs, strict=True)}, scale * whole.offset


def _sense(row: Row) -> str:
    return "E" if row.low == row.high else "G" if row.high == math.inf else "L"


def _lines(model: cp_model.CpModel) -> Iterator[str]:
    variables = variables_of(model)
    rows = list(rows_of(model, variables))
    maximised, gains, constant = _objective(model)
    variables.append(ONE)
    gains[len(variables) - 1] = constant
    columns = [[(OBJECTIVE, gains.get(index, 0))] for index in range(len(variables))]
    for row in rows:
        for index, coefficient in row.terms.items():
            columns[index].append((row.name, coefficient))

    yield from ("* Maximise. A solver that passes over OBJSENSE must be told to.",) if maximised else ()
    yield "NAME kibitz"
    yield from ("OBJSENSE", "    MAX") if maximised else ()
    yield from ("ROWS", f" N {OBJECTIVE}", *(f" {_sense(row)} {row.name}" for row in rows))
    yield from ("COLUMNS", " MARKER 'MARKER' 'INTORG'")
    for variable, column in zip(variables, columns, strict=True):
        entries = [entry for entry in column if entry[1]] or column[:1]  # A variable exists only if it is listed.
        yield from (f" {variable.name} {name} {coefficient:.17g}" for name, coefficient in entries)
    yield from (" MARKER 'MARKER' 'INTEND'", "RHS")
    yield from (f" RHS {row.name} {row.low if _sense(row) == 'G' else row.high}" for row in rows)
    if ranged := [row for row in rows if 0 < row.high - row.low < math.inf]:
        yield from ("RANGES", *(f" RANGE {row.name} {row.high - row.low}" for row in ranged))
    yield "BOUNDS"
    for name, low, high in variables:
        yield from (f" LO BOUND {name} {low}",) if low else ()
        yield f" UP BOUND {name} {high}"
    yield "ENDATA"


def mps_text(model: cp_model.CpModel) -> str:
    return "".join(f"{line}\n" for line in _lines(model))
