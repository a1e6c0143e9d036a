"""An exact search for fillings. It finds one, or a second, or proves that there is none."""

import math
import random
from collections.abc import Mapping

import numpy as np

from kibitz.kernels.quartex.exact_fill import FINISHED, Levels, Progress, find_fillings, start_search
from kibitz.kernels.quartex.narrowing import MOST_TILES, NONE, WAYS, Cell, Grid, Point, Supply
from kibitz_models.deadline import Deadline
from kibitz_models.quartex import board
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.fill.problem import Fillings, FillProblem
from kibitz_models.quartex.graph import all_points, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOLS, Face, faces_of, tile_of

MOST_CELLS = 512  # Each level of the search has its own copy of them all.
CELL_STEPS_A_SLICE = 30_000  # About 2 ms.
STEPS_A_DIVE = 2000
NEAR_THE_TOP = 8  # Levels.
ALL = 2**63 - 1
_HAS_SYMBOL = ((np.arange(16)[:, None] >> np.arange(len(SYMBOLS))) & 1).astype(np.uint64)  # By a set, and a symbol.


def _supply(problem: FillProblem) -> Supply:
    supply, bits = Supply(first_waiting=NONE, shares_bits=len(problem.supply) > MOST_TILES), dict[Face, int]()
    points = points_on(problem.graph, problem.open_cells[0])  # On a thin torus, two corners lie at one point.
    showing = [[[0] * WAYS for _ in SYMBOLS] for _ in points]
    shares_bits, kinds, spare = supply.shares_bits, supply.kind, supply.spare
    faces = [0] * MOST_TILES
    for number, (kind, copies) in enumerate(problem.supply.items()):
        bit = bits.setdefault(tile_of(kind) if shares_bits else kind, len(bits))
        spare[bit] += copies
        for way, face in enumerate(faces_of(kind)):
            if problem.kind_of(face) == kind and len(set(zip(points, face, strict=True))) == len(set(points)):
                kinds[way, bit] = number
                faces[bit] += 1
                for corner, symbol in enumerate(face):
                    showing[corner][SYMBOLS.index(symbol)][way] |= 1 << bit
    supply.with_spare, supply.first_holder[:] = -1 if len(bits) == MOST_TILES else (1 << len(bits)) - 1, NONE
    supply.need[:] = spare / np.maximum(faces, 1)
    supply.copies[: len(problem.supply)] = list(problem.supply.values())
    supply.showing[:] = (_HAS_SYMBOL @ np.array(showing, np.uint64)).view(np.int64)
    return supply


class Prover:
    """For a problem with 1 to MOST_CELLS empty cells."""

    def __init__(self, problem: FillProblem) -> None:
        graph, cells = problem.graph, problem.open_cells
        corners_at = {point: corners for point in all_points(graph) if (corners := empty_corners(graph, point))}
        numbers = {node: number for nodes in (cells, corners_at) for number, node in enumerate(nodes)}
        self._points = list(corners_at)
        self._corners = {cell: [numbers[point] for point in points_on(graph, cell)] for cell in cells}
        self._grid = grid = Grid(Cell.array(len(cells)), Point.array(len(corners_at)), _supply(problem))
        grid.cells.memory["points"], grid.cells.memory["tile"] = list(self._corners.values()), NONE
        grid.points.memory["cell_count"], grid.points.memory["weight"] = list(map(len, corners_at.values())), 1
        grid.points.memory["cells"] = [([numbers[cell] for cell, _ in at] * 4)[:4] for at in corners_at.values()]
        shapes = (len(cells), WAYS), (len(cells),), (len(corners_at),), (2,)
        self._levels = Levels(*(np.empty((len(corners_at) + 1, *shape), np.int64) for shape in shapes))
        self._first = np.zeros(len(corners_at), np.int64)
        self._given = known_symbols(graph)
        self.restart(self._given)

    def restart(self, symbols: Mapping[board.Point, str]) -> None:
        """Only these are allowed at these points, in place of what the problem gives."""
        sets = [sum(1 << SYMBOLS.index(symbol) for symbol in symbols.get(point, SYMBOLS)) for point in self._points]
        self._progress = Progress(shallowest=ALL)
        start_search(self._grid, self._levels, np.array(sets, np.int64))

    def search(self, deadline: Deadline, most: int = ALL, slices: float = math.inf) -> Fillings:
        """Goes on until it has found `most` fillings in all."""
        progress, steps = self._progress, CELL_STEPS_A_SLICE // len(self._corners)
        progress.most = most
        while progress.depth != FINISHED and progress.found < most and slices > 0 and not deadline.expired:
            find_fillings(self._grid, self._levels, progress, self._first, steps)
            slices -= 1
        return Fillings(self._first_filling() if progress.found else None, progress.found, progress.depth == FINISHED)

    @property
    def is_on_course(self) -> bool:
        """Where fillings are many, a search that finds none stays lost in its depths."""
        return self._progress.shallowest <= NEAR_THE_TOP

    def dive(self, deadline: Deadline, slices: int, chooser: random.Random) -> list[Placement] | None:
        """Short searches from the top, each with luck of its own. What `search` had done is lost."""
        for _ in range(slices * CELL_STEPS_A_SLICE // (STEPS_A_DIVE * len(self._corners))):
            if deadline.expired:
                break
            self.restart(self._given)
            progress = Progress(is_dive=True, most=1, choice_state=chooser.getrandbits(63))
            find_fillings(self._grid, self._levels, progress, self._first, STEPS_A_DIVE)
            if progress.found:
                return self._first_filling()
        return None

    def _first_filling(self) -> list[Placement]:
        symbols = [SYMBOLS[symbol] for symbol in self._first.tolist()]
        return [Placement("".join([symbols[point] for point in at]), cell) for cell, at in self._corners.items()]
