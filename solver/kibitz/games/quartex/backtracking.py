"""Counting fillings one by one, where the supply of tiles matters."""

import heapq
from collections import Counter
from itertools import count, permutations

import numpy as np

from kibitz.kernels.quartex import fillings as kernel
from kibitz.kernels.quartex.layout import unpack_face
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Cell, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import Graph, all_points, empty_cells, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOLS, Face

STEPS_A_SLICE = 500_000


def _search_order(graph: Graph, deadline: Deadline) -> dict[Point, list[Cell]]:
    """The open points, each with the cells that it finishes. The cell that is nearest to finished goes next."""
    known = known_symbols(graph)
    missing = {cell: set(points_on(graph, cell)).difference(known) for cell in empty_cells(graph)}
    arrival = count()
    waiting = sorted((len(points), next(arrival), cell) for cell, points in missing.items())
    order: dict[Point, list[Cell]] = {}
    while waiting:
        deadline.check()
        *_, nearest = heapq.heappop(waiting)
        for point in sorted(missing[nearest]):
            order[point] = []
            for cell in dict(empty_corners(graph, point)):
                missing[cell].remove(point)
                order[point] += [cell] * (not missing[cell])
                heapq.heappush(waiting, (len(missing[cell]), next(arrival), cell))
    return order


def _renamings(problem: FillProblem, spare: Counter[Face]) -> list[dict[str, str]]:
    """Those that leave the tiles as they are."""

    def keeps_tiles(names: dict[str, str]) -> bool:
        return all(spare[problem.kind_of("".join(map(names.__getitem__, kind)))] == spare[kind] for kind in spare)

    every = (dict(zip(problem.symbols, names, strict=True)) for names in permutations(problem.symbols))
    return list(filter(keeps_tiles, every))


def _supply(problem: FillProblem, spare: Counter[Face]) -> kernel.Supply:
    supply, kinds = kernel.Supply(), [problem.kind_of(unpack_face(face)) for face in range(256)]
    supply.kind[:], supply.spare[:] = list(map(kinds.index, kinds)), [spare[kind] for kind in kinds]
    renamings = _renamings(problem, spare)
    for used in range(1 << len(SYMBOLS)):
        shown = [symbol for symbol in problem.symbols if used & (1 << SYMBOLS.index(symbol))]
        unnoticed = [names for names in renamings if all(names[symbol] == symbol for symbol in shown)]
        for symbol in problem.symbols:
            alike = {names[symbol] for names in unnoticed}
            supply.alike[used, SYMBOLS.index(symbol)] = len(alike) * (symbol == min(alike))
    return supply


class Backtracker:
    """For a problem that has a filling. `found` only grows, and is the count once `finished`."""

    def __init__(self, problem: FillProblem, deadline: Deadline) -> None:
        graph, known, order = problem.graph, known_symbols(problem.graph), _search_order(problem.graph, deadline)
        number = {point: index for index, point in enumerate(all_points(graph))}
        self._symbols = np.array([SYMBOLS.index(known.get(point, SYMBOLS[0])) for point in number], np.int64)
        self._levels = kernel.Level.array(len(order))
        for level, (point, cells) in zip(self._levels, deadline.watching(order.items()), strict=True):
            level.point, level.symbol, level.cell_count = number[point], kernel.UNTRIED, len(cells)
            for packed, cell in zip(level.cells, cells, strict=False):
                points = points_on(graph, cell)
                packed.points[:] = [number[other] for other in points]
                packed.factor = sum(1 << (2 * corner) for corner, other in enumerate(points) if other == point)
        self._levels.memory["used"] = sum(1 << SYMBOLS.index(symbol) for symbol in set(known.values()))
        shown = ("".join(known.get(point, "") for point in points_on(graph, cell)) for cell in problem.open_cells)
        spare = problem.supply - Counter(problem.kind_of(face) for face in shown if len(face) == 4)
        self._supply = _supply(problem, spare)
        self.found, self._depth = (0, 0) if order else (1, kernel.FINISHED)

    @property
    def finished(self) -> bool:
        return self._depth == kernel.FINISHED

    def run(self, deadline: Deadline) -> None:
        while not self.finished and not deadline.expired:
            found, self._depth = kernel.count_fillings(
                self._supply, self._levels, self._symbols, self._depth, STEPS_A_SLICE
            )
            self.found += found
