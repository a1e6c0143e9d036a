"""What is still possible in a filling, narrowed both ways between cells, points and the counts of tiles.

A set of faces is eight words. Each tile has one bit in all of them, and each of its faces lies in another word, so the
words' union is the set of tiles. Where there are over 64 kinds of tile, mirror images and turns share a bit.
"""

from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Array, Doubles, Ints, Struct

WAYS, MOST_TILES, MOST_KINDS = 8, 64, 256
NONE = -1
Faces = Annotated[Ints, WAYS]
ByTile = Annotated[Ints, MOST_TILES]


class Cell(Struct):
    points: Annotated[Ints, 4]
    tile: int  # In a way to give every cell a tile of its own, which is mended as faces go. It may be NONE.
    next_holder: int  # Of the same `tile`.
    is_waiting: int
    next_waiting: int
    pressure: float  # The fewer tiles it could take, the higher.


class Point(Struct):
    cell_count: int
    cells: Annotated[Ints, 4]
    # Of the symbols that were supposed here: how many, how many failed at once, and a weight from that share.
    tries: int
    failures: int
    weight: float


class Supply(Struct):
    showing: Annotated[Ints, 4, 16, WAYS]  # By a corner and a set of symbols: the faces with one of them there.
    spare: ByTile  # The copies that are no cell's `tile`.
    with_spare: int
    first_holder: ByTile
    need: Annotated[Doubles, MOST_TILES]  # A tile's copies for each of its faces.
    first_waiting: int  # Of the cells whose points or tiles have changed.
    exchanges: ByTile  # What the cells that have this tile could take in its place.
    circles: ByTile  # The tiles that exchanges lead to from this one, and back again.
    # While a chain of exchanges is sought: the cells that were met, and the tiles that each was the first to offer.
    seekers: Annotated[Ints, MOST_TILES + 1]
    offers: Annotated[Ints, MOST_TILES + 1]
    # If kinds share bits, each face's kind, and two counts by kind.
    shares_bits: int
    kind: Annotated[Ints, WAYS, MOST_TILES]
    copies: Annotated[Ints, MOST_KINDS]
    used: Annotated[Ints, MOST_KINDS]


class Grid(NamedTuple):
    cells: Annotated[Array[Cell], "cells"]
    points: Annotated[Array[Point], "points"]
    supply: Supply


class Choices(NamedTuple):
    """For each cell its faces and their tiles, and for each point its symbols."""

    faces: Annotated[Ints, "cells", WAYS]
    tiles: Annotated[Ints, "cells"]
    symbols: Annotated[Ints, "points"]


@inlined
def wake(grid: Grid, index: int) -> None:
    cell = grid.cells[index]
    if not cell.is_waiting:
        cell.is_waiting, cell.next_waiting, grid.supply.first_waiting = 1, grid.supply.first_waiting, index


@inlined
def keep_symbols(grid: Grid, choices: Choices, index: int, symbols: int) -> None:
    choices.symbols[index] = symbols
    for place in range(grid.points[index].cell_count):
        wake(grid, grid.points[index].cells[place])


@inlined
def _shown(faces: Faces, showing: Annotated[Ints, 4, 16, WAYS], corner: int) -> int:
    symbols = 0
    for symbol in range(4):
        shared = 0
        for way in range(WAYS):
            shared |= faces[way] & showing[corner, 1 << symbol, way]
        symbols |= (shared != 0) << symbol
    return symbols


@inlined
def _agree_with_points(grid: Grid, choices: Choices, index: int) -> bool:
    points, faces, showing, tiles = grid.cells[index].points, choices.faces[index], grid.supply.showing, 0
    top_left, top_right = showing[0, choices.symbols[points[0]]], showing[1, choices.symbols[points[1]]]
    bottom_right, bottom_left = showing[2, choices.symbols[points[2]]], showing[3, choices.symbols[points[3]]]
    allowed = choices.tiles[index]
    for way in range(WAYS):
        faces[way] &= allowed & top_left[way] & top_right[way] & bottom_right[way] & bottom_left[way]
        tiles |= faces[way]
    choices.tiles[index] = tiles
    for corner in range(4 if tiles else 0):
        before = choices.symbols[points[corner]]
        after = before & _shown(faces, showing, corner) if without_lowest(before) else before
        if after != before:
            keep_symbols(grid, choices, points[corner], after)
    return tiles != 0


@inner
def _agree_everywhere(grid: Grid, choices: Choices) -> bool:
    """No cell is left waiting, even after a dead end."""
    agrees = True
    while grid.supply.first_waiting != NONE:
        index = grid.supply.first_waiting
        cell = grid.cells[index]
        grid.supply.first_waiting = cell.next_waiting
        agrees = agrees and _agree_with_points(grid, choices, index)
        cell.is_waiting = 0
    return agrees


@inlined
def _take_tile(grid: Grid, index: int, tile: int) -> None:
    cell = grid.cells[index]
    cell.tile, cell.next_holder, grid.supply.first_holder[tile] = tile, grid.supply.first_holder[tile], index


