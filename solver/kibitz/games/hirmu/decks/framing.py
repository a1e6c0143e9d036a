"""Finds the table among a file's rows: its header and its cards, without titles, comments and totals."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.table import (
    Cell,
    Column,
    Numbered,
    Remarks,
    Row,
    Table,
    Verdict,
    is_rule,
    starts_as_comment,
    text_cell,
    usual_width,
    with_unit,
)
from kibitz.games.hirmu.decks.units import is_known_unit
from kibitz_models.errors import UnreadableError, counted, quoted
from kibitz_models.hirmu.deck import clan_key

HEADER_REACH = 20  # How far below the first row with numbers a header may be, since titles hold numbers too.


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.cells]


def _filled(row: Row) -> int:
    return sum(not cell.is_blank for cell in row.cells)


def _numbers(row: Row) -> int:
    return sum(cell.quantity is not None for cell in row.cells)


def _label(row: Row) -> str:
    return next(filter(None, _texts(row)), "")


def _is_comment(row: Row) -> bool:
    """`#Hashtag,2,15` is a card, and `# Rex,12,8000` one that was put aside."""
    first = row.cells[0]
    return starts_as_comment(first.text) and not first.fault and (first.text[1] == " " or not _numbers(row))


def _runs_across(rows: list[Row]) -> bool:
    """Whether each card is a column, with the headings down the left."""
    labels = [row.cells[0].text for row in rows]
    measures = sum(label in headings.MEASURE for label in labels)
    is_headed = any(text in headings.MEASURE for row in rows for text in _texts(row)[1:])
    return measures >= max(2, len(rows) / 3) and not is_headed


def _turned(rows: list[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue=Cell())
    return [Row(Numbered(number, "column"), list(cells)) for number, cells in enumerate(columns, 1)]


class _HeaderSearch:
    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows
        with_numbers = [row for row in rows if _numbers(row)]
        counts = Counter(map(_numbers, with_numbers))
        self._usual_numbers = max(counts, key=lambda count: (counts[count], count), default=0)
        self._width = usual_width(map(_texts, rows))[1]
        places = Counter(index for row in with_numbers for index, cell in enumerate(row.cells) if cell.quantity)
        self._number_places = [index for index, count in places.items() if 2 * count > len(with_numbers)]
        cards = (i for i, row in enumerate(rows) if _numbers(row) and _filled(row) >= min(self._usual_numbers, 3))
        self.first_card = next(cards, next((i + 1 for i, row in enumerate(rows) if _filled(row) > 1), 0))

    def _could_be_header(self, row: Row, is_above_cards: bool) -> bool:
        texts = _texts(row)
        if _filled(row) <= max(self._usual_numbers, 1) - (not texts[0]) and _filled(row) < self._width:
            return False
        if not _numbers(row) or any(text in headings.NAME for text in texts) or (is_above_cards and _has_years(row)):
            return True
        # A heading may look like a number, as `0-60 mph` does, and a card may have a bad cell.
        over_numbers = [row.cells[index] for index in self._number_places if index < len(texts)]
        words = sum(not (cell.quantity or cell.is_blank or cell.fault) for cell in over_numbers)
        is_helped = any(map(headings.is_known, texts)) and all(c.quantity.unit for c in row.cells if c.quantity)
        return is_above_cards and words > (0 if is_helped else len(over_numbers) / 2)

    def header(self) -> Row | None:
        near = enumerate(self._rows[: self.first_card + HEADER_REACH])
        likely = [(i, row) for i, row in near if self._could_be_header(row, i <= self.first_card)]
        if known := [row for _, row in likely if any(map(headings.is_known, _texts(row)))]:
            return max(known, key=_filled)
        above = [row for i, row in likely if i <= self.first_card]
        return above[-2] if len(above) > 1 and _is_second_header(above[-1]) else next(reversed(above), None)

    def header_in_comment(self, comments: list[Row]) -> Row | None:
        top = self._rows[self.first_card].place.number if self.first_card < len(self._rows) else 0
        for row in reversed(comments):
            bare = Row(row.place, [text_cell(row.cells[0].text[1:]), *row.cells[1:]])
            if row.place.number < top and len(row.cells) == self._width and self._could_be_header(bare, True):
                return bare
        return None


def _has_years(row: Row) -> bool:
    """As in `Club,2021,2022,2023`."""
    texts = [cell.text for cell in row.cells if cell.quantity]
    years = [int(text) for text in texts if re.fullmatch("(19|20)[0-9]{2}", text)]
    return len(years) == len(texts) > 2 and {later - year for year, later in pairwise(years)} in ({1}, {-1})


def _is_second_header(row: Row) -> bool:
    """Units, or which end wins, under the headings of the numbers."""
    return row.cells[0].is_blank and not _numbers(row)


def _without_summaries(body: list[Row], remarks: Remarks) -> list[Row]:
    cards = [index for index, row in enumerate(body) if _numbers(row) and _label(row) not in headings.SUMMARY]
    kept = []
    for index, row in enumerate(body):
        if _label(row) in headings.SUBTOTAL or (_label(row) in headings.SUMMARY and index > max(cards[-1:] or [-1])):
            remarks.note(f"skipped the summary {quoted(_label(row))} in {row.place}")
        else:
            kept.append(row)
    return kept


def _header_and_body(rows: list[Row], remarks: Remarks) -> tuple[list[str] | None, list[Row]]:
    comments, rows = [row for row in rows if _is_comment(row)], [row for row in rows if not _is_comment(row)]
    if not usual_width(map(_texts, rows))[0]:
        raise UnreadableError("", "holds no cards: each needs a row with its name and its numbers")
    if _runs_across(rows):
        remarks.note("each column of the file is a card, so its rows are numbered as columns here")
        rows = _turned(rows)
    search = _HeaderSearch(rows)
    header = search.header()
    start = rows.index(header) + 1 if header else search.first_card
    while not header and start and any(text in headings.SPECIAL_CARD for text in _texts(rows[start - 1])[:2]):
        start -= 1
    if skipped := rows[: start - bool(header)]:
        remarks.note(f"skipped {counted(len(skipped), 'row')} above the table, from {quoted(_label(skipped[0]))}")
    header = header or search.header_in_comment(comments)
    for row in comments:
        if _numbers(row):
            remarks.warn(f"{row.place}: {quoted(_label(row))} is left out as a comment. If it is a card, remove the #")
    if remarked := [row for row in comments if not _numbers(row) and not (header and row.place == header.place)]:
        remarks.note(f"skipped {counted(len(remarked), 'comment')}")
    if not header:
        return None, rows[start:]
    titles, body = _texts(header), [row for row in rows[start:] if row.cells != header.cells]
    if body and _is_second_header(body[0]) and _filled(body[0]) >= max(map(_numbers, body)) / 2 > 0:
        pairs = zip_longest(titles, _texts(body.pop(0)), fillvalue="")
        titles = [f"{title} ({unit.strip('()[]')})" if title and unit else title or unit for title, unit in pairs]
    return titles, body


def _without_long_rows(body: list[Row], width: int, remarks: Remarks) -> list[Row]:
    kept = [row for row in body if not any(_texts(row)[width:])]
    for row in (row for row in body if any(_texts(row)[width:])):
        cause = f"has {len(row.cells)} cells, not {width}"
        if 2 * len(kept) < len(body):
            raise UnreadableError(row.place, f"{cause}: quote any that holds the divider")
        way_on = "To keep it, quote the cell that holds the divider"
        remarks.warn(f"{row.place}: {quoted(_label(row))} {cause}, so the card is left out. {way_on}")
    return kept


def _take_labels(columns: list[Column]) -> bool:
    """In `Rex,speed,27,power,90` the headings stand in every row, each before its number."""
    pairs = [(before, column) for before, column in pairwise(columns) if any(cell.quantity for cell in column.cells)]
    usual = {
        label: Counter(label.words).most_common(1)[0] for label, _ in pairs if label.words and not label.quantities
    }
    if not 2 <= len(pairs) == len(usual) or any(2 * count <= len(label.words) for label, (_, count) in usual.items()):
        return False
    for label, column in pairs:
        word = usual[label][0]
        column.heading = label.filled[label.words.index(word)].text.rstrip(".:= ")
        label.stated = Verdict("ignored", f"the label of column {column.number}")
        for row, cell in enumerate(label.cells):
            if not cell.is_blank and clan_key(cell.text) != word:
                column.cells[row] = Cell(column.cells[row].text, fault=f"is labelled {quoted(cell.text)}")
    return True


def _has_units(column: Column) -> bool:
    """And not the army units that a deck's cards may belong to."""
    return any(map(is_known_unit, column.words))


