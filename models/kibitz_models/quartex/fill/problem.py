"""A shape to cover, the tiles to cover it with, and the rules that a filling must meet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from kibitz_models import words
from kibitz_models.deadline import Deadline
from kibitz_models.errors import IllegalMoveError, ImpossibleError, UnreadableError, counted, located, quoted
from kibitz_models.quartex.board import Cell, Mark, Placement, Point, mismatch, points_of, read_mark, read_placement
from kibitz_models.quartex.graph import Graph, board_graph, known_symbols, points_on, wrapped
from kibitz_models.quartex.tiles import SYMBOLS, TILES, Face, all_faces, read_face, tile_of, turns_of

MAX_CELLS = 10_000
MAX_TILES = 10 * MAX_CELLS
MAX_CHOICES = 150_000  # A larger constraint model would take gigabytes and prove nothing.
Turn = Literal["flip", "rotate", "none"]


@dataclass(frozen=True)
class Shape:
    cells: tuple[Cell, ...]  # Row by row.
    width: int
    height: int

    @property
    def rows(self) -> list[str]:
        cells = set(self.cells)
        return ["".join(".#"[(x, y) in cells] for x in range(self.width)) for y in range(self.height)]


def read_shape(shape: list[str] | str) -> Shape:
    """`11x5`, or rows of `#` and `.`. In one text, `/` or line ends divide the rows."""
    too_large = ImpossibleError("", f"is over the limit of {MAX_CELLS:,} cells")
    if isinstance(shape, str) and (found := re.fullmatch(r"\s*([0-9]+)\s*[xX\u00d7*]\s*([0-9]+)\s*", shape)):
        if max(map(len, found.groups())) > 9 or int(found[1]) * int(found[2]) > MAX_CELLS:
            raise too_large
        shape = ["#" * int(found[1])] * int(found[2]) if int(found[1]) and int(found[2]) else []
    rows = re.split(r"\r?\n|/", shape.strip("\r\n")) if isinstance(shape, str) else shape
    if sum(row.count("#") for row in rows) > MAX_CELLS or sum(map(len, rows)) > 100 * MAX_CELLS:
        raise too_large
    for y, row in enumerate(rows):
        if set(row) - set("#. "):
            raise UnreadableError(
                y if shape is rows else "",
                f"{quoted(row)} is not a shape: write 11x5, or rows of # and .",
            )
    cells = tuple((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")
    if not cells:
        raise ImpossibleError("", "has no cells")
    return Shape(cells, max(len(row.rstrip()) for row in rows), len(rows))


@dataclass(frozen=True)
class FillProblem:
    shape: Shape
    tiles: tuple[Face, ...]  # Each may be used once. A repeat is a further copy.
    fixed: tuple[Placement, ...] = ()
    turn: Turn = "flip"
    torus: bool = False
    marks: tuple[Mark, ...] = ()  # Symbols that are given.

    def kind_of(self, face: Face) -> Face:
        """Faces of one kind are ways to lay the same tile."""
        return tile_of(face) if self.turn == "flip" else min(turns_of(face)) if self.turn == "rotate" else face

    @cached_property
    def supply(self) -> Counter[Face]:
        supply = Counter[Face]()
        for face, copies in Counter(self.tiles).items():
            supply[self.kind_of(face)] += copies
        return supply

    @cached_property
    def faces(self) -> list[Face]:
        return [face for face in all_faces() if self.kind_of(face) in self.supply]

    def graph_of(self, cells: Iterable[Cell]) -> Graph:
        sides = self.shape.width, self.shape.height
        return board_graph(cells, self.fixed, self.marks, sides if self.torus else None)

    @cached_property
    def graph(self) -> Graph:
        return self.graph_of(self.shape.cells)

    def build_graph(self, deadline: Deadline) -> None:
        """For the largest shapes, that takes longer than a short budget."""
        if "graph" not in vars(self):
            vars(self)["graph"] = self.graph_of(deadline.watching(self.shape.cells))

    @cached_property
    def open_cells(self) -> list[Cell]:
        taken = {placement.cell for placement in self.fixed}
        return [cell for cell in self.shape.cells if cell not in taken]

    @property
    def choices(self) -> int:
        return len(self.open_cells) * len(self.faces)

    @cached_property
    def symbols(self) -> str:
        """Those that a filling could show."""
        return "".join(sorted({*"".join(self.tiles), *known_symbols(self.graph).values()}))

    def check_laid(self, placements: Sequence[Placement], *, from_supply: bool = True) -> None:
        """Refuses the first placement that breaks a rule. Together they need not cover the shape."""
        free, supply = set(self.open_cells), self.supply.copy()
        marked = {wrapped(self.graph, mark.point) for mark in self.marks}
        shown: dict[Point, tuple[str, words.Word]] = {
            point: (symbol, "the problem" if point in marked else "a fixed tile")
            for point, symbol in known_symbols(self.graph).items()
        }
        for index, placement in enumerate(placements):
            face, cell = placement
            if cell not in free:
                raise IllegalMoveError(index, (placement.piece, " is not on an empty cell of the shape"))
            free.remove(cell)
            supply[self.kind_of(face)] -= 1
            if from_supply and supply[self.kind_of(face)] < 0:
                raise IllegalMoveError(index, (words.Piece(face), " is not among the tiles that are left"))
            for corner, point in enumerate(points_on(self.graph, cell)):
                there, owner = shown.setdefault(point, (face[corner], placement.piece))
                if there != face[corner]:
                    raise IllegalMoveError(index, mismatch(placement, corner, owner, there))

    def check_filling(self, placements: Sequence[Placement]) -> None:
        self.check_laid(placements)
        laid = {placement.cell for placement in placements}
        if empty := [cell for cell in self.open_cells if cell not in laid]:
            raise IllegalMoveError(
                "", (f"{counted(len(empty), 'cell')} still empty, starting at ", words.Cell(*empty[0]))
            )


@dataclass(frozen=True)
class Fillings:
    """`count` fillings were found. With `complete`, it is proven that there are no more."""

    first: list[Placement] | None
    count: int
    complete: bool


def _faces_named(text: str) -> list[str]:
    """`faces:N` for all of N symbols, or faces with spaces or commas between them."""
    name, _, symbols = text.casefold().partition(":")
    if name == "faces" and symbols in ("1", "2", "3", "4"):
        return all_faces(SYMBOLS[: int(symbols)])
    return text.replace(",", " ").split()


def _read_marks(texts: Sequence[str], problem: FillProblem) -> tuple[Mark, ...]:
    graph = problem.graph_of(placement.cell for placement in problem.fixed)
    points = {wrapped(graph, point) for cell in problem.shape.cells for point in points_of(cell)}
    marks, shown = [], {point: (symbol, "a fixed tile") for point, symbol in known_symbols(graph).items()}
    for index, text in enumerate(texts):
        with located("points", index):
            marks.append(mark := read_mark(text))
            if (point := wrapped(graph, mark.point)) not in points:
                raise ImpossibleError("", f"{mark} is not at a corner of any cell of the shape")
            there, owner = shown.setdefault(point, (mark.symbol, str(mark)))
            if there != mark.symbol:
                raise ImpossibleError("", f"{mark} disagrees with {owner}, which has {there} at that point")
    return tuple(marks)


def read_problem(
    shape: list[str] | str,
    tiles: list[str] | str | None,
    fixed: Sequence[str],
    turn: Turn,
    torus: bool,
    points: Sequence[str] = (),
) -> FillProblem:
    with located("shape"):
        area = read_shape(shape)
    laid, faces = [], []
    for index, text in enumerate(fixed):
        with located("fixed", index):
            laid.append(read_placement(text))
    texts = _faces_named(tiles) if isinstance(tiles, str) else tiles or []
    if len(texts) > MAX_TILES:
        raise ImpossibleError("tiles", f"is over the limit of {MAX_TILES:,} tiles")
    for index, text in enumerate(texts):
        with located("tiles", index):
            faces.append(read_face(text))
    with located("fixed"):
        covered = replace(area, cells=tuple({placement.cell for placement in laid}.intersection(area.cells)))
        FillProblem(covered, TILES, torus=torus).check_laid(laid, from_supply=tiles is None)
    if tiles is None:
        faces = [tile for tile in TILES if tile not in {placement.tile for placement in laid}]
    problem = FillProblem(area, tuple(faces), tuple(laid), turn, torus)
    return replace(problem, marks=_read_marks(points, problem)) if points else problem
