"""Which of a workbook's sheets holds the deck."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.framing import framed
from kibitz.games.hirmu.decks.sources.grid import Sheet
from kibitz.games.hirmu.decks.table import Row, Table
from kibitz_models.errors import UnreadableError, located, quoted, unknown
from kibitz_models.files import MAX_BYTES
from kibitz_models.words import Option

MAX_SHEETS = 20  # That are searched for a deck. Any may be chosen.


@contextmanager
def _library_errors() -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:  # The libraries pass on whatever their zip and XML readers raise.
        raise UnreadableError("", f"is not an xlsx or ods workbook that can be read: {error}") from None


def _sheets_in(data: bytes) -> list[Sheet]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > 2 * MAX_BYTES:
        raise UnreadableError("", f"unpacks to over {2 * MAX_BYTES // 2**20} MB")
    # Each library is slow to import.
    if "content.xml" in archive.namelist():
        from kibitz.games.hirmu.decks.sources.ods import sheets_in
    else:
        from kibitz.games.hirmu.decks.sources.xlsx import sheets_in
    return sheets_in(data)


def _rows_of(sheet: Sheet) -> list[Row]:
    with _library_errors(), located(f"sheet {quoted(sheet.title)}"):
        return sheet.grid().rows()


def _table_of(sheet: Sheet, rows: list[Row]) -> Table:
    table = framed(rows, f"the sheet {quoted(sheet.title)}")
    table.sheet, table.stores_numbers = sheet.title, True
    return table


def _named(sheets: list[Sheet], wanted: str) -> Sheet:
    for sheet in sheets:
        if sheet.title.strip().casefold() == wanted.strip().casefold():
            return sheet
    for number, sheet in enumerate(sheets, 1):
        if str(number) == wanted.strip():
            return sheet
    raise UnreadableError("--sheet", unknown("sheet", wanted, (sheet.title for sheet in sheets)))


def _has_numbers(table: Table) -> bool:
    return any(column.quantities for column in table.columns)


def _likeness_to_a_deck(table: Table) -> tuple[bool, bool, int]:
    has_names = any(column.heading in headings.NAME or column.heading in headings.THING for column in table.columns)
    return _has_numbers(table), has_names, len(table.places)


def _listed(titles: Iterable[object]) -> str:
    return ", ".join(map(quoted, titles))


def _likeliest(sheets: list[Sheet]) -> Table:
    tables = []
    for sheet in [sheet for sheet in sheets if not sheet.is_hidden][:MAX_SHEETS]:
        rows = _rows_of(sheet)
        with suppress(UnreadableError):
            tables.append(_table_of(sheet, rows))
    if not tables:
        cause = "holds no cards on a visible sheet: each needs a row with its name and its numbers"
        hidden = _listed(sheet.title for sheet in sheets if sheet.is_hidden)
        raise UnreadableError("", (cause, f". Choose a hidden one ({hidden})", Option("sheet")) if hidden else cause)
    best = max(tables, key=_likeness_to_a_deck)
    if rivals := [str(table.sheet) for table in tables if table is not best and _has_numbers(table)]:
        doubt = f"the sheet {quoted(best.sheet)} was read, but {_listed(rivals)} could be a deck too. Choose another"
        best.remarks.warn(doubt, Option("sheet", rivals[0]))
    if others := [quoted(s.title) + " (hidden)" * s.is_hidden for s in sheets if s.title not in (best.sheet, *rivals)]:
        best.remarks.note(f"sheets left out: {', '.join(others)}")
    return best


def workbook_table(data: bytes, wanted: str | None) -> Table:
    with _library_errors():
        sheets = _sheets_in(data)
    if wanted is None:
        table = _likeliest(sheets)
    else:
        sheet = _named(sheets, wanted)
        table = _table_of(sheet, _rows_of(sheet))
    table.sheets = [sheet.title for sheet in sheets]
    return table
