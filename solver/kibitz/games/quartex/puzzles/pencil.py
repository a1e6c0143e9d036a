"""What a solver writes in a pencil puzzle, and the rules that it must meet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.games.quartex.puzzles.telling import corner_of, on_cell
from kibitz.kit.puzzle import Size
from kibitz_models.errors import IllegalMoveError, UnreadableError, counted, located, quoted
from kibitz_models.quartex.board import Cell, Point, point_name, points_of, read_mark, read_placement
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import empty_corners, known_symbols
from kibitz_models.quartex.tiles import FREE, SYMBOL_NAMES, SYMBOLS, Tile, tile_of
from kibitz_models.words import Piece, Words, worded


class Entry(NamedTuple):
    """One symbol at a point, or several as pencil marks. `part` is where in the attempt it was written."""

    point: Point
    symbols: str
    part: int


def grid_rows(size: Size) -> list[list[Point]]:
    return [[points_of((x, y))[0] for x in range(size.width + 1)] for y in range(size.height + 1)]


def grid_points(size: Size) -> list[Point]:
    return [point for row in grid_rows(size) for point in row]


def as_rows(size: Size, symbols: dict[Point, str]) -> list[str]:
    return ["".join(symbols.get(point, FREE) for point in row) for row in grid_rows(size)]


def point_words(point: Point, size: Size) -> Words:
    """As a corner of a cell, since a grid's rulers number its cells."""
    cell = min(round(point[0] + 0.5), size.width - 1), min(round(point[1] + 0.5), size.height - 1)
    return corner_of(cell, points_of(cell).index(point))


def _row(text: str, rows: Iterator[list[Point]]) -> list[tuple[Point, str]]:
    if not text or set(text) - set(SYMBOLS + FREE):
        forms = "write a row of points such as YR.B, with a dot for a gap, or one point such as Y@0,1"
        raise UnreadableError("", f"{quoted(text)} is not an entry: {forms}")
    if (points := next(rows, None)) is None:
        raise IllegalMoveError("", f"{quoted(text)} is a row more than the grid has")
    if len(text) != len(points):
        raise IllegalMoveError("", f"{quoted(text)} has {counted(len(text), 'point')}, but a row has {len(points)}")
    return [(point, symbol) for point, symbol in zip(points, text, strict=True) if symbol != FREE]


def _at_a_place(text: str) -> list[tuple[Point, str]]:
    written, _, place = text.partition("@")
    if re.fullmatch(r"\w{4}\s*", written):
        face, cell = read_placement(text)
        return list(zip(points_of(cell), face, strict=True))
    marks = [read_mark(f"{symbol}@{place}") for symbol in written.split("/")]
    return [(marks[0].point, "".join({mark.symbol: None for mark in marks}))]


def read_entries(attempt: list[str], size: Size) -> list[Entry]:
    """A part is the next row of points `YR.B`, a point `Y@0,1`, pencil marks `Y/R@0,1`, or a cell `YRBP@0,1`."""
    entries, rows, points = [], iter(grid_rows(size)), set(grid_points(size))
    for index, part in enumerate(attempt):
        text = part.strip().upper()
        with located(index):
            for point, symbols in _at_a_place(text) if "@" in text else _row(text, rows):
                if point not in points:
                    raise IllegalMoveError("", f"point {point_name(point)} is not on the {size} grid")
                entries.append(Entry(point, symbols, index))
    return entries


def check_entries(problem: FillProblem, entries: list[Entry]) -> dict[Point, str]:
    """Refuses the first symbol that breaks a rule. Gives the grid as written."""
    size, written = Size(problem.shape.width, problem.shape.height), known_symbols(problem.graph)

    def tile_on(cell: Cell) -> Tile | None:
        face = "".join(written.get(point, "") for point in points_of(cell))
        return tile_of(face) if len(face) == 4 else None

    for point, symbol, part in entries:
        if (there := written.setdefault(point, symbol)) != symbol:
            cause = worded("{point} is already a {symbol}", point=point_words(point, size), symbol=SYMBOL_NAMES[there])
            raise IllegalMoveError(part, cause)
        for cell, _ in empty_corners(problem.graph, point):
            if not (tile := tile_on(cell)):
                continue
            if tile not in problem.supply:
                cause = worded("{cell} is {tile}, which is not in the list", cell=on_cell(cell), tile=Piece(tile))
                raise IllegalMoveError(part, cause)
            if twin := next((other for other in problem.open_cells if other != cell and tile_on(other) == tile), None):
                cause = worded(
                    "{twin} and {cell} are both {tile}", twin=on_cell(twin), cell=on_cell(cell), tile=Piece(tile)
                )
                raise IllegalMoveError(part, cause)
    return written
