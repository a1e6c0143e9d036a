"""Finds the fillings of a shape one by one, or proves that there are no more.

Each level of the search supposes one symbol at one point. When that has been gone through, the symbol is struck out
at the level above. A dive is the same search with chance in it, for where fillings are many and one is wanted.
"""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, lowest_bit, without_lowest
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.narrowing import NONE, WAYS, Choices, Grid, Point, keep_symbols, narrow
from kibitz.kernels.randomness import Streams, fraction
from kibitz.kernels.structs import Ints

FINISHED = EVERYTHING = -1
POINT_NOISE, SYMBOL_NOISE = 0.1, 0.3  # In a dive.


class Levels(NamedTuple):
    """`Choices` for each level, and the point and the symbol that it supposes."""

    faces: Annotated[Ints, "levels", "cells", WAYS]
    tiles: Annotated[Ints, "levels", "cells"]
    symbols: Annotated[Ints, "levels", "points"]
    supposed: Annotated[Ints, "levels", 2]


class Progress(Streams):
    is_dive: int
    depth: int
    shallowest: int  # The least depth that it has come back to.
    is_fresh: int  # Nothing has been narrowed since a symbol was supposed.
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
def _tightest_point(grid: Grid, choices: Choices, progress: Progress) -> int:
    """It has few symbols left, and many cells with few tiles. NONE if every point has its symbol."""
    chosen, most = NONE, 0.0
    for index in range(len(grid.cells)):
        grid.cells[index].pressure = 1 / math.sqrt(count_bits(choices.tiles[index]))
    for index in range(len(grid.points)):
        if without_lowest(choices.symbols[index]):
            point, pressure = grid.points[index], 0.0
            for place in range(point.cell_count):
                pressure += grid.cells[point.cells[place]].pressure
            pressure *= point.weight * point.cell_count**2 / count_bits(choices.symbols[index])
            if progress.is_dive:
                pressure *= 1 + POINT_NOISE * fraction(progress)
            if pressure > most:
                chosen, most = index, pressure
    return chosen


@inlined
def _learn(point: Point, has_failed: bool) -> None:
    point.tries, point.failures = point.tries + 1, point.failures + has_failed
    point.weight = math.sqrt((2 * point.failures + 1) / (point.tries + 1))


@inlined
def _need_met(grid: Grid, choices: Choices, index: int, point: int, symbol: int) -> float:
    """By the faces that the cell has left with that symbol at the point."""
    met, corner = 0.0, 0
    while grid.cells[index].points[corner] != point:
        corner += 1
    for way in range(WAYS):
        tiles = choices.faces[index, way] & grid.supply.showing[corner, 1 << symbol, way]
        while tiles:
            met, tiles = met + grid.supply.need[lowest_bit(tiles)], without_lowest(tiles)
    return met


@inner
def _likeliest_symbol(grid: Grid, choices: Choices, point: int, progress: Progress) -> int:
    """It favours tiles with few faces, which would be hard to lay last."""
    chosen, most, symbols = NONE, 0.0, choices.symbols[point]
    while symbols:
        symbol, symbols = lowest_bit(symbols), without_lowest(symbols)
        promise = 1 + SYMBOL_NOISE * fraction(progress)
        for place in range(grid.points[point].cell_count):
            promise *= _need_met(grid, choices, grid.points[point].cells[place], point, symbol)
        if chosen == NONE or promise > most:
            chosen, most = symbol, promise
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
        agrees = narrow(grid, choices)
        if progress.is_fresh:
            _learn(grid.points[levels.supposed[depth - 1, 0]], not agrees)
        progress.is_fresh = 0
        if agrees:
            point = _tightest_point(grid, choices, progress)
            if point != NONE:
                symbol = lowest_bit(choices.symbols[point])
                if progress.is_dive:
                    symbol = _likeliest_symbol(grid, choices, point, progress)
                levels.supposed[depth, 0], levels.supposed[depth, 1] = point, symbol
                progress.depth, deeper = depth + 1, _choices_at(levels, depth + 1)
                progress.is_fresh = 1
                _copy(choices, deeper)
                keep_symbols(grid, deeper, point, 1 << symbol)
                continue
            for index in range(0 if progress.found else len(first)):
                first[index] = lowest_bit(choices.symbols[index])
            progress.found += 1
        progress.depth -= 1
        progress.shallowest = min(progress.shallowest, progress.depth)
        if depth:
            above, point = _choices_at(levels, depth - 1), levels.supposed[depth - 1, 0]
            keep_symbols(grid, above, point, above.symbols[point] ^ (1 << levels.supposed[depth - 1, 1]))
