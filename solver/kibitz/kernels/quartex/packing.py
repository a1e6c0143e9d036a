"""Between readable positions and packed tables."""

from collections.abc import Iterable

import numpy as np

from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex import layout
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.table import list_moves
from kibitz_models.pieces import hidden, listed
from kibitz_models.quartex.board import ORIGIN, Cell, Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import TILES, Tile

_TILE_INDEX = {tile: index for index, tile in enumerate(TILES)}


def pack_tiles(tiles: Iterable[Tile]) -> int:
    return sum(1 << _TILE_INDEX[tile] for tile in tiles)


def pack_cell(cell: Cell) -> int:
    return (cell[1] * layout.SIDE + cell[0]) & layout.CELL_MASK


def pack_placement(placement: Placement) -> int:
    """A move without its frontier slot."""
    return (pack_cell(placement.cell) << layout.CELL_SHIFT) | layout.pack_face(placement.face)


def pack_move(position: QuartexPosition, placement: Placement) -> int:
    """For the table that `pack` makes of the position."""
    return (sorted(position.board.frontier).index(placement.cell) << layout.SLOT_SHIFT) | pack_placement(placement)


def _pack_chips(counts: Iterable[int]) -> int:
    return int.from_bytes(bytes(counts), "little")


def pack(position: QuartexPosition) -> Table:
    """Hidden tiles lie in its bag until a world is dealt."""
    table, board, unseen = Table(), position.board, position.unseen
    table.players = len(position.players)
    table.mover = layout.GAME_OVER if position.to_move is None else position.to_move
    table.stacks = _pack_chips(position.stacks)
    table.in_play = pack_tiles(unseen)
    table.face_down = hidden(position.removed)
    for seat, player in enumerate(position.players):
        table.hands[seat] = hand = pack_tiles(listed(player.hand))
        table.in_play |= hand
        table.hidden[seat] = hidden(player.hand)
        table.chips[seat] = _pack_chips(player.chips)
        table.out |= player.out << seat
    table.bag_size = len(unseen)
    table.bag[: len(unseen)] = [_TILE_INDEX[tile] for tile in unseen]
    table.frontier_size = len(board.frontier)
    table.frontier[: len(board.frontier)] = [pack_cell(cell) for cell in sorted(board.frontier)]

    covered = np.array([pack_cell(cell) for cell in board.faces or [ORIGIN]])
    table.cells[covered] = layout.REACHED
    if board.faces:
        table.cells[covered] |= layout.COVERED
        around = (covered[:, None] + layout.STEPS) & layout.CELL_MASK
        marks = layout.MARKS[[layout.pack_face(face) for face in board.faces.values()]]
        np.bitwise_or.at(table.cells, around, marks)
        np.add.at(table.cells, around, np.broadcast_to(layout.QUARTERS, around.shape).astype(np.uint32))
    return table


@kernel
def write_moves(table: Table) -> int:
    return list_moves(table, table.moves)


def packed_moves(table: Table) -> list[int]:
    """The moves of a mover whose hand is known."""
    return [int(move) for move in table.moves[: write_moves(table)]]


def pack_moves(table: Table, placements: Iterable[Placement]) -> list[int]:
    by_placement = {move & layout.PLACEMENT_MASK: move for move in packed_moves(table)}
    return [by_placement[pack_placement(placement)] for placement in placements]


def unpack_move(position: QuartexPosition, move: int) -> Placement:
    packed_cell = (move >> layout.CELL_SHIFT) & layout.CELL_MASK
    cell = next(c for c in position.board.frontier if pack_cell(c) == packed_cell)
    return Placement(layout.unpack_face(move & layout.FACE_MASK), cell)
