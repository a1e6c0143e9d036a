"""Local search for a filling, on the whole shape or on one repeat of a symmetric torus."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np

from kibitz.kernels.quartex.anneal import CERTAIN, NO_CELL, Walk, anneal
from kibitz.kernels.quartex.anneal import Point as PackedPoint
from kibitz.kernels.structs import Array
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Placement, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import known_symbols, points_on
from kibitz_models.quartex.tiles import Face

STEPS_A_SLICE = 100_000
TEMPERATURES = (0.2, 0.18, 0.17, 0.16)  # Gone through again and again, a slice each.
TORUS_TEMPERATURES = (0.3, 0.26, 0.23)  # With no border to take up a misfit, a cooler board stays stuck.


@dataclass(frozen=True)
class Repeat:
    """The board repeats every `width` by `height` cells, with each symbol moved on by one."""

    width: int
    height: int
    times: int = 1

    def source(self, node: Any) -> tuple[Any, int]:
        """The cell or point in the first repeat that this one follows, and how far its symbols have moved on."""
        x, y = node
        across, down = int((x + 0.5) // self.width), int((y + 0.5) // self.height)
        return (x - across * self.width, y - down * self.height), across + down


def _moved_on(face: Face, symbols: str, by: int) -> Face:
    return "".join(symbols[(symbols.index(symbol) + by) % len(symbols)] for symbol in face)


def repeats_of(problem: FillProblem) -> list[Repeat]:
    """A whole torus, with tiles that stay the same set when symbols are cycled, may have such a filling."""
    shape, symbols = problem.shape, problem.symbols
    times = len(symbols)
    if not problem.torus or problem.marks or len(problem.open_cells) != shape.width * shape.height or times < 2:
        return []
    for kind, copies in problem.supply.items():
        others = [problem.kind_of(_moved_on(kind, symbols, by)) for by in range(1, times)]
        if kind in others or any(problem.supply[other] != copies for other in others):
            return []
    across = [Repeat(shape.width // times, shape.height, times)] if shape.width % times == 0 else []
    return across or ([Repeat(shape.width, shape.height // times, times)] if shape.height % times == 0 else [])


class Annealer:
    def __init__(self, problem: FillProblem, seed: int, deadline: Deadline, repeat: Repeat | None = None) -> None:
        self._problem, self._symbols = problem, problem.symbols
        self._repeat = repeat = repeat or Repeat(problem.shape.width + 1, problem.shape.height + 1)
        self._cells = [(x, y) for x, y in problem.open_cells if x < repeat.width and y < repeat.height]
        chooser, count = random.Random(seed), len(self._symbols)
        known = known_symbols(problem.graph)
        start = {point: self._symbols.index(symbol) for point, symbol in known.items()}
        touches: dict[Point, list[tuple[int, int]]] = {}
        self._faces = np.zeros(len(self._cells), np.int64)
        for index, cell in enumerate(deadline.watching(self._cells)):
            for corner, (point, moved) in enumerate(map(repeat.source, points_on(problem.graph, cell))):
                symbol = (start.setdefault(point, chooser.randrange(count)) + moved) % count
                self._faces[index] |= symbol << (2 * corner)
                if point not in known:
                    touches.setdefault(point, []).append((index, corner))
        padded = [([*at, *[(NO_CELL, 0)] * (4 - len(at))],) for at in touches.values()]
        self._points = Array(PackedPoint, np.array(padded, PackedPoint.dtype))
        self._walk = self._new_walk(chooser.getrandbits(63))
        self._temperatures = cycle(TORUS_TEMPERATURES if problem.torus else TEMPERATURES)

    def _face(self, packed: int) -> Face:
        return "".join(self._symbols[((packed >> (2 * corner)) & 3) % len(self._symbols)] for corner in range(4))

    def _new_walk(self, seed: int) -> Walk:
        """In a repeat, a tile stands for itself and for its images in the other repeats."""
        problem, walk = self._problem, Walk()
        images = range(self._repeat.times)
        kinds = [min(problem.kind_of(_moved_on(self._face(f), self._symbols, by)) for by in images) for f in range(256)]
        used = Counter(kinds[face] for face in self._faces)
        walk.choice_state = seed
        walk.symbols = len(self._symbols)
        walk.kind[:] = list(map(kinds.index, kinds))
        walk.spare[:] = [problem.supply[kind] - used[kind] for kind in kinds]
        walk.excess = walk.least_excess = (used - problem.supply).total()
        return walk

    @property
    def fewest_short(self) -> int:
        """In the best board so far, the cells with no tile of their own."""
        return self._walk.least_excess * self._repeat.times

    def run(self, slices: int, deadline: Deadline) -> list[Placement] | None:
        for _ in range(slices if len(self._points) and len(self._symbols) > 1 else 0):
            if self.fewest_short == 0 or deadline.expired:
                break
            temperature = next(self._temperatures)
            self._walk.accept[:] = [CERTAIN * math.exp(-rise / temperature) for rise in range(5)]
            anneal(self._walk, self._faces, self._points, STEPS_A_SLICE)
        if self.fewest_short:
            return None
        faces = dict(zip(self._cells, map(self._face, self._faces.tolist()), strict=True))
        sources = ((cell, *self._repeat.source(cell)) for cell in self._problem.open_cells)
        return [Placement(_moved_on(faces[first], self._symbols, moved), cell) for cell, first, moved in sources]
