"""Counting fillings by a transfer matrix, where no tile can run out.

Cells are taken in one sweep. An array holds, for each way to write symbols at the points between the cells that were
taken and the rest, the number of boards so far. Each cell is a sparse transfer matrix on that array.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Cell, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import known_symbols, points_on

MOST_BYTES = 1 << 27  # For one array.
MOST_AXES = 32  # With one symbol, an array of any width is small, but NumPy has a limit.
WORD_BITS = 63
Counts = NDArray[Any]


class _Step(NamedTuple):
    cell: Cell
    border: list[Point]  # After the cell is taken, with its own points first.


def _sweep(problem: FillProblem, cells: list[Cell], deadline: Deadline) -> list[_Step]:
    known = known_symbols(problem.graph)
    to_come = Counter(point for cell in cells for point in points_on(problem.graph, cell) if point not in known)
    steps, border = [], list[Point]()
    for cell in deadline.watching(cells):
        points = points_on(problem.graph, cell)
        to_come.subtract(points)
        border = [point for point in dict.fromkeys([*points, *border]) if to_come[point] > 0]
        steps.append(_Step(cell, border))
    return steps


def _widest(steps: list[_Step]) -> int:
    return max(len(step.border) for step in steps)


def _fits_in_memory(problem: FillProblem, steps: list[_Step]) -> bool:
    known, symbols = known_symbols(problem.graph), len(problem.symbols)
    points = {point for step in steps for point in points_on(problem.graph, step.cell)}.difference(known)
    bits = (symbols ** len(points)).bit_length()
    entry_bytes = 8 if bits <= WORD_BITS else 40 + bits // 8  # Past a machine word, each entry is a Python integer.
    return _widest(steps) <= MOST_AXES and symbols ** _widest(steps) * entry_bytes <= MOST_BYTES


def _ways(problem: FillProblem, cell: Cell, known: dict[Point, str]) -> Iterator[dict[Point, int]]:
    """For each face that fits the cell, the number of the symbol at each point that is not known."""
    points = points_on(problem.graph, cell)
    for face in problem.faces:
        shown = dict(zip(points, face, strict=True))  # On a thin torus, two corners lie at one point.
        if all(known.get(point, shown[point]) == symbol for point, symbol in zip(points, face, strict=True)):
            yield {point: problem.symbols.index(symbol) for point, symbol in shown.items() if point not in known}


def _taken(boards: Counts, before: list[Point], after: list[Point], ways: list[dict[Point, int]], side: int) -> Counts:
    """The cell's points go on the first axes, so that each way adds one run of memory to another."""
    old, new = ([point for point in border if point in ways[0]] for border in (before, after))
    runs = np.moveaxis(boards, list(map(before.index, old)), range(len(old))).copy()
    summed = np.zeros([side] * len(after), boards.dtype)
    for way in ways:
        target, source = (tuple(way[point] for point in points) for points in (new, old))
        summed[target] += runs[source]
    return summed


def transfer_count(problem: FillProblem, deadline: Deadline) -> int | None:
    """None if the supply could bind, or the shape is too wide."""
    if min(problem.supply.values()) < len(problem.open_cells):
        return None
    by_rows, by_columns = (sorted(problem.open_cells, key=lambda cell: cell[::way]) for way in (-1, 1))
    steps = min(_sweep(problem, by_rows, deadline), _sweep(problem, by_columns, deadline), key=_widest)
    if not _fits_in_memory(problem, steps):
        return None
    known = known_symbols(problem.graph)
    boards: Counts = np.ones((), np.int64)
    border: list[Point] = []
    for cell, after in steps:
        deadline.check()
        if not (ways := list(_ways(problem, cell, known))):
            return 0
        if boards.dtype != object and int(boards.max()) * len(ways) >= 1 << WORD_BITS:
            boards = boards.astype(object)
        boards, border = _taken(boards, border, after, ways, len(problem.symbols)), after
    return int(boards)
