"""Solves a fill or a pencil puzzle as a person would: by named deductions, the easiest first.

A deduction that holds goes on holding as more is noted. So what a grade can solve does not depend on their order.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from kibitz.games.quartex.puzzles.notes import Notes
from kibitz.kit.puzzle import GRADES, Grade
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Cell, Point
from kibitz_models.quartex.tiles import Tile

MOST_FORCED = 2  # In a what-if. A longer chain cannot be followed in the head, or told in one step: it is a guess.


class Home(NamedTuple):
    """Only this tile fits the cell, or with `by_place` only this cell takes the tile."""

    tile: Tile
    cell: Cell
    by_place: bool

    def apply(self, notes: Notes) -> None:
        if self.cell in notes.open_cells:
            notes.settle(self.tile, self.cell)

    def found_in(self, notes: Notes) -> "Home | None":
        return next((home for home in homes(notes) if home[:2] == self[:2]), None)

    def effort(self, notes: Notes) -> tuple[int, ...]:
        return self.by_place, len(notes.unknown_corners(self.cell))


class SharedCorner(NamedTuple):
    """All that fits the cell shows one of these symbols at the corner."""

    cell: Cell
    corner: int
    symbols: str

    def apply(self, notes: Notes) -> None:
        notes.narrow(notes.points_of[self.cell][self.corner], self.symbols)

    def found_in(self, notes: Notes) -> "SharedCorner | None":
        return _shared_corner(notes, self.cell, self.corner) if self.cell in notes.open_cells else None

    def effort(self, notes: Notes) -> tuple[int, ...]:
        return len(self.symbols), len(notes.tiles_for(self.cell))


class WhatIf(NamedTuple):
    """The symbol at the point would force these homes, and come to a dead end. `forced` is None if that is far off."""

    point: Point
    symbol: str
    forced: tuple[Home, ...] | None
    dead_end: Cell | Tile

    def apply(self, notes: Notes) -> None:
        notes.narrow(self.point, notes.symbols[self.point].replace(self.symbol, ""))

    def found_in(self, notes: Notes) -> "WhatIf | SharedCorner | None":
        """In its plainest form."""
        if self.symbol not in notes.symbols[self.point]:
            return None
        for cell, corner in notes.corners_at[self.point]:
            if cell in notes.open_cells and self.symbol not in (symbols := notes.shown_at(cell, corner)):
                return SharedCorner(cell, corner, symbols)
        if self.forced is None:
            return _far_what_if(notes, self.point, self.symbol)
        depths = range(len(self.forced) + 1)
        return next(filter(None, (_what_if(notes, self.point, self.symbol, depth) for depth in depths)), None)


Deduction = Home | SharedCorner | WhatIf


def homes(notes: Notes) -> Iterator[Home]:
    return map(Home._make, notes.forced())


def _shared_corner(notes: Notes, cell: Cell, corner: int) -> SharedCorner | None:
    symbols = notes.shown_at(cell, corner)
    return SharedCorner(cell, corner, symbols) if symbols != notes.symbols[notes.points_of[cell][corner]] else None


def shared_corners(notes: Notes) -> Iterator[SharedCorner]:
    corners = ((cell, corner) for cell in notes.open_cells for corner in notes.unknown_corners(cell))
    return filter(None, (_shared_corner(notes, cell, corner) for cell, corner in corners))


def _supposing(notes: Notes, point: Point, symbol: str) -> Notes:
    trial = notes.copy()
    trial.narrow(point, symbol)
    return trial


def _dead_end_within(notes: Notes, depth: int) -> tuple[tuple[Home, ...], Cell | Tile] | None:
    if (dead_end := notes.dead_end()) is not None:
        return (), dead_end
    for home in homes(notes) if depth else ():
        home.apply(after := notes.copy())
        if found := _dead_end_within(after, depth - 1):
            return (home, *found[0]), found[1]
    return None


def _what_if(notes: Notes, point: Point, symbol: str, depth: int) -> WhatIf | None:
    found = _dead_end_within(_supposing(notes, point, symbol), depth)
    return WhatIf(point, symbol, *found) if found else None


def _far_what_if(notes: Notes, point: Point, symbol: str) -> WhatIf | None:
    solves(trial := _supposing(notes, point, symbol), "medium")
    dead_end = trial.dead_end()
    return None if dead_end is None else WhatIf(point, symbol, None, dead_end)


def _suppositions(notes: Notes) -> list[tuple[Point, str]]:
    """First those at the points with the fewest symbols left, where ruling one out tells most."""
    points = sorted(
        (point for point in notes.symbols if not notes.is_known(point)), key=lambda p: len(notes.symbols[p])
    )
    return [(point, symbol) for point in points for symbol in notes.symbols[point]]


def _first_what_if(notes: Notes, depth: int) -> WhatIf | None:
    return next(filter(None, (_what_if(notes, *supposed, depth) for supposed in _suppositions(notes))), None)


def points_to_suppose(notes: Notes, depth: int) -> int:
    """At how many points some symbol comes to a dead end within so many forced tiles."""
    return sum(
        any(_what_if(notes, point, symbol, depth) for symbol in symbols)
        for point, symbols in notes.symbols.items()
        if len(symbols) > 1
    )


def _what_ifs_in_turn(notes: Notes, answer: Mapping[Point, str]) -> Iterator[WhatIf]:
    """Each is found in the notes as they then are. A supposition that has lately come to nothing is tried last."""
    failed: dict[tuple[Point, str], int] = {}
    for turn in count():
        wrong = [(point, symbol) for point, symbol in _suppositions(notes) if answer.get(point) != symbol]
        for supposed in sorted(wrong, key=lambda supposed: failed.get(supposed, -1)):
            if found := _what_if(notes, *supposed, MOST_FORCED):
                yield found
                break
            failed[supposed] = turn
        else:
            return


def solves(
    notes: Notes,
    grade: Grade,
    is_enough: Callable[[Notes], bool] = lambda notes: False,
    answer: Mapping[Point, str] = {},
) -> bool:
    """Notes all that the grade's deductions find, until the board is full or `is_enough` says so.

    The `answer` only saves time, since no right symbol leads to a dead end.
    """
    what_ifs = _what_ifs_in_turn(notes, answer)
    while notes.open_cells and not is_enough(notes):
        if notes.dead_end() is not None:
            return False
        found: list[Deduction] = list(homes(notes))
        if not found and grade != "easy":
            found += shared_corners(notes)
        if not found and grade == "hard":
            found += islice(what_ifs, 1)
        if not found:
            return False
        for deduction in found:
            deduction.apply(notes)
    return True


def grade_of(notes: Notes, answer: Mapping[Point, str]) -> Grade | None:
    return next((grade for grade in GRADES if solves(notes, grade, answer=answer)), None)


def easiest(notes: Notes) -> Deduction | None:
    """Beyond the grades it follows a what-if to any depth, which a hard fill puzzle of version 1 can need."""
    Deadline().check()
    if home := min(homes(notes), key=lambda home: home.effort(notes), default=None):
        return home
    if shared := min(shared_corners(notes), key=lambda shared: shared.effort(notes), default=None):
        return shared
    near = (_first_what_if(notes, depth) for depth in range(MOST_FORCED + 1))
    far = (_far_what_if(notes, *supposed) for supposed in _suppositions(notes))
    return next(filter(None, near), None) or next(filter(None, far), None)
