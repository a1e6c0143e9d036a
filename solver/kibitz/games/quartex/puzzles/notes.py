"""What a solver can note on paper: the symbols that each point may have, and the cell of each tile that is settled.

The faces that a cell could still take follow from those. They are a bit mask, with a byte for each tile.
The puzzle has one distinct tile for each empty cell.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from kibitz_models.quartex.board import Cell, Placement, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import all_points, empty_cells, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOLS, TILES, Face, Tile, faces_of

_BIT = {face: 1 << (8 * byte + way) for byte, tile in enumerate(TILES) for way, face in enumerate(faces_of(tile))}
_BYTE = {tile: 0xFF << (8 * byte) for byte, tile in enumerate(TILES)}
_TOP_BITS = int.from_bytes(b"\x80" * len(TILES))
_LOWER_BITS = int.from_bytes(b"\x7f" * len(TILES))
_CHOICES = ["".join(symbols) for size in range(5) for symbols in combinations(SYMBOLS, size)]
_SHOWING = [
    {symbols: sum(bit for face, bit in _BIT.items() if face[corner] in symbols) for symbols in _CHOICES}
    for corner in range(4)
]


@lru_cache(maxsize=1 << 14)
def _one_bit_a_tile(faces: int) -> int:
    """The top bit of each byte that is not zero: adding carries into it from any lower bit."""
    return (((faces & _LOWER_BITS) + _LOWER_BITS) | faces) & _TOP_BITS


def _tiles_in(faces: int) -> Iterator[Tile]:
    while faces:
        yield (tile := TILES[((faces & -faces).bit_length() - 1) // 8])
        faces &= ~_BYTE[tile]


class Notes:
    """A cell is open until its tile is laid. A tile is loose until it has a home, where it may yet lie in two ways."""

    def __init__(self, problem: FillProblem) -> None:
        graph, supply = problem.graph, sum(_BYTE[tile] for tile in problem.supply) & _SHOWING[0][SYMBOLS]
        self.points_of = {cell: points_on(graph, cell) for cell in empty_cells(graph)}
        self.corners_at = {point: corners for point in all_points(graph) if (corners := empty_corners(graph, point))}
        self.symbols = dict.fromkeys(self.corners_at, SYMBOLS)
        self.open_cells = dict.fromkeys(self.points_of, supply)
        self.homes: dict[Cell, Tile] = {}
        self._loose = _one_bit_a_tile(supply)
        for point, symbol in known_symbols(graph).items():
            if point in self.symbols:
                self.narrow(point, symbol)

    def copy(self) -> "Notes":
        notes = object.__new__(Notes)
        notes.points_of, notes.corners_at, notes._loose = self.points_of, self.corners_at, self._loose
        notes.symbols, notes.open_cells, notes.homes = self.symbols.copy(), self.open_cells.copy(), self.homes.copy()
        return notes

    def narrow(self, point: Point, symbols: str) -> None:
        self.symbols[point] = left = "".join([symbol for symbol in self.symbols[point] if symbol in symbols])
        for cell, corner in self.corners_at[point]:
            if cell in self.open_cells:
                self.open_cells[cell] &= _SHOWING[corner][left]

    def settle(self, tile: Tile, cell: Cell) -> None:
        """Gives the tile its home, writes the corners on which all its ways agree, and lays it if it has one way."""
        ways = self.open_cells[cell] & _BYTE[tile]
        if cell not in self.homes:
            others = ~_BYTE[tile]
            self.open_cells = {other: faces & others for other, faces in self.open_cells.items()}
            self.open_cells[cell], self.homes[cell] = ways, tile
            self._loose &= others
        for point, symbol in self.agreed(cell):
            self.narrow(point, symbol)
        if ways.bit_count() == 1:
            del self.open_cells[cell]

    def lay(self, placement: Placement) -> None:
        for point, symbol in zip(self.points_of[placement.cell], placement.face, strict=True):
            self.narrow(point, symbol)
        self.settle(placement.tile, placement.cell)

    def is_known(self, point: Point) -> bool:
        return len(self.symbols[point]) == 1

    def unknown_corners(self, cell: Cell) -> list[int]:
        return [corner for corner, point in enumerate(self.points_of[cell]) if not self.is_known(point)]

    def face_on(self, cell: Cell) -> Face:
        """Once its corners are known."""
        return "".join(self.symbols[point] for point in self.points_of[cell])

    def tiles_for(self, cell: Cell) -> list[Tile]:
        return list(_tiles_in(self.open_cells[cell]))

    def shown_at(self, cell: Cell, corner: int) -> str:
        """The symbols that the faces which fit the cell have at this corner."""
        faces, showing = self.open_cells[cell], _SHOWING[corner]
        return "".join([symbol for symbol in SYMBOLS if faces & showing[symbol]])

    def agreed(self, cell: Cell) -> list[tuple[Point, str]]:
        """The cell's unknown points at which all faces that fit it show one symbol."""
        shown = ((self.points_of[cell][corner], self.shown_at(cell, corner)) for corner in self.unknown_corners(cell))
        return [(point, symbols) for point, symbols in shown if len(symbols) == 1]

    def forced(self) -> Iterator[tuple[Tile, Cell, bool]]:
        """A cell's only tile, where settling it would tell something new. Then, with True, a loose tile's only cell."""
        once = twice = 0
        fitting = list(map(_one_bit_a_tile, self.open_cells.values()))
        for cell, tiles in zip(self.open_cells, fitting, strict=True):
            twice |= once & tiles
            once |= tiles
            if tiles.bit_count() == 1 and (cell not in self.homes or self._has_more_to_tell(cell)):
                yield next(_tiles_in(tiles)), cell, False
        if lone := self._loose & once & ~twice:
            for cell, tiles in zip(self.open_cells, fitting, strict=True):
                if tiles & lone and tiles.bit_count() > 1:
                    yield from ((tile, cell, True) for tile in _tiles_in(tiles & lone))

    def _has_more_to_tell(self, cell: Cell) -> bool:
        return self.open_cells[cell].bit_count() == 1 or bool(self.agreed(cell))

    def dead_end(self) -> Cell | Tile | None:
        """A cell with no tile, or a tile with no cell."""
        if not all(self.open_cells.values()):
            return next(cell for cell, faces in self.open_cells.items() if not faces)
        homeless = self._loose & ~_one_bit_a_tile(reduce(or_, self.open_cells.values(), 0))
        return next(_tiles_in(homeless)) if homeless else None

    def tightest_cell(self) -> Cell:
        return min(self.open_cells, key=lambda cell: self.open_cells[cell].bit_count())
