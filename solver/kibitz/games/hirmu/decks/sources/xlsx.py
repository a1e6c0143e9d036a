"""Excel's workbooks."""

import io
import re
import warnings
import zipfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kibitz.games.hirmu.decks.sources.grid import Grid, Sheet
from kibitz.games.hirmu.decks.table import UNCOMPUTED, Cell, date_cell, number_cell, text_cell, with_unit

# The built-in formats of East Asia and Thailand, which openpyxl takes for General.
LOCAL_DATES = {*range(27, 37), *range(50, 59), *range(71, 82)}
_ELAPSED = {"[m]": ("min", 60), "[mm]": ("min", 60), "[h]": ("h", 3600), "[hh]": ("h", 3600)}
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|([%$€£¥])|[_*].|\[[^\]]*\]')


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's streaming reader hides merged cells and unsaved formulas, and its full one has no limits."""

    is_computed = True

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        is_missing = cell["value"] is None and cell["data_type"] != "str"
        if (is_missing or not self.is_computed) and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


@cache
def _unit_of(number_format: str) -> str:
    """Empty where the format shows thousands or depends on the size, since its words are not of the stored number."""
    positive = number_format.split(";")[0]
    if re.search(r"[0#?],+(?![0#?,])", _LITERAL.sub(" ", positive)) or re.search(r"\[[<>]", number_format):
        return ""
    unit = "".join(part for parts in _LITERAL.findall(positive) for part in parts).strip(" ,.()")
    return unit if re.search(r"[^\W\d]|[%°€£$¥]", unit) else ""


def _typed(cell: Any) -> Cell:
    match cell.value:
        case _ if cell.data_type == "f":
            return UNCOMPUTED
        case None:
            return Cell()
        case time() | timedelta() as span:
            span = span if isinstance(span, timedelta) else datetime.combine(date.min, span) - datetime.min
            unit, seconds = _ELAPSED.get(cell.number_format, ("s", 1))
            return number_cell(Decimal(f"{span.total_seconds():.3f}") / seconds, unit)
        case date(year=year) as day:
            return number_cell(Decimal(year)) if cell.number_format == "yyyy" else date_cell(day)
        case number if cell.data_type == "n":
            # Excel shows 15 digits, and those after them are left over from binary fractions.
            is_share = "%" in _LITERAL.sub(r"\4", cell.number_format)
            return number_cell(
                Decimal(f"{number:.15g}") * 100**is_share, "%" * is_share or _unit_of(cell.number_format)
            )
    # A number that was stored as text still has its format's unit.
    return with_unit(text_cell(unescape(str(cell.value))), _unit_of(cell.number_format).replace("%", ""))


def _grid_of(sheet: Any, is_computed: bool) -> Grid:
    grid, book = Grid(), sheet.parent
    dates = book._date_formats | {
        index for index, style in enumerate(book._cell_styles) if style.numFmtId in LOCAL_DATES
    }
    with sheet._get_source() as source, warnings.catch_warnings(action="ignore"):
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, dates, book._timedelta_formats)
        parser.is_computed = is_computed
        for _, cells in parser.parse():
            for cell in cells:
                grid.put(cell["row"], cell["column"], _typed(ReadOnlyCell(sheet, **cell)))
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        grid.merge_down(merged.min_col, merged.min_row, merged.max_row)
    return grid


def sheets_in(data: bytes) -> list[Sheet]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions, which a deck does not use.
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    # openpyxl reports this mark even where the file has none.
    is_computed = not re.search(rb"fullCalcOnLoad=.(1|true)", zipfile.ZipFile(io.BytesIO(data)).read("xl/workbook.xml"))
    return [Sheet(s.title, s.sheet_state != "visible", partial(_grid_of, s, is_computed)) for s in book.worksheets]
