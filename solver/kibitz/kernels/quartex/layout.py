"""How a Quartex table is packed, and the look-up tables that go with it.

A tile is its index in TILES, and a set of tiles a 55-bit mask. A face holds two bits a corner.
Chips hold one byte a symbol. From its lowest bit, a move holds a face, a cell, and the cell's slot in the frontier.

Each cell has a word that is kept up to date as its neighbours are laid:

    bits  0-7   the symbol at each corner
    bits  8-11  which corners have a symbol
    bit  12     a tile lies on the cell or beside it
    bit  13     a tile lies on the cell
    bits 16-31  the quarters at each corner, four bits each
"""

from functools import cache
from typing import Annotated

import numpy as np

from kibitz.kernels.randomness import Streams
from kibitz.kernels.structs import Array, Bytes, Doubles, Floats, Int16s, Int32s, Ints, Struct, UInt16s, UInt32s
from kibitz_models.quartex.rules import SEATS
from kibitz_models.quartex.tiles import SYMBOLS, TILES, faces_of

# The grid wraps round. A connected board of 55 tiles is too short to meet itself.
SIDE = 64
CELL_MASK = SIDE * SIDE - 1
FACE_MASK = 0xFF
CELL_SHIFT, SLOT_SHIFT = 8, 20
KNOWN_SHIFT = 8
PATTERN_MASK = 0xFFF
REACHED = 1 << 12
COVERED = 1 << 13
QUARTERS_SHIFT = 16
CORNER_BITS = (0x1, 0x10, 0x100, 0x1000)  # In a set of corners, as in the quarters, each has four bits.
EACH_CORNER = sum(CORNER_BITS)
EACH_BYTE = 0x0101010101010101
PLACEMENT_MASK = (1 << SLOT_SHIFT) - 1

TILE_COUNT = len(TILES)
MAX_SEATS = SEATS[-1]
MAX_FRONTIER = 128  # n tiles have at most 2n + 2 cells beside them.
MAX_MOVES = 5 * 8 * MAX_FRONTIER
GAME_OVER = -1
EDGES = 80  # See `edges`.

BySeat = Annotated[Ints, MAX_SEATS]
MoveList = Annotated[Int32s, MAX_MOVES]
Promises = Annotated[Floats, MAX_MOVES]
Frontier = Annotated[UInt16s, MAX_FRONTIER]


class Undo(Struct):
    """What it takes to lift a laid tile again: the move, and what it changed as that was before."""

    move: int
    seat: int
    frontier_size: int
    chips: int
    stacks: int
    neighbours: Annotated[UInt32s, 8]


class Survey(Struct):
    """What is gathered about a table, from one seat, on the way to the networks' inputs."""

    # Sets of tiles.
    hand: int
    unseen: int
    threats: int
    paired: int
    answered: Annotated[Ints, 2]

    base: int
    unseen_count: int
    rivals_hold: int
    pair_chance: float  # That a rival holds two given tiles.
    risk: int
    worst_loss: int
    best_gain: int
    best_gain_risk: int
    best_assured: int
    second_assured: int
    # Sums for each symbol, of two kinds.
    rival_pairs: Annotated[Doubles, 2, len(SYMBOLS)]
    sole: Annotated[Ints, 3, len(SYMBOLS)]
    # By edge. The counts are of the tiles in `counted`.
    counted: int
    own_symbols: Annotated[Bytes, EDGES]
    unseen_counts: Annotated[Int32s, EDGES]
    # From one more chip.
    own_gain: Annotated[Ints, len(SYMBOLS)]
    rival_gain: Annotated[Ints, len(SYMBOLS)]
    # The part of an offer that one open point makes, and the same for a half-done one.
    open_worth: Annotated[Ints, len(SYMBOLS)]
    half_worth: Annotated[Ints, len(SYMBOLS)]
    # Sets of own tiles, and two things about each needed tile.
    by_one_half: int
    by_two_halves: int
    needed: int
    offer_for: Annotated[Int16s, TILE_COUNT]
    slot_for: Annotated[Int16s, TILE_COUNT]
    # Sets of a cell's neighbours, and two things about each of them.
    opened: int
    halved: int
    words: Annotated[Ints, 8]
    first_weights: Annotated[Ints, 8]