def take_units(table: Table) -> None:
    """A column of units belongs to the numbers before it."""
    for index, (before, column) in enumerate(pairwise(table.columns)):
        if headings.says_unit(column.heading) and before.quantities and not column.quantities and _has_units(column):
            cells = [with_unit(cell, unit) for cell, unit in zip(before.cells, column.cells, strict=True)]
            table.columns[index] = replace(before, cells=cells)
            column.stated = Verdict("ignored", f"the units of column {before.number}")


def framed(rows: list[Row], source: str, titles: list[str] | None = None) -> Table:
    """With `titles`, the source has its header apart, and every row is a card."""
    remarks = Remarks(notes=[(f"read as {source}",)])
    body = [row for row in rows if not is_rule(_texts(row))]
    if titles is None:
        titles, body = _header_and_body(body, remarks)
    body = _without_summaries(body, remarks)
    if not body:
        raise UnreadableError("", "holds no cards under its header")
    width = len(titles) if titles else usual_width(map(_texts, body))[1]
    body = _without_long_rows(body, width, remarks)
    columns = [
        Column(index + 1, title, [row.cells[index] if index < len(row.cells) else Cell() for row in body])
        for index, title in enumerate(titles or [""] * width)
    ]
    if not titles and _take_labels(columns):
        remarks.note("each row names its own numbers")
    return Table(columns, [row.place for row in body], remarks, has_header=bool(titles))
