"""The table of typed cells that every source becomes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from kibitz.games.hirmu.decks.numbers import Quantity, quantity_in
from kibitz_models.errors import UnreadableError
from kibitz_models.hirmu.deck import clan_key
from kibitz_models.places import Line
from kibitz_models.words import Word, Words

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 200, 250_000
_BLANKS = frozenset(("", "-", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan"))
_SPREADSHEET_ERROR = re.compile(r"#(N/A|N/D|NV|[^\W\d]+(/0)?[!?])|Err:\d+", re.IGNORECASE)

# `highest` and `lowest` are attributes, by which end wins.
Role = Literal["name", "clan", "code", "special", "highest", "lowest", "symbols", "copies", "ignored"]
ATTRIBUTE: tuple[Role, ...] = ("highest", "lowest")


class Cell(NamedTuple):
    text: str = ""
    quantity: Quantity | None = None
    fault: str = ""  # Why the cell holds nothing that can be used, as the rest of a sentence.

    @property
    def is_blank(self) -> bool:
        return not self.fault and self.text.casefold() in _BLANKS


UNSAVED_FORMULA = Cell("a formula", fault="is a formula with no saved value")


def text_cell(text: str) -> Cell:
    text = " ".join(text.split())
    return error_cell(text) if _SPREADSHEET_ERROR.fullmatch(text) else Cell(text, quantity_in(text))


def error_cell(text: str) -> Cell:
    return Cell(text, fault=f"is the spreadsheet error {text}")


def number_cell(value: Decimal, unit: str = "") -> Cell:
    text = f"{value.normalize():f} {unit}".strip()
    return Cell(text, Quantity(text, unit.casefold(), exact=value))


def with_unit(cell: Cell, unit: Cell) -> Cell:
    if not cell.quantity or cell.quantity.unit or unit.is_blank:
        return cell
    text = f"{cell.text} {unit.text}"
    return Cell(text, cell.quantity._replace(text=text, unit=unit.text.casefold()))


def date_cell(text: str) -> Cell:
    return Cell(text, fault=f"is the date {text}, which a spreadsheet may have made of a number or a range")


@dataclass(frozen=True)
class Numbered(Line):
    """A row of a sheet, or an entry of a list."""

    noun: str

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"


class Row(NamedTuple):
    place: Line
    cells: list[Cell]


class Verdict(NamedTuple):
    role: Role
    reason: str


@dataclass(eq=False)
class Column:
    number: int
    heading: str
    cells: list[Cell]
    stated: Verdict | None = None  # What the file itself says of the column.

    @cached_property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if not cell.is_blank]

    @cached_property
    def words(self) -> list[str]:
        return [clan_key(cell.text) for cell in self.filled]

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [cell.quantity for cell in self.cells if cell.quantity]

    def __str__(self) -> str:
        return f"the column {self.heading[:40]!r}" if self.heading else f"column {self.number}"


@dataclass
class Remarks:
    """Sentences, without their full stops. Notes say how the file was read; warnings, what may be wrong or is lost."""

    notes: list[Words] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)

    def note(self, *words: Word) -> None:
        self.notes.append(words)

    def warn(self, *words: Word) -> None:
        self.warnings.append(words)


@dataclass
class Table:
    columns: list[Column]
    places: list[Line]  # Of each card.
    remarks: Remarks
    has_header: bool = True
    stores_numbers: bool = False
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)

    def reference(self, *columns: Column) -> str:
        """The columns as an option takes them: by heading where that is plain, and otherwise by number."""
        headings = Counter(column.heading.casefold() for column in self.columns)
        plain = all(
            re.fullmatch(r"[^\W\d][\w ]{0,30}", c.heading) and headings[c.heading.casefold()] == 1 for c in columns
        )
        return ",".join(column.heading if plain else str(column.number) for column in columns)


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
        raise UnreadableError("", f"is over the limit of {limits}")


def usual_width(rows: Iterable[Sequence[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of cells over one, and that number."""
    widths = Counter(len(row) for row in rows if sum(map(bool, row)) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def is_rule(texts: Iterable[str]) -> bool:
    """An empty row, or a line drawn across the table."""
    return not any(text.strip("-=:+| ") for text in texts)


def starts_as_comment(text: str) -> bool:
    return bool(re.match(r"#\s*[^\W\d]", text))
