"""OpenDocument spreadsheets, as LibreOffice saves them."""

import io
import re
from decimal import Decimal
from functools import partial

from odfdo import Document, Element

from kibitz.games.hirmu.decks.numbers import currencies_in, quantity_in, value_of
from kibitz.games.hirmu.decks.sources.grid import Grid, Sheet
from kibitz.games.hirmu.decks.table import UNCOMPUTED, Cell, date_cell, number_cell, text_cell

_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def _number(stored: Decimal, shown: str) -> Cell:
    """The cell's text gives the unit, unless it shows another number, as `0.4 million` does for 380000."""
    quantity = quantity_in(shown)
    is_same = quantity and any(abs(abs(value_of(quantity, mark)) - abs(stored)) * 2 <= 1 for mark in ".,")
    return number_cell(stored, " ".join([quantity.unit if quantity and is_same else "", *currencies_in(shown)]).strip())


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
            return date_cell(attribute("office:date-value") or shown)
        case "boolean":
            return text_cell(attribute("office:boolean-value") or shown)
        case None if attribute("table:formula") and not cell.children:
            return UNCOMPUTED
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