class Table(Streams):
    players: int
    mover: int
    hands: BySeat
    chips: BySeat
    stacks: int
    out: int  # A mask of seats.
    in_play: int  # The tiles that are neither on the board nor seen to be removed.
    hidden: BySeat  # Tiles still to deal from the bag.
    face_down: int  # Tiles still to remove from it unseen.
    bag_size: int
    bag: Annotated[Bytes, 64]
    scores: BySeat
    frontier_size: int
    frontier: Frontier
    laid: int
    trail: Annotated[Array[Undo], TILE_COUNT]
    survey: Survey
    moves: MoveList
    promise: Promises
    cells: Annotated[UInt32s, SIDE * SIDE]


_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1))  # Sides first.
STEPS = np.array([dy * SIDE + dx for dx, dy in _AROUND])
# By a cell's corner and another's: the step to the cell whose corner meets it.
AROUND_CORNER = np.array([[(y - their_y) * SIDE + x - their_x for their_x, their_y in _CORNERS] for x, y in _CORNERS])


@cache
def pack_face(face: str) -> int:
    return sum(SYMBOLS.index(symbol) << (2 * corner) for corner, symbol in enumerate(face))


def unpack_face(face: int) -> str:
    return "".join(SYMBOLS[(face >> (2 * corner)) & 3] for corner in range(4))


def _neighbour_updates() -> tuple[np.ndarray, np.ndarray]:
    """For each neighbour of a laid face: the bits to set in its word, and the quarters to add."""
    marks, quarters = np.zeros((256, 8), np.uint16), np.zeros(8, np.int64)
    marks[:, :4] = REACHED
    faces = np.arange(256, dtype=np.uint16)
    for step, (dx, dy) in enumerate(_AROUND):
        for theirs, (x, y) in enumerate(_CORNERS):
            if (x + dx, y + dy) in _CORNERS:
                ours = _CORNERS.index((x + dx, y + dy))
                symbols = (faces >> (2 * ours)) & 3
                marks[:, step] |= (symbols << (2 * theirs)) | (1 << (KNOWN_SHIFT + theirs))
                quarters[step] += 1 << (QUARTERS_SHIFT + 4 * theirs)
    return marks, quarters


MARKS, QUARTERS = _neighbour_updates()

# For each set of known corners, the bits of a face that must agree with the cell.
KNOWN_BITS = np.array([sum(3 << (2 * c) for c in range(4) if known & (1 << c)) for known in range(16)])
TILE_OF_FACE = np.zeros(256, np.uint8)
FACES_OF_TILE = np.zeros((TILE_COUNT, 8), np.uint8)
FACE_SLOTS = np.zeros((TILE_COUNT, 8), np.uint8)  # 1 in each slot of FACES_OF_TILE that is in use.
FITTING_TILES = np.zeros(PATTERN_MASK + 1, np.int64)
for _tile, _name in enumerate(TILES):
    for _slot, _face in enumerate(map(pack_face, faces_of(_name))):
        TILE_OF_FACE[_face], FACES_OF_TILE[_tile, _slot], FACE_SLOTS[_tile, _slot] = _tile, _face, 1
        FITTING_TILES[(np.arange(16) << KNOWN_SHIFT) | (_face & KNOWN_BITS)] |= 1 << _tile
# The same as one word a tile, so that all its faces are tried at once.
FACE_BYTES = FACES_OF_TILE.view("<i8").ravel()
SLOT_BYTES = FACE_SLOTS.view("<i8").ravel()
TILES_SHOWING = np.array([sum(1 << i for i, tile in enumerate(TILES) if s in tile) for s in SYMBOLS])
