"""The parts of a packed move, of a cell's word and of a count of chips, by name. `layout` says where they lie."""

from kibitz.kernels.bits import lowest_bit, multiply_add
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.layout import (
    CELL_MASK,
    CELL_SHIFT,
    EACH_BYTE,
    EACH_CORNER,
    FACE_BYTES,
    FACE_MASK,
    FITTING_TILES,
    KNOWN_BITS,
    KNOWN_SHIFT,
    PATTERN_MASK,
    QUARTERS_SHIFT,
    SLOT_BYTES,
    SLOT_SHIFT,
)


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    """Its slot in the frontier, its cell and its face."""
    return move >> SLOT_SHIFT, (move >> CELL_SHIFT) & CELL_MASK, move & FACE_MASK


@inlined
def cell_after(cell: int, step: int) -> int:
    return (cell + step) & CELL_MASK


@inlined
def symbol_at(word: int, corner: int) -> int:
    return (word >> (2 * corner)) & 3


@inlined
def with_symbol(word: int, corner: int, symbol: int) -> int:
    return word | (1 << (KNOWN_SHIFT + corner)) | (symbol << (2 * corner))


@inlined
def fitting_tiles(word: int) -> int:
    return int(FITTING_TILES[word & PATTERN_MASK])


@inlined
def fits(word: int, face: int) -> bool:
    return not (word ^ face) & KNOWN_BITS[(word >> KNOWN_SHIFT) & 15]


@inlined
def fitting_faces(word: int, tile: int) -> int:
    """The lowest bit of each byte of FACE_BYTES[tile] whose face fits the cell."""
    symbols, known = word & FACE_MASK, KNOWN_BITS[(word >> KNOWN_SHIFT) & 15]
    wrong = (FACE_BYTES[tile] ^ multiply_add(symbols, EACH_BYTE, 0)) & multiply_add(known, EACH_BYTE, 0)
    wrong |= wrong >> 4
    wrong |= wrong >> 2
    wrong |= wrong >> 1
    return int(~wrong & SLOT_BYTES[tile])


@inlined
def face_of(tile: int, faces: int) -> int:
    """The first of the tile's `fitting_faces`."""
    return int((FACE_BYTES[tile] >> lowest_bit(faces)) & FACE_MASK)


@inlined
def open_corners(word: int) -> int:
    """Bit 4c is set if corner c has three quarters, so that a tile here completes it."""
    quarters = word >> QUARTERS_SHIFT
    return quarters & (quarters >> 1) & EACH_CORNER


@inlined
def half_corners(word: int) -> int:
    """Bit 4c is set if corner c has two quarters, so that a tile here leaves it open."""
    quarters = word >> QUARTERS_SHIFT
    return ~quarters & (quarters >> 1) & EACH_CORNER


@inlined
def first_symbol(word: int, corners: int) -> int:
    """The symbol at the first of these corners. Its bit, 4c, is twice the shift to its symbol."""
    return int((word >> (lowest_bit(corners) >> 1)) & 3)


@inlined
def chips_of(chips: int, symbol: int) -> int:
    return (chips >> (8 * symbol)) & 0xFF


@inlined
def as_chips(count: int, symbol: int) -> int:
    return count << (8 * symbol)
