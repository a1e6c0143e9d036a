"""Counts the fillings of a shape, by backtracking over the symbols at its points.

A level gives one point its symbol, and takes a tile for each cell whose last point that is. Of symbols that a renaming
makes alike, only the first is tried, and it counts for them all. A face holds two bits a corner.
"""

from typing import Annotated

from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.layout import FACE_MASK
from kibitz.kernels.structs import Array, Ints, Struct

SYMBOL_COUNT = 4
UNTRIED = FINISHED = -1


class Cell(Struct):
    points: Annotated[Ints, 4]
    factor: int  # It has a 1 in each corner that lies at the level's point.
    others: int  # The face without those corners.


class Level(Struct):
    point: int
    symbol: int
    cell_count: int
    used: int  # The symbols shown before this level, as a mask.
    weight: int  # The boards that the choices before this level stand for.
    cells: Annotated[Array[Cell], 4]


class Supply(Struct):
    kind: Annotated[Ints, 256]  # By face.
    spare: Annotated[Ints, 256]  # By kind: copies left.
    alike: Annotated[Ints, 1 << SYMBOL_COUNT, SYMBOL_COUNT]  # By `used` and symbol: how many it counts for, or 0.


@inlined
def _enter(level: Level, symbols: Ints, used: int, weight: int) -> None:
    level.symbol, level.used, level.weight = UNTRIED, used, weight
    symbols[level.point] = 0
    for index in range(level.cell_count):
        cell, face = level.cells[index], 0
        for corner in range(4):
            face |= symbols[cell.points[corner]] << (2 * corner)
        cell.others = face


@inlined
def _kind_on(cell: Cell, supply: Supply, symbol: int) -> int:
    """The masks change nothing, but spare the compiler its test for a negative index."""
    return int(supply.kind[(cell.others + symbol * cell.factor) & FACE_MASK] & FACE_MASK)


@inlined
def _change_supply(supply: Supply, level: Level, symbol: int, by: int) -> bool:
    """For the tiles of the level's cells. Returns whether there were enough."""
    enough = True
    for index in range(level.cell_count):
        kind = _kind_on(level.cells[index], supply, symbol)
        supply.spare[kind] += by
        enough &= supply.spare[kind] >= 0
    return enough


@inlined
def _endings(supply: Supply, last: Level) -> int:
    """The boards that the last level finishes. Nearly all the time goes here, and mostly there is one cell."""
    endings = 0
    for symbol in range(SYMBOL_COUNT):
        if last.cell_count == 1:
            fits = supply.spare[_kind_on(last.cells[0], supply, symbol)] > 0
        else:
            fits = _change_supply(supply, last, symbol, -1)
            _change_supply(supply, last, symbol, 1)
        endings += fits * supply.alike[last.used, symbol]
    return int(endings * last.weight)


@kernel
def count_fillings(supply: Supply, levels: Array[Level], symbols: Ints, depth: int, steps: int) -> tuple[int, int]:
    """Goes on from `depth` for so many steps. Returns the boards found, and the depth to go on from or FINISHED."""
    found = 0
    if depth == 0 and levels[0].symbol == UNTRIED:
        _enter(levels[0], symbols, levels[0].used, 1)
    if len(levels) == 1:
        return _endings(supply, levels[0]), FINISHED
    for _ in range(steps):
        level, deeper = levels[depth], False
        if level.symbol != UNTRIED:
            _change_supply(supply, level, level.symbol, 1)
        for symbol in range(level.symbol + 1, SYMBOL_COUNT):
            weight = level.weight * supply.alike[level.used, symbol]
            if weight == 0:
                continue
            if _change_supply(supply, level, symbol, -1):
                level.symbol = symbols[level.point] = symbol
                _enter(levels[depth + 1], symbols, level.used | (1 << symbol), weight)
                deeper = depth + 2 < len(levels)
                if deeper:
                    break
                found += _endings(supply, levels[depth + 1])
            _change_supply(supply, level, symbol, 1)
        depth += 1 if deeper else -1
        if depth == FINISHED:
            break
    return found, depth
