"""Solves a fill puzzle as a person would: by named deductions, the easiest first.

The faces that a cell could still take are a bit mask. The puzzle has one distinct tile for each empty cell.
"""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from kibitz_models import words
from kibitz_models.quartex.board import CORNER_NAMES, Placement, Point
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.graph import all_points, empty_cells, empty_corners, known_symbols, points_on
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS, TILES, all_faces, faces_of
from kibitz_models.words import Piece, Words

FACES = all_faces()
_BIT = {face: 1 << index for index, face in enumerate(FACES)}
_OF_TILE = {tile: sum(_BIT[face] for face in faces_of(tile)) for tile in TILES}
_SHOWING = [{s: sum(bit for face, bit in _BIT.items() if face[corner] == s) for s in SYMBOLS} for corner in range(4)]

# The level at which each deduction is allowed. A puzzle's grade is the highest level that it needs.
LEVELS = {"only tile": 0, "only place": 0, "shared corner": 1, "what if": 2}


class Deduction(NamedTuple):
    name: str
    words: Words
    placement: Placement | None = None


def _faces_in(mask: int) -> Iterator[str]:
    while mask:
        yield FACES[(mask & -mask).bit_length() - 1]
        mask &= mask - 1


class Notes:
    """What is still possible."""

    def __init__(self, problem: FillProblem) -> None:
        self._graph = graph = problem.graph
        self._tiles = sorted(problem.supply)
        self.options = dict.fromkeys(empty_cells(graph), sum(_OF_TILE[tile] for tile in self._tiles))
        self._around = {point: empty_corners(graph, point) for point in all_points(graph)}
        for point, symbol in known_symbols(graph).items():
            self._allow_only(point, symbol)

    def _allow_only(self, point: Point, symbols: str) -> None:
        for cell, index in self._around[point]:
            if cell in self.options:
                self.options[cell] &= sum(_SHOWING[index][symbol] for symbol in symbols)

    def _lay(self, placement: Placement) -> None:
        others = ~_OF_TILE[placement.tile]
        self.options = {cell: mask & others for cell, mask in self.options.items() if cell != placement.cell}
        self._tiles = [tile for tile in self._tiles if tile != placement.tile]
        for point, symbol in zip(points_on(self._graph, placement.cell), placement.face, strict=True):
            self._allow_only(point, symbol)

    def after(self, placement: Placement) -> "Notes":
        notes = copy(self)
        notes._lay(placement)
        return notes

    def dead_end(self) -> Words | None:
        anywhere = 0
        for cell, mask in self.options.items():
            if not mask:
                return "no tile for ", words.Cell(*cell)
            anywhere |= mask
        return next((("no place for ", Piece(tile)) for tile in self._tiles if not anywhere & _OF_TILE[tile]), None)

    def _only_tile(self) -> Deduction | None:
        for cell, mask in self.options.items():
            if mask.bit_count() == 1:
                self._lay(placement := Placement(next(_faces_in(mask)), cell))
                return Deduction(
                    "only tile", ("Only ", Piece(placement.face), " can go on ", words.Cell(*cell), "."), placement
                )
        return None

    def _only_place(self) -> Deduction | None:
        for tile in self._tiles:
            cells = [cell for cell, mask in self.options.items() if mask & _OF_TILE[tile]]
            if len(cells) == 1 and self.options[cells[0]] & ~_OF_TILE[tile]:
                self.options[cells[0]] &= _OF_TILE[tile]
                return Deduction("only place", (Piece(tile), " fits nowhere but ", words.Cell(*cells[0]), "."))
        return None

    def _shared_corner(self) -> Deduction | None:
        """Of the points that can be narrowed, the one that is left with the fewest symbols."""
        found = []
        for point, around in self._around.items():
            shown = [
                ("".join(s for s in SYMBOLS if self.options[cell] & _SHOWING[index][s]), cell, index)
                for cell, index in around
                if cell in self.options
            ]
            found += [
                (len(symbols), symbols, cell, index, point)
                for symbols, cell, index in shown
                if any(set(other) - set(symbols) for other, _, _ in shown)
            ]
        if not found:
            return None
        _, symbols, cell, index, point = min(found)
        self._allow_only(point, symbols)
        names = " or ".join(SYMBOL_NAMES[symbol] for symbol in symbols)
        has = f" has a {names} at its {CORNER_NAMES[index]}."
        return Deduction("shared corner", ("Whatever goes on ", words.Cell(*cell), has))

    def _what_if(self) -> Deduction | None:
        for cell in sorted(self.options, key=lambda cell: self.options[cell].bit_count()):
            for face in _faces_in(self.options[cell]):
                trial = self.after(Placement(face, cell))
                trial.deduce(LEVELS["shared corner"])
                if reason := trial.dead_end():
                    self.options[cell] &= ~_BIT[face]
                    tried = Piece(face), " on ", words.Cell(*cell)
                    return Deduction("what if", (*tried, " would in the end leave ", *reason, "."))
        return None

    def deduce(self, level: int) -> list[Deduction]:
        """Go on until the board is full, a dead end shows, or nothing at this level applies."""
        rules = (self._only_tile, self._only_place, self._shared_corner, self._what_if)[: level + 2]
        made = []
        while self.options and not self.dead_end() and (step := next(filter(None, (rule() for rule in rules)), None)):
            made.append(step)
        return made

    def fillings(self) -> Iterator[None]:
        """One item for each way to finish, by trial and error."""
        if not self.options:
            yield None
        elif not self.dead_end():
            cell = min(self.options, key=lambda cell: self.options[cell].bit_count())
            for face in _faces_in(self.options[cell]):
                yield from self.after(Placement(face, cell)).fillings()
