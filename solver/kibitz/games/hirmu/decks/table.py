"""The table of typed cells that every source becomes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from kibitz.games.hirmu.answers import Role
from kibitz.games.hirmu.decks import directions
from kibitz.games.hirmu.decks.numbers import Quantity, bare_unit, quantity_in
from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.hirmu.deck import clan_key
from kibitz_models.places import Line
from kibitz_models.words import Words

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 200, 250_000
_BLANKS = frozenset(("", "-", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan"))
_SPREADSHEET_ERROR = re.compile(r"#(N/A|N/D|NV|[^\W\d]+(/0)?[!?])|Err:\d+", re.IGNORECASE)


class Cell(NamedTuple):
    text: str = ""
    quantity: Quantity | None = None
    fault: str = ""  # What the cell is, if it holds nothing that can be used.

    @property
    def is_blank(self) -> bool:
        return not self.fault and self.text.casefold() in _BLANKS


UNCOMPUTED = Cell("a formula", fault="a formula that was never computed")


def text_cell(text: str) -> Cell:
    if _SPREADSHEET_ERROR.fullmatch(text := " ".join(text.split())):
        return Cell(text, fault="a spreadsheet error")
    return Cell(text, quantity_in(text))


def number_cell(value: Decimal, unit: str = "") -> Cell:
    text = f"{value.normalize():f} {unit}".strip()
    return Cell(text, Quantity(text, bare_unit(unit), exact=value))


def with_unit(cell: Cell, unit: str) -> Cell:
    if not cell.quantity or cell.quantity.unit or unit.casefold() in _BLANKS:
        return cell
    return Cell(text := f"{cell.text} {unit}", cell.quantity._replace(text=text, unit=bare_unit(unit)))


def date_cell(day: object) -> Cell:
    return Cell(str(day)[:10], fault="a date, as a spreadsheet may make of a number or a range")


@dataclass(frozen=True)
class Numbered(Line):
    noun: str  # A row of a sheet, or a card of a list.

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"


class Row(NamedTuple):
    place: Line
    cells: list[Cell]


@dataclass(eq=False)
class Column:
    number: int
    heading: str
    cells: list[Cell]
    stated: tuple[Role, str] | None = None  # The role that the file itself gives it, and how.
    winners: dict[Role | None, str] = field(default_factory=dict)  # Which end it says wins, or None if that is unclear.

    @cached_property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if not cell.is_blank]

    @cached_property
    def words(self) -> list[str]:
        return [clan_key(cell.text) for cell in self.filled]

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [cell.quantity for cell in self.cells if cell.quantity]

    def hear(self, field: str, value: object) -> None:
        """Something that the file says of the column, which should tell which end wins."""
        self.winners[directions.in_field(field, value)] = f"{quoted(field.strip())} is {quoted(value)}"

    def __str__(self) -> str:
        return f"the column {self.heading[:40]!r}" if self.heading else f"column {self.number}"


@dataclass
class Table:
    """Notes say how the file was read, and warnings what is left out."""

    columns: list[Column]
    places: list[Line]  # Of each card.
    notes: list[Words]
    warnings: list[Words] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # Titles, footnotes and the like, which may speak of who wins.
    is_across: bool | None = None  # None where the source has no rows and columns.
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)

    def reference(self, *columns: Column) -> str:
        """The columns as an option takes them: by heading where that is plain, and otherwise by number."""
        counts = Counter(column.heading.casefold() for column in self.columns)
        plain = all(
            re.fullmatch(r"[^\W\d][\w ]{0,30}", c.heading) and counts[c.heading.casefold()] < 2 for c in columns
        )
        return ",".join(column.heading if plain else str(column.number) for column in columns) or "none"


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
        raise UnreadableError("", f"is over the limit of {limits}")


def usual_width(rows: Iterable[Sequence[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of cells over one, and that number."""
    widths = Counter(len(row) for row in rows if sum(map(bool, row)) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def starts_as_comment(text: str) -> bool:
    return bool(re.match(r"#\s*[^\W\d]", text))
