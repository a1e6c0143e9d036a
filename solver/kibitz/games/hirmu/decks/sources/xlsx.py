"""Excel's workbooks."""

import io
import re
import warnings
from decimal import Decimal
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kibitz.games.hirmu.decks.sources.grid import Grid, Sheet
from kibitz.games.hirmu.decks.table import UNSAVED_FORMULA, Cell, date_cell, error_cell, number_cell, text_cell
from kibitz.games.hirmu.decks.units import is_known_unit

SECONDS_A_DAY = 86_400
# A number format's literal text, its currency, and what only pads or colours a cell.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|[_*].|\[(?![hms]+\])[^\]]*\]')


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's streaming reader hides merged cells and unsaved formulas, and its full one has no limits."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


@cache
def _scale_and_unit(number_format: str) -> tuple[Decimal, str]:
    """`0%` shows a hundred times the number, and `0.0," t"` a thousandth of it, in tonnes."""
    positive = number_format.split(";")[0]
    codes = _LITERAL.sub("", positive)
    if "%" in codes:
        return Decimal(100), "%"
    shown = _LITERAL.sub(lambda literal: "".join(literal.groups("")), positive)
    tail = re.split(r"(?i)[0#?]+|general|@", shown)[-1]
    unit = tail.strip(" ,.")
    if not re.search(r"[^\W\d]|[%°€£$]", unit):
        return Decimal(1), ""
    return Decimal(1000) ** -(len(tail) - len(tail.lstrip(","))), unit


def _dated(serial: Decimal, number_format: str, epoch: object) -> Cell:
    codes = _LITERAL.sub("", number_format).casefold()
    if re.search("[hs]", codes) and not re.search("[dy]", codes):
        return number_cell(round(serial * SECONDS_A_DAY, 3), "s")
    try:
        date = from_excel(float(serial), epoch)
    except (OverflowError, ValueError):
        return error_cell("####")
    return number_cell(Decimal(date.year)) if codes == "yyyy" and serial >= 1 else date_cell(str(date)[:10])


def _typed(sheet: Any, stored: dict[str, Any]) -> Cell:
    value = stored["value"]
    match stored["data_type"]:
        case "f":
            return UNSAVED_FORMULA
        case _ if value is None:
            return Cell()
        case "e":
            return error_cell(value)
        case "d":
            return date_cell(str(value)[:10])
        case "n":
            # Excel shows 15 digits, and those after them are left over from binary fractions.
            number, number_format = Decimal(f"{value:.15g}"), ReadOnlyCell(sheet, **stored).number_format
            if number_format != "General" and is_date_format(number_format):
                return _dated(number, number_format, sheet.parent.epoch)
            scale, unit = _scale_and_unit(number_format)
            return number_cell(number * scale, unit)
    cell = text_cell(unescape(str(value)))
    if cell.quantity and not cell.quantity.unit:  # A number that was stored as text still has its format's unit.
        scale, unit = _scale_and_unit(ReadOnlyCell(sheet, **stored).number_format)
        return text_cell(f"{cell.text} {unit}") if scale == 1 and is_known_unit(unit.casefold()) else cell
    return cell


def _grid_of(sheet: Any) -> Grid:
    grid = Grid()
    with sheet._get_source() as source, warnings.catch_warnings(action="ignore"):
        parser = _Parser(source, sheet._shared_strings, data_only=True)
        for _, cells in parser.parse():
            for cell in cells:
                grid.put(cell["row"], cell["column"], _typed(sheet, cell))
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        grid.merge_down(merged.min_col, merged.min_row, merged.max_row)
    return grid


def sheets_in(data: bytes) -> list[Sheet]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions, which a deck does not use.
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return [Sheet(sheet.title, sheet.sheet_state != "visible", partial(_grid_of, sheet)) for sheet in book.worksheets]
