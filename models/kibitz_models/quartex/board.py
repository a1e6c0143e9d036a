"""The board: laid faces, and what they show at their corner points."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from kibitz_models import words
from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.quartex.tiles import FREE, SYMBOLS, Face, Tile, fitting_faces, read_face, tile_of

Cell = tuple[int, int]
Point = tuple[float, float]  # Halfway between cells, so that no point equals a cell in the graph.

ORIGIN: Cell = (0, 0)
CORNER_NAMES = ("top left", "top right", "bottom right", "bottom left")
_PLACEMENT = re.compile(r"\s*(\w+)\s*@\s*([-+]?\d{1,9})\s*,\s*([-+]?\d{1,9})\s*", re.ASCII)


class Placement(NamedTuple):
    face: Face
    cell: Cell

    def __str__(self) -> str:
        return f"{self.face}@{self.cell[0]},{self.cell[1]}"

    @property
    def tile(self) -> Tile:
        return tile_of(self.face)

    @property
    def piece(self) -> words.Piece:
        return words.Piece(self.face, on=words.Cell(*self.cell))


def read_placement(text: str) -> Placement:
    found = _PLACEMENT.fullmatch(text)
    if not found:
        raise UnreadableError("", f"{quoted(text)} is not a placement: write FACE@x,y, such as YRBP@0,-1")
    return Placement(read_face(found[1]), (int(found[2]), int(found[3])))


class Mark(NamedTuple):
    """A symbol at a point. A point is written as the cell whose top left corner it is."""

    symbol: str
    point: Point

    def __str__(self) -> str:
        return f"{self.symbol}@{point_name(self.point)}"


def point_name(point: Point) -> str:
    return f"{round(point[0] + 0.5)},{round(point[1] + 0.5)}"


def read_mark(text: str) -> Mark:
    found = _PLACEMENT.fullmatch(text)
    if not found or found[1].upper() not in tuple(SYMBOLS):
        raise UnreadableError("", f"{quoted(text)} is not a symbol at a point: write SYMBOL@x,y, such as Y@0,1")
    return Mark(found[1].upper(), points_of((int(found[2]), int(found[3])))[0])


def mismatch(placement: Placement, corner: int, other: words.Word, symbol: str) -> words.Words:
    """Says that a corner disagrees with the symbol that `other` has there."""
    ours, theirs = f" is {placement.face[corner]}, but ", f" has {symbol} at that point"
    return f"the {CORNER_NAMES[corner]} corner of ", placement.piece, ours, other, theirs


def points_of(cell: Cell) -> tuple[Point, ...]:
    """A cell's corner points, clockwise from the top left."""
    x, y = cell
    return ((x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5))


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))


class Board:
    """Immutable. `symbols` and `quarters` say what lies at each point that a tile touches."""

    def __init__(self, placements: Iterable[Placement] = ()) -> None:
        self.faces: dict[Cell, Face] = {}
        self.symbols: dict[Point, str] = {}
        self.quarters: dict[Point, int] = {}
        self.frontier: set[Cell] = {ORIGIN}
        for placement in placements:
            self._add(placement)

    def _add(self, placement: Placement) -> None:
        face, cell = placement
        if not self.faces:
            self.frontier.clear()
        self.faces[cell] = face
        for point, symbol in zip(points_of(cell), face, strict=True):
            self.symbols[point] = symbol
            self.quarters[point] = self.quarters.get(point, 0) + 1
        self.frontier.discard(cell)
        self.frontier.update(other for other in beside(cell) if other not in self.faces)

    def with_tile(self, placement: Placement) -> "Board":
        board = Board()
        board.faces, board.symbols = self.faces.copy(), self.symbols.copy()
        board.quarters, board.frontier = self.quarters.copy(), self.frontier.copy()
        board._add(placement)
        return board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.faces == other.faces

    def __hash__(self) -> int:
        return hash(frozenset(self.faces.items()))

    def __repr__(self) -> str:
        return f"Board({' '.join(map(str, self.placements))})"

    @property
    def placements(self) -> list[Placement]:
        return [Placement(face, cell) for cell, face in self.faces.items()]

    def pattern(self, cell: Cell) -> str:
        """What a face must show to lie on `cell`, such as `YR..`."""
        return "".join([self.symbols.get(point, FREE) for point in points_of(cell)])

    @cached_property
    def _openings(self) -> list[tuple[Cell, str]]:
        return [(cell, self.pattern(cell)) for cell in sorted(self.frontier)]

    def places_for(self, tiles: Iterable[Tile]) -> list[Placement]:
        return [
            Placement(face, cell)
            for tile in tiles
            for cell, pattern in self._openings
            for face in fitting_faces(tile, pattern)
        ]

    def takes_any(self, tiles: Collection[Tile]) -> bool:
        return any(fitting_faces(tile, pattern) for pattern in map(self.pattern, self.frontier) for tile in tiles)

    def finished_by(self, cell: Cell) -> list[Mark]:
        """The symbols that a tile on this empty cell would complete."""
        return [Mark(self.symbols[point], point) for point in points_of(cell) if self.quarters.get(point) == 3]

    def completed_by(self, cell: Cell) -> list[str]:
        return [mark.symbol for mark in self.finished_by(cell)]

    def completed(self, symbol: str) -> int:
        return sum(count == 4 and self.symbols[point] == symbol for point, count in self.quarters.items())

    def clash(self, placement: Placement) -> words.Words | None:
        """Why the placement does not agree with the tiles already here, if it does not."""
        face, cell = placement
        if cell in self.faces:
            return placement.piece, " lies on ", Placement(self.faces[cell], cell).piece
        for corner, point in enumerate(points_of(cell)):
            if self.symbols.get(point, face[corner]) != face[corner]:
                other = next(laid for laid in self.placements if point in points_of(laid.cell))
                return mismatch(placement, corner, other.piece, self.symbols[point])
        return None


def chips_first(board: Board, placements: Sequence[Placement]) -> list[Placement]:
    """An order in which they can be laid, taking chips as early as it can."""
    if not placements:
        return []
    first = max(placements, key=lambda p: (p.cell in board.frontier, len(board.completed_by(p.cell))))
    return [first, *chips_first(board.with_tile(first), [p for p in placements if p != first])]


def strays(board: Board) -> list[Cell]:
    """The cells that no chain of shared edges joins to the largest part of the board."""
    parts, apart = [], dict.fromkeys(board.faces)
    while apart:
        parts.append(part := [next(iter(apart))])
        for cell in part:
            apart.pop(cell, None)
            part += [other for other in beside(cell) if other in apart and other not in part]
    main = max(parts, key=len, default=[])
    return [cell for cell in board.faces if cell not in main]
