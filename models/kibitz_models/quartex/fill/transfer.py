"""Counting fillings by a transfer matrix, where no tile can run out.

Cells are taken in one sweep. An array holds, for each way to write symbols at the points between the cells that were
taken and the rest, the number of boards so far. Each cell is a sparse transfer matrix on that array.
"""

from collections import Counter
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Cell, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import known_symbols, points_on

MOST_BYTES = 1 << 27  # For one array.
MOST_AXES = 28  # NumPy allows 32, and a cell adds up to four.
WORD_BITS = 63


class _Step(NamedTuple):
    cell: Cell
    border: list[Point]  # After the cell is taken.


def _sweep(problem: FillProblem, cells: list[Cell]) -> list[_Step]:
    known = known_symbols(problem.graph)
    to_come = Counter(point for cell in cells for point in points_on(problem.graph, cell) if point not in known)
    steps, border = [], list[Point]()
    for cell in cells:
        points = points_on(problem.graph, cell)
        to_come.subtract(points)
        border = [point for point in dict.fromkeys([*border, *points]) if to_come[point] > 0]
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


def transfer_count(problem: FillProblem, deadline: Deadline) -> int | None:
    """None if the supply could bind, or the shape is too wide."""
    if min(problem.supply.values()) < len(problem.open_cells):
        return None
    by_rows, by_columns = (sorted(problem.open_cells, key=lambda cell: cell[::way]) for way in (-1, 1))
    steps = min(_sweep(problem, by_rows), _sweep(problem, by_columns), key=_widest)
    if not _fits_in_memory(problem, steps):
        return None
    symbols, known = problem.symbols, known_symbols(problem.graph)
    is_tile = [problem.kind_of("".join(face)) in problem.supply for face in product(symbols, repeat=4)]
    tiles = np.array(is_tile, np.int64).reshape([len(symbols)] * 4)
    boards: NDArray[Any] = np.ones((), np.int64)
    border: list[Point] = []
    for cell, after in steps:
        deadline.check()
        if boards.dtype != object and int(boards.max()) * tiles.size >= 1 << WORD_BITS:
            boards = boards.astype(object)
        points = points_on(problem.graph, cell)
        matrix = tiles[tuple(symbols.index(known[point]) if point in known else slice(None) for point in points)]
        corners = [point for point in points if point not in known]
        axis = list(dict.fromkeys([*border, *corners])).index
        summed = np.einsum(boards, [*map(axis, border)], matrix, [*map(axis, corners)], [*map(axis, after)])
        boards, border = np.asarray(summed, boards.dtype), after
    return int(boards)
