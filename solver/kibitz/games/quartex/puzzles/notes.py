"""What a solver can note on paper: the symbols that each point may have, and the cell of each tile that is settled.

The faces that a cell could still take follow from those. They are a bit mask, with a byte for each tile.
The puzzle has one distinct tile for each empty cell.
"""

from collections.abc import Iterator
from copy import copy
from itertools import combinations

from kibitz_models.quartex.board import Cell, Placement, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import all_points, empty_cells, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOLS, TILES, Face, Tile, faces_of

_BIT = {face: 1 << (8 * byte + way) for byte, tile in enumerate(TILES) for way, face in enumerate(faces_of(tile))}
_FACE = {bit: face for face, bit in _BIT.items()}
_BYTE = {tile: 0xFF << (8 * byte) for byte, tile in enumerate(TILES)}
_TOP_BITS = int.from_bytes(b"\x80" * len(TILES))
_LOWER_BITS = int.from_bytes(b"\x7f" * len(TILES))
_CHOICES = ["".join(symbols) for size in range(5) for symbols in combinations(SYMBOLS, size)]
_SHOWING = [
    {symbols: sum(bit for face, bit in _BIT.items() if face[corner] in symbols) for symbols in _CHOICES}
    for corner in range(4)
]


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
        notes = copy(self)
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

    def cells_with_one_tile(self) -> Iterator[tuple[Tile, Cell]]:
        """Those at which settling that tile would tell something new."""
        for cell, faces in self.open_cells.items():
            if cell in self.homes:
                if faces.bit_count() == 1 or self.agreed(cell):
                    yield self.homes[cell], cell
            elif _one_bit_a_tile(faces).bit_count() == 1:
                yield next(_tiles_in(faces)), cell

    def tiles_with_one_cell(self) -> Iterator[tuple[Tile, Cell]]:
        """Loose tiles that fit in one cell alone, where others would fit too."""
        once = twice = 0
        fitting = {cell: _one_bit_a_tile(faces) for cell, faces in self.open_cells.items()}
        for tiles in fitting.values():
            twice |= once & tiles
            once |= tiles
        if lone := self._loose & once & ~twice:
            for cell, tiles in fitting.items():
                if tiles & lone and tiles.bit_count() > 1:
                    yield from ((tile, cell) for tile in _tiles_in(tiles & lone))

    def dead_end(self) -> Cell | Tile | None:
        """A cell with no tile, or a tile with no cell."""
        anywhere = 0
        for cell, faces in self.open_cells.items():
            if not faces:
                return cell
            anywhere |= faces
        return next(_tiles_in(self._loose & ~_one_bit_a_tile(anywhere)), None)

    def tightest_cell(self) -> Cell:
        return min(self.open_cells, key=lambda cell: self.open_cells[cell].bit_count())

    def fillings(self) -> Iterator[None]:
        """One item for each way to finish, by trial and error."""
        if not self.open_cells:
            yield None
        elif self.dead_end() is None:
            faces = self.open_cells[cell := self.tightest_cell()]
            while faces:
                trial = self.copy()
                trial.lay(Placement(_FACE[faces & -faces], cell))
                yield from trial.fillings()
                faces &= faces - 1