@inlined
def _drop_tile(grid: Grid, index: int) -> None:
    cell = grid.cells[index]
    holder = grid.supply.first_holder[cell.tile]
    if holder == index:
        grid.supply.first_holder[cell.tile] = cell.next_holder
    else:
        while grid.cells[holder].next_holder != index:
            holder = grid.cells[holder].next_holder
        grid.cells[holder].next_holder = cell.next_holder
    cell.tile = NONE


@inlined
def _find_tile(grid: Grid, choices: Choices, start: int) -> bool:
    """For a cell with none: by a chain of cells that each take the next one's tile, up to a spare copy."""
    supply, count = grid.supply, 1
    supply.seekers[0] = start
    supply.offers[0] = seen = waiting = choices.tiles[start]
    while not seen & supply.with_spare:
        if not waiting:
            return False
        holder, waiting = supply.first_holder[lowest_bit(waiting)], without_lowest(waiting)
        while holder != NONE:
            further = choices.tiles[holder] & ~seen
            supply.seekers[count], supply.offers[count] = holder, further
            seen, waiting, count = seen | further, waiting | further, count + (further != 0)
            holder = grid.cells[holder].next_holder
    tile = lowest_bit(seen & supply.with_spare)
    supply.spare[tile] -= 1
    supply.with_spare ^= (supply.spare[tile] == 0) << tile
    for place in range(count - 1, 0, -1):
        if has_bit(supply.offers[place], tile):
            given_up = grid.cells[supply.seekers[place]].tile
            _drop_tile(grid, supply.seekers[place])
            _take_tile(grid, supply.seekers[place], tile)
            tile = given_up
    _take_tile(grid, start, tile)
    return True


@inlined
def _give_every_cell_a_tile(grid: Grid, choices: Choices) -> bool:
    for index in range(len(grid.cells)):
        tile = grid.cells[index].tile
        if tile != NONE and not has_bit(choices.tiles[index], tile):
            grid.supply.spare[tile] += 1
            grid.supply.with_spare |= 1 << tile
            _drop_tile(grid, index)
    for index in range(len(grid.cells)):
        if grid.cells[index].tile == NONE and not _find_tile(grid, choices, index):
            return False
    return True


@inlined
def _leading_from(exchanges: ByTile, first: int, among: int) -> int:
    reached = newest = 1 << first
    while newest:
        further = exchanges[lowest_bit(newest)] & among & ~reached
        reached, newest = reached | further, without_lowest(newest) | further
    return reached


@inlined
def _leading_to(exchanges: ByTile, reached: int, among: int) -> int:
    before = 0
    while reached != before:
        before, others = reached, among & ~reached
        while others:
            tile, others = lowest_bit(others), without_lowest(others)
            reached |= ((exchanges[tile] & reached) != 0) << tile
    return reached


@inner
def _keep_tiles_that_can_be_spared(grid: Grid, choices: Choices) -> None:
    """A cell can take another tile only if a chain of exchanges leads from that back to its own, or to a spare copy."""
    supply, exchanges, wanted = grid.supply, grid.supply.exchanges, 0
    for tile in range(MOST_TILES):
        exchanges[tile] = 0
    for index in range(len(grid.cells)):
        exchanges[grid.cells[index].tile] |= choices.tiles[index]
        wanted |= choices.tiles[index]
    free = _leading_to(exchanges, supply.with_spare, wanted) if supply.with_spare else 0
    rest = wanted & ~free
    while rest:
        first = lowest_bit(rest)
        circle = tiles = _leading_to(exchanges, 1 << first, _leading_from(exchanges, first, rest))
        rest &= ~circle
        while tiles:
            supply.circles[lowest_bit(tiles)], tiles = circle, without_lowest(tiles)
    for index in range(len(grid.cells)):
        tile = grid.cells[index].tile
        allowed = free if has_bit(free, tile) else supply.circles[tile]
        if choices.tiles[index] & ~allowed:
            choices.tiles[index] &= allowed
            wake(grid, index)


@inlined
def _face_count(faces: Faces) -> int:
    count = 0
    for way in range(WAYS):
        count += count_bits(faces[way])
    return count


@inner
def _has_copies_of_each_kind(grid: Grid, choices: Choices) -> bool:
    """For the cells with one face left. Only where kinds share a bit does this say more than the tiles do."""
    supply = grid.supply
    for kind in range(MOST_KINDS):
        supply.used[kind] = 0
    for index in range(len(grid.cells)):
        for way in range(WAYS if _face_count(choices.faces[index]) == 1 else 0):
            if choices.faces[index, way]:
                kind = supply.kind[way, lowest_bit(choices.tiles[index])]
                supply.used[kind] += 1
                if supply.used[kind] > supply.copies[kind]:
                    return False
    return True


@inner
def narrow(grid: Grid, choices: Choices) -> bool:
    """From the cells that are waiting. False at a dead end."""
    while grid.supply.first_waiting != NONE:
        if not (_agree_everywhere(grid, choices) and _give_every_cell_a_tile(grid, choices)):
            return False
        _keep_tiles_that_can_be_spared(grid, choices)
    return not grid.supply.shares_bits or _has_copies_of_each_kind(grid, choices)
