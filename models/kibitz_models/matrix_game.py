"""Zero-sum matrix games, solved as linear programs: by GLOP, or in exact fractions where it fails."""

from collections.abc import Sequence
from fractions import Fraction

from ortools.linear_solver import linear_solver_pb2 as lp
from ortools.linear_solver import pywraplp

TOLERANCE = 1e-6

Matrix = Sequence[Sequence[float]]
Mixes = tuple[list[float], list[float]]


def _pure(count: int, chosen: int) -> list[float]:
    return [float(index == chosen) for index in range(count)]


def _normalised(weights: Sequence[float]) -> list[float]:
    kept = [weight if weight > 1e-10 else 0.0 for weight in weights]
    return [weight / sum(kept) for weight in kept]


def equilibrium(payoff: Matrix) -> Mixes:
    """Best mixed strategies for the row player, who wants a high payoff, and for the column player."""
    columns = list(zip(*payoff, strict=True))
    floors, ceilings = list(map(min, payoff)), list(map(max, columns))
    if max(floors) >= min(ceilings) - 1e-12:  # A saddle point needs no program.
        return _pure(len(floors), floors.index(max(floors))), _pure(len(ceilings), ceilings.index(min(ceilings)))
    return _by_glop(payoff) or _by_fractions(payoff)


def _by_glop(payoff: Matrix) -> Mixes | None:
    """None if it ends without an equilibrium, as it can where payoffs are nearly equal."""
    columns = list(zip(*payoff, strict=True))
    # Choose the mix of rows with the highest value that every column concedes. The duals mix the columns.
    request = lp.MPModelRequest(solver_type=lp.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing: false max_number_of_iterations: 1000"
    model, rows = request.model, range(len(payoff))
    model.maximize = True
    for _ in rows:
        model.variable.add(lower_bound=0)
    model.variable.add(objective_coefficient=1)
    for column in columns:
        model.constraint.add(var_index=[*rows, len(rows)], coefficient=[*column, -1], lower_bound=0)
    model.constraint.add(var_index=rows, coefficient=[1] * len(rows), lower_bound=1, upper_bound=1)
    response = lp.MPSolutionResponse()
    pywraplp.Solver.SolveWithProto(request, response)
    if response.status != lp.MPSOLVER_OPTIMAL:
        return None
    ours = _normalised(response.variable_value[:-1])
    theirs = _normalised([abs(dual) for dual in response.dual_value[:-1]])
    if max(expected(theirs, row) for row in payoff) - min(expected(ours, c) for c in columns) > TOLERANCE:
        return None
    return ours, theirs


def _by_fractions(payoff: Matrix) -> Mixes:
    """The simplex method with Bland's rule, which always ends, on payoffs that are shifted to be positive.

    It maximises the sum of the column weights while no row earns over 1. The slacks' prices mix the rows.
    """
    rows, columns, shift = len(payoff), len(payoff[0]), 1 - Fraction(min(map(min, payoff)))
    table = [
        [*(Fraction(entry) + shift for entry in row), *map(Fraction, _pure(rows, index)), Fraction(1)]
        for index, row in enumerate(payoff)
    ]
    table.append([Fraction(-1)] * columns + [Fraction(0)] * (rows + 1))
    basis = list(range(columns, columns + rows))
    while (entering := next((index for index, cost in enumerate(table[-1]) if cost < 0), None)) is not None:
        *_, leaving = min(
            (table[r][-1] / table[r][entering], basis[r], r) for r in range(rows) if table[r][entering] > 0
        )
        pivot = [entry / table[leaving][entering] for entry in table[leaving]]
        table = [[entry - row[entering] * unit for entry, unit in zip(row, pivot, strict=True)] for row in table]
        table[leaving], basis[leaving] = pivot, entering
    weights = {variable: float(row[-1]) for variable, row in zip(basis, table, strict=False)}
    return _normalised(list(map(float, table[-1][columns:-1]))), _normalised(
        [weights.get(c, 0) for c in range(columns)]
    )


def expected(chances: Sequence[float], values: Sequence[float]) -> float:
    return sum(chance * value for chance, value in zip(chances, values, strict=True))
