"""Which of a workbook's sheets holds the deck."""

import io
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from kibitz.games.hirmu.decks.framing import framed, heads_names, numbers_in
from kibitz.games.hirmu.decks.questions import Answer, question
from kibitz.games.hirmu.decks.sources.grid import Sheet
from kibitz.games.hirmu.decks.table import Row, Table
from kibitz_models.errors import UnreadableError, quoted, unknown
from kibitz_models.files import MAX_BYTES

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
        if sys.platform == "emscripten":  # Pyodide has no lxml.
            raise UnreadableError("", "is an ods workbook, which this site cannot read: save it as xlsx or CSV")
        from kibitz.games.hirmu.decks.sources.ods import sheets_in
    else:
        from kibitz.games.hirmu.decks.sources.xlsx import sheets_in
    return sheets_in(data)


def _named(sheets: list[Sheet], wanted: str) -> Sheet:
    by_name = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name |= {sheet.title.strip().casefold(): sheet for sheet in sheets}
    if sheet := by_name.get(wanted.strip().casefold()):
        return sheet
    raise UnreadableError("--sheet", unknown("sheet", wanted, (sheet.title for sheet in sheets)))


def _likeness_to_a_deck(rows: list[Row]) -> tuple[bool, bool, bool]:
    numbers = max(map(numbers_in, rows), default=0)
    return numbers > 0, numbers > 1 or any(map(heads_names, rows)), bool(rows)


def workbook_table(data: bytes, wanted: str | None, across: bool | None) -> Table:
    with _library_errors():
        sheets = _sheets_in(data)
        tried = [_named(sheets, wanted)] if wanted else [s for s in sheets if not s.is_hidden][:MAX_SHEETS]
        rows = {sheet.title: sheet.grid().rows() for sheet in tried or sheets[:1]}
    best = max(map(_likeness_to_a_deck, rows.values()))
    decks = [title for title in rows if _likeness_to_a_deck(rows[title]) == best]
    hidden = [sheet.title for sheet in sheets if sheet.is_hidden and not wanted and not best[0]]
    if len(decks + hidden) > 1 and (best[0] or hidden):
        cause = "several sheets could be the deck" if best[0] else "no visible sheet has numbers"
        raise question(cause, *(Answer(f"read {quoted(title)}", "sheet", title) for title in hidden or decks))
    table = framed(rows[decks[0]], f"the sheet {quoted(decks[0])}", across)
    table.asides += [" ".join(c.text for c in row.cells) for title in rows.keys() - decks[:1] for row in rows[title]]
    return replace(table, sheet=decks[0], sheets=[sheet.title for sheet in sheets])
