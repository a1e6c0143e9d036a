"""Zero-sum matrix games, by the simplex method in whole numbers, which no near tie can lead astray."""

from collections.abc import Sequence
from functools import cmp_to_key

UNITS = 2**40  # Payoffs are rounded to such parts. From there on, nothing is rounded.

Matrix = Sequence[Sequence[float]]
Mixes = tuple[list[float], list[float]]


def _pure(count: int, chosen: int) -> list[float]:
    return [float(index == chosen) for index in range(count)]


def equilibrium(payoff: Matrix) -> Mixes:
    """Best mixed strategies for the row player, who wants a high payoff, and for the column player."""
    columns = list(zip(*payoff, strict=True))
    floors, ceilings = list(map(min, payoff)), list(map(max, columns))
    if max(floors) >= min(ceilings) - 1e-12:  # A saddle point needs no program.
        return _pure(len(floors), floors.index(max(floors))), _pure(len(ceilings), ceilings.index(min(ceilings)))
    return _by_simplex(payoff)


def _by_simplex(payoff: Matrix) -> Mixes:
    """On payoffs shifted to be positive, it maximises the sum of the columns' weights while no row earns over 1.

    The rows' prices mix the rows. Each entry of the table is a fraction over `divisor`. Bland's rule makes it end.
    """
    rows, columns, least = len(payoff), len(payoff[0]), min(map(min, payoff))
    table = [[*(round((entry - least + 1) * UNITS) for entry in row), 1] for row in payoff] + [[-1] * columns + [0]]
    across, down, divisor = list(range(columns)), list(range(columns, columns + rows)), 1  # The variables.
    while gaining := [column for column in range(columns) if table[-1][column] < 0]:
        entering = min(gaining, key=across.__getitem__)
        leaving = _tightest_row(table, entering, sorted(range(rows), key=down.__getitem__))
        divisor = _pivot(table, leaving, entering, divisor)
        across[entering], down[leaving] = down[leaving], across[entering]
    total, prices = table[-1][-1], dict(zip(across, table[-1], strict=False))
    weights = {variable: row[-1] for variable, row in zip(down, table, strict=False)}
    ours = [prices.get(columns + row, 0) / total for row in range(rows)]
    return ours, [weights.get(column, 0) / total for column in range(columns)]


def _tightest_row(table: list[list[int]], column: int, rows: list[int]) -> int:
    def compare(one: int, other: int) -> int:
        return table[one][-1] * table[other][column] - table[other][-1] * table[one][column]

    return min((row for row in rows if table[row][column] > 0), key=cmp_to_key(compare))


def _pivot(table: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Returns the new divisor. The old one goes into every product exactly."""
    kept, pivot = table[row], table[row][column]
    for index, old in enumerate(table):
        if index != row:
            table[index] = [
                (entry * pivot - old[column] * unit) // divisor for entry, unit in zip(old, kept, strict=True)
            ]
            table[index][column] = -old[column]
    kept[column] = divisor
    return pivot


def expected(chances: Sequence[float], values: Sequence[float]) -> float:
    return sum(chance * value for chance, value in zip(chances, values, strict=True))
