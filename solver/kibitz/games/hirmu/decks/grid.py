"""A spreadsheet or a text table as rows of cells, whatever divides them."""

import csv
import io
import re
import zipfile
from collections import Counter
from typing import NamedTuple

from kibitz_models.errors import UnreadableError
from kibitz_models.files import MAX_BYTES
from kibitz_models.places import Line

MAX_ROWS, MAX_COLUMNS = 5000, 200
_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    rows: list[Row]
    layout: str
    typed: bool = False  # Its numbers were stored as numbers, so their points are decimal points.


def _kept(rows: list[Row]) -> list[Row]:
    """Without empty rows, comment lines and rules."""
    tidy = (Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows)
    return [
        row
        for row in tidy
        if any(cell.strip("-=:") for cell in row.cells) and not re.match(r"#\s*[^\W\d]", row.cells[0])
    ]


def usual_width(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest number of cells over one, and that number."""
    widths = Counter(len(row.cells) for row in rows if sum(map(bool, row.cells)) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _split(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return _kept([Row(reader.line_num, cells) for cells in reader])
    except csv.Error as error:
        raise UnreadableError(Line(reader.line_num), str(error)) from None


def _split_on_spaces(text: str) -> list[Row]:
    """Columns that are lined up have wide gaps. With single spaces, extra words belong to the name."""
    wide = _kept([Row(line, re.split(r" {2,}", row.strip())) for line, row in enumerate(text.split("\n"), 1)])
    narrow = _split("\n".join(row.strip() for row in text.split("\n")), " ")
    if usual_width(wide)[0] >= usual_width(narrow)[0]:
        return wide
    width = min((len(row.cells) for row in narrow if any(re.match(r"[-.]?\d", c) for c in row.cells[-1:])), default=0)
    cuts = (max(len(row.cells) - width, 0) + 1 if width else 1 for row in narrow)
    return [Row(line, [" ".join(cells[:cut]), *cells[cut:]]) for (line, cells), cut in zip(narrow, cuts, strict=True)]


def text_grid(text: str) -> Grid:
    text = re.sub(r"\r\n?", "\n", text).replace("\x1a", "")
    if text.count("\n") > 10 * MAX_ROWS:
        raise UnreadableError("", f"has over {10 * MAX_ROWS:,} lines")
    text = re.sub(r'\A"?sep=."?(?=\n)', "", text, flags=re.IGNORECASE)
    grids = [
        Grid(_split(text, mark), f"columns divided by {name}") for mark, name in _DELIMITERS.items() if mark in text
    ]
    # A mark that divides most rows evenly is taken in the order above: commas also occur inside numbers.
    for grid in grids:
        if usual_width(grid.rows)[0] > 0.8 * len(grid.rows) and not _is_decimal_comma_only(grid, text):
            return grid
    grids.append(Grid(_split_on_spaces(text), "columns divided by spaces"))
    return max(grids, key=lambda grid: usual_width(grid.rows)[0] * (1 if "spaces" in grid.layout else 1.5))


def _is_decimal_comma_only(grid: Grid, text: str) -> bool:
    return "commas" in grid.layout and not re.search(r"\D,|,\D", text)


def workbook_grid(data: bytes) -> Grid:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 2 * MAX_BYTES:
            raise UnreadableError("", f"unpacks to over {2 * MAX_BYTES // 2**20} MB")
        sheets = []
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[:20]:
            sheet.reset_dimensions()
            values = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
            rows = [
                Row(line, ["" if cell is None else str(cell) for cell in row]) for line, row in enumerate(values, 1)
            ]
            sheets.append(Grid(_kept(rows), f"the sheet {sheet.title!r}", typed=True))
    except UnreadableError:
        raise
    except Exception as error:  # The library passes on whatever its zip and XML readers raise.
        raise UnreadableError("", f"is not an xlsx workbook that can be read: {error}") from None
    return max(sheets, key=lambda grid: len(grid.rows), default=Grid([], "no sheet"))
