"""Finds the fillings of a shape one by one, or proves that there are no more.

Each level of the search supposes one symbol at one point. When that has been gone through, the symbol is struck out
at the level above.
"""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, lowest_bit, without_lowest
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.narrowing import NONE, WAYS, Choices, Grid, face_count, keep_symbols, narrow
from kibitz.kernels.structs import Ints, Struct

FINISHED = EVERYTHING = -1


class Levels(NamedTuple):
    """`Choices` for each level, and the point of which it supposes the lowest symbol."""

    faces: Annotated[Ints, "levels", "cells", WAYS]
    tiles: Annotated[Ints, "levels", "cells"]
    symbols: Annotated[Ints, "levels", "points"]
    supposed: Annotated[Ints, "levels"]


class Progress(Struct):
    depth: int
    found: int
    most: int  # It pauses when so many are found.


@inlined
def _choices_at(levels: Levels, depth: int) -> Choices:
    return Choices(levels.faces[depth], levels.tiles[depth], levels.symbols[depth])


@inlined
def _copy(source: Choices, target: Choices) -> None:
    for cell in range(len(source.tiles)):
        target.tiles[cell] = source.tiles[cell]
        for way in range(WAYS):
            target.faces[cell, way] = source.faces[cell, way]
    for point in range(len(source.symbols)):
        target.symbols[point] = source.symbols[point]


@inner
def _tightest_point(grid: Grid, choices: Choices) -> int:
    """It has few symbols left, and many cells with few faces. NONE if every point has its symbol."""
    chosen, most = NONE, 0.0
    for index in range(len(grid.points)):
        if without_lowest(choices.symbols[index]):
            point, pressure = grid.points[index], 0.0
            for place in range(point.cell_count):
                pressure += 1 / math.sqrt(face_count(choices.faces[point.cells[place]]))
            pressure *= point.cell_count**2 / count_bits(choices.symbols[index])
            if pressure > most:
                chosen, most = index, pressure
    return chosen


@kernel
def start_search(grid: Grid, levels: Levels, symbols: Annotated[Ints, "points"]) -> None:
    """From these sets of symbols."""
    choices = _choices_at(levels, 0)
    for point in range(len(symbols)):
        keep_symbols(grid, choices, point, symbols[point])
    for cell in range(len(grid.cells)):
        choices.tiles[cell] = EVERYTHING
        for way in range(WAYS):
            choices.faces[cell, way] = EVERYTHING


@kernel
def find_fillings(grid: Grid, levels: Levels, progress: Progress, first: Annotated[Ints, "points"], steps: int) -> None:
    """Goes on for so many steps. `first` gets the symbols of the first filling."""
    for _ in range(steps):
        if progress.depth == FINISHED or progress.found == progress.most:
            return
        depth, choices = progress.depth, _choices_at(levels, progress.depth)
        if narrow(grid, choices):
            point = levels.supposed[depth] = _tightest_point(grid, choices)
            if point != NONE:
                progress.depth, deeper = depth + 1, _choices_at(levels, depth + 1)
                _copy(choices, deeper)
                keep_symbols(grid, deeper, point, 1 << lowest_bit(choices.symbols[point]))
                continue
            for index in range(0 if progress.found else len(first)):
                first[index] = lowest_bit(choices.symbols[index])
            progress.found += 1
        progress.depth -= 1
        if depth:
            above, point = _choices_at(levels, depth - 1), levels.supposed[depth - 1]
            keep_symbols(grid, above, point, without_lowest(above.symbols[point]))
