"""A sheet, as the readers of xlsx and ods hand it over."""

from collections.abc import Callable
from typing import NamedTuple

from kibitz.games.hirmu.decks.table import Cell, Numbered, Row, check_size


class Grid:
    """The filled cells of a sheet. Rows and columns count from 1."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, Cell]] = {}
        self._width = 0

    def put(self, row: int, column: int, cell: Cell) -> None:
        if cell.text:
            self._rows.setdefault(row, {})[column] = cell
            self._width = max(self._width, column)
            check_size(len(self._rows), self._width)

    def merge_down(self, column: int, first: int, last: int) -> None:
        """A cell that is merged over several rows belongs to each of them."""
        if cell := self._rows.get(first, {}).get(column):
            for row in self._rows.keys() & range(first, last + 1):
                self._rows[row][column] = cell

    def rows(self) -> list[Row]:
        return [
            Row(Numbered(number, "row"), [cells.get(column, Cell()) for column in range(1, self._width + 1)])
            for number, cells in sorted(self._rows.items())
        ]


class Sheet(NamedTuple):
    title: str
    is_hidden: bool
    grid: Callable[[], Grid]
