"""OpenDocument spreadsheets, as LibreOffice saves them."""

import io
import re
from decimal import Decimal
from functools import partial

from odfdo import Document, Element

from kibitz.games.hirmu.decks.numbers import quantity_in, value_of
from kibitz.games.hirmu.decks.sources.grid import Grid, Sheet
from kibitz.games.hirmu.decks.table import UNSAVED_FORMULA, Cell, date_cell, number_cell, text_cell

_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def _number(stored: Decimal, shown: str) -> Cell:
    """The cell's text gives the unit, and tells whether the format shows thousands, as `8.0 t` does for 8000."""
    if not (quantity := quantity_in(shown)) or not quantity.unit:
        return number_cell(stored)
    figures = [value_of(quantity, mark) for mark in ".,"]
    scaled = (stored / 1000**power for power in range(3))
    value = next((value for value in scaled if any(abs(abs(value) - abs(figure)) <= 1 for figure in figures)), stored)
    return number_cell(value, quantity.unit)


def _typed(cell: Element) -> Cell:
    attribute = cell.get_attribute_string
    shown = " ".join(part.inner_text for part in cell.children if part.tag == "text:p")
    kind, stored = attribute("office:value-type"), Decimal(attribute("office:value") or 0)
    if shown.startswith(("#", "Err:")) and text_cell(shown).fault:
        return text_cell(shown)
    match kind:
        case "float" | "currency":
            return _number(stored, shown)
        case "percentage":
            return number_cell(stored * 100, "%")
        case "time" if duration := _DURATION.fullmatch(attribute("office:time-value") or ""):
            hours, minutes, seconds = map(Decimal, duration.groups())
            return number_cell(round(3600 * hours + 60 * minutes + seconds, 3), "s")
        case "date" if not re.fullmatch(r"\d{4}", shown):
            return date_cell((attribute("office:date-value") or shown)[:10])
        case "boolean":
            return text_cell(attribute("office:boolean-value") or shown)
        case None if attribute("table:formula") and not cell.children:
            return UNSAVED_FORMULA
    return text_cell(shown)


def _count(element: Element, what: str) -> int:
    return int(element.get_attribute_string(f"table:number-{what}") or 1)


def _grid_of(sheet: Element) -> Grid:
    """Equal neighbours are stored once with a count, which for the empty ones can be a million."""
    grid, top, merges = Grid(), 1, []
    for row in sheet.get_elements("descendant::table:table-row"):
        left, rows = 1, range(top, top + _count(row, "rows-repeated"))
        for element in row.children:
            columns = range(left, left + _count(element, "columns-repeated"))
            if element.tag == "table:table-cell" and (cell := _typed(element)).text:
                for number, column in ((number, column) for number in rows for column in columns):
                    grid.put(number, column, cell)
                if (span := _count(element, "rows-spanned")) > 1:
                    merges.append((left, top, top + span - 1))
            left = columns.stop
        top = rows.stop
    for merge in merges:
        grid.merge_down(*merge)
    return grid


def sheets_in(data: bytes) -> list[Sheet]:
    book = Document(io.BytesIO(data))
    return [
        Sheet(sheet.name or "", not book.get_table_displayed(index), partial(_grid_of, sheet))
        for index, sheet in enumerate(book.body.tables)
    ]
