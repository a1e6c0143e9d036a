"""Which tiles fit beside a half-done point, for each symbol that could lie at the point above it.

Such a cell has two known corners, on the edge that it rests on, and perhaps the one across from the point. Tiles turn
and flip, so those symbols say all that matters, and number 80 edges. The fourth corner is the outer one. A set of outer
symbols has a bit for each, and counts have a byte for each, so that all four are handled at once.
"""

from itertools import product

import numpy as np

from kibitz.kernels.bits import has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.fields import symbol_at
from kibitz.kernels.quartex.layout import EDGES, FITTING_TILES, KNOWN_SHIFT, TILE_COUNT, Survey, pack_face
from kibitz_models.quartex.tiles import TILES

ANY_SYMBOL = 0b1111
_EACH_SYMBOL = [1, 2, 4, 8]


def _tiles_showing(*symbols: int) -> int:
    """On so many corners in a row."""
    known = (1 << len(symbols)) - 1
    return int(FITTING_TILES[(known << KNOWN_SHIFT) | sum(symbol << (2 * at) for at, symbol in enumerate(symbols))])


def _competitors(face: int, corner: int) -> int:
    return _tiles_showing(*(symbol_at(face, (corner + step) % 4) for step in (-1, 0, 1)))


BYTES_OF = np.array([sum(0xFF << (8 * symbol) for symbol in range(4) if has_bit(some, symbol)) for some in range(16)])
TILES_AT = np.zeros((EDGES, 16), np.int64)  # By an edge and a set of outer symbols.
for _edge, (_across, _base, _point) in enumerate(product([[], [0], [1], [2], [3]], range(4), range(4))):
    for _outer in range(4):
        TILES_AT[_edge, (np.arange(16) & (1 << _outer)) != 0] |= _tiles_showing(_base, _point, _outer, *_across)
_FITS = (TILES_AT[:, _EACH_SYMBOL] >> np.arange(TILE_COUNT)[:, None, None]) & 1
SYMBOLS_OF_TILE = (_FITS @ _EACH_SYMBOL).astype(np.uint8)  # This and the next are by a tile and an edge.
COUNTS_OF_TILE = (_FITS @ [1, 1 << 8, 1 << 16, 1 << 24]).astype(np.uint32)
FACE_OF_TILE = np.array([pack_face(tile) for tile in TILES])
# By a tile and one of its corners: the tiles that could complete the same point.
COMPETITORS = np.array([[_competitors(face, corner) for corner in range(4)] for face in FACE_OF_TILE])


@inlined
def edge_of(word: int, point: int, outer: int) -> int:
    across = has_bit(word, KNOWN_SHIFT + (point ^ 2)) + symbol_at(word, point ^ 2)
    return across * 16 + symbol_at(word, outer ^ 2) * 4 + symbol_at(word, point)


@inlined
def count_edges(survey: Survey) -> None:
    """For the survey's hand and unseen tiles. The unseen ones seldom change by much, so their counts are kept."""
    hand, changed = survey.hand, survey.unseen ^ survey.counted
    for edge in range(EDGES):
        survey.own_symbols[edge] = 0
    while hand:
        tile = lowest_bit(hand)
        hand = without_lowest(hand)
        for edge in range(EDGES):
            survey.own_symbols[edge] |= SYMBOLS_OF_TILE[tile, edge]
    while changed:
        tile = lowest_bit(changed)
        changed = without_lowest(changed)
        sign = 2 * has_bit(survey.unseen, tile) - 1
        for edge in range(EDGES):
            survey.unseen_counts[edge] += sign * widened(COUNTS_OF_TILE[tile, edge])
    survey.counted = survey.unseen


@inlined
def count_for(counts: int, symbol: int) -> int:
    return (counts >> (8 * symbol)) & 0xFF


@inlined
def pairs_of(counts: int, others: int) -> int:
    """The sum of the four products: the middle byte of a long multiplication."""
    backwards = ((others & 0xFF) << 24) | ((others & 0xFF00) << 8) | ((others >> 8) & 0xFF00) | (others >> 24)
    return count_for(counts * backwards, 3)
