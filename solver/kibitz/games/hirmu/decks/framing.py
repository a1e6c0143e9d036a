"""Finds the table among a file's rows: its header and its cards, without titles, comments and totals."""

import math
import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import fmean, stdev

from kibitz.games.hirmu.decks import directions, headings
from kibitz.games.hirmu.decks.numbers import value_of
from kibitz.games.hirmu.decks.questions import Answer, question
from kibitz.games.hirmu.decks.side_notes import SIDE_NOTE
from kibitz.games.hirmu.decks.table import Cell, Column, Numbered, Row, Table, starts_as_comment, usual_width
from kibitz_models.errors import UnreadableError, counted, quoted
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, clan_key

HEADER_REACH = 20  # How far below the first row with numbers a header may be, since titles hold numbers too.
NO_CARDS = "holds no cards: each needs a row with its name and its numbers"


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.cells]


def _filled(row: Row) -> int:
    return sum(not cell.is_blank for cell in row.cells)


def numbers_in(row: Row) -> int:
    return sum(cell.quantity is not None for cell in row.cells)


def _label(row: Row) -> str:
    return next(filter(None, _texts(row)), "")


def heads_names(row: Row) -> bool:
    return any(text in headings.NAME or (text in headings.THING and _filled(row) > 2) for text in _texts(row))


def _is_comment(row: Row) -> bool:
    """`#Hashtag,2,15` is a card, and `# Rex,12,8000` one that was put aside."""
    first = row.cells[0]
    return starts_as_comment(first.text) and not first.fault and (first.text[1] == " " or not numbers_in(row))


def _is_about_columns(row: Row) -> bool:
    """Units, or which end wins."""
    is_labelled_so = (label := row.cells[0]).is_blank or label.text in headings.UNIT
    return (is_labelled_so or directions.is_spoken_of(label.text)) and not numbers_in(row)


def _runs_across(rows: list[Row]) -> bool:
    """Headings tell whether each card is a column. Without them, values that are more alike in rows raise the doubt."""
    if any(text in headings.MEASURE for row in rows for text in _texts(row)[1:]):
        return False
    if sum(_label(row) in headings.MEASURE for row in rows) >= max(2, len(rows) / 3):
        return True
    most = max(map(numbers_in, rows))
    numeric = [[cell.quantity for cell in row.cells] for row in rows if 2 * numbers_in(row) > most]
    whole = [column for column in zip(*numeric, strict=False) if all(column)]
    tops = [row for row in rows if _filled(row) >= most > numbers_in(row)]
    if len(whole) > 2 and 2 <= len(numeric) <= MAX_ATTRIBUTES and tops:
        sizes = [[math.log(0.1 + abs(float(value_of(q, ".")))) for q in column if q] for column in whole]
        down, along = fmean(map(stdev, sizes)), fmean(map(stdev, zip(*sizes, strict=True)))
        if along < down * (2 if len(whole) > len(numeric) + 1 else 0.4):  # A deck has more cards than attributes.
            across = Answer("read each column as a card", "across", "", {"across": True})
            by_rows = Answer("read each row as a card", "no-across", "", {"across": False})
            top, left = next(filter(None, _texts(tops[0])[::-1])), _label(max(rows, key=numbers_in))
            cause = f"the cards may run across the page, with {quoted(top)} as one, or down it, with {quoted(left)}"
            raise question(cause, across, by_rows)
    return False


def _turned(rows: list[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells for row in rows if _filled(row) > 1 and not _is_comment(row)), fillvalue=Cell())
    return [row for n, cells in enumerate(columns, 1) if _filled(row := Row(Numbered(n, "column"), list(cells)))]


def _header_and_start(rows: list[Row]) -> tuple[Row | None, int]:
    """The header has words over the columns of numbers, or years. A comment can be one."""
    numeric = [row for row in rows if numbers_in(row) and not _is_comment(row)]
    counts = Counter(index for row in numeric for index, cell in enumerate(row.cells) if cell.quantity)
    places = [index for index, count in counts.items() if 2 * count > len(numeric)] or list(counts) or [1]

    def is_header(row: Row) -> bool:
        cells = [row.cells[index] for index in places if index < len(row.cells)]
        years = [int(cell.text) for cell in cells if re.fullmatch("(19|20)[0-9]{2}", cell.text)]
        are_years = len(years) == len(places) > 2 and {b - a for a, b in pairwise(years)} in ({1}, {-1})
        words = sum(not (cell.quantity or cell.is_blank or cell.fault) for cell in cells)
        is_named = any(text in headings.NAME for text in _texts(row)) or (words and heads_names(row))
        return are_years or 2 * words > len(places) or bool(is_named and len(cells) == len(places))

    least = min(len(places) + 1, 3, max(map(_filled, rows), default=0))
    first = next((rows.index(row) for row in numeric if _filled(row) >= least and not is_header(row)), len(rows))
    named = (row for row in rows[: first + HEADER_REACH] if heads_names(row) and is_header(row))
    above = [row for row in rows[:first] if is_header(row)]
    in_order = [row for row in above if not _is_about_columns(row)][:: -1 if numeric else 1] or above[:1]
    if header := max([*named] or in_order, key=lambda row: (not _is_comment(row), _filled(row)), default=None):
        return header, rows.index(header) + 1
    while first and any(text in headings.SPECIAL_CARD for text in _texts(rows[first - 1])[:2]):
        first -= 1
    return None, first


def _cards_among(rows: list[Row], width: int, table: Table) -> list[Row]:
    sums = headings.SUMMARY | headings.EXTREME
    sums = sums if sum(_label(row) in sums for row in rows[-5:]) > 1 else headings.SUMMARY
    last = max((index for index, row in enumerate(rows) if numbers_in(row) and _label(row) not in sums), default=-1)
    cards = []
    for index, row in enumerate(rows):
        if _label(row) in headings.SUBTOTAL or (_label(row) in sums and index > last):
            table.notes.append((f"skipped the summary {quoted(_label(row))} in {row.place}",))
        elif any(_texts(row)[width:]):
            cause = f"{quoted(_label(row))} has {len(row.cells)} cells, not {width}, so the card is left out"
            table.warnings.append((f"{row.place}: {cause}. To keep it, quote the cell that holds the divider",))
        else:
            cards.append(row)
    if len(cards) < len(long := [row for row in rows if any(_texts(row)[width:])]):
        cause = f"has {len(long[0].cells)} cells, not {width}: quote any that holds the divider"
        raise UnreadableError(long[0].place, cause)
    return cards


def _describe(columns: list[Column], row: Row) -> None:
    label = row.cells[0].text
    is_of_winning = directions.is_spoken_of(label) or any(directions.in_text(t) for t in _texts(row) if t != "min")
    for column, cell in zip(columns[1:], row.cells[1:], strict=False):
        if cell.text and is_of_winning:
            column.hear(label or "wins", cell.text)
        elif not cell.is_blank:
            column.heading = f"{column.heading} ({cell.text.strip('()[]')})" if column.heading else cell.text


def _take_labels(columns: list[Column]) -> None:
    """In `Rex,speed,27,power,90` the headings stand in every row, each before its number."""
    pairs = [(before, column) for before, column in pairwise(columns) if column.quantities]
    labels = {word: cell.text for label, _ in pairs for word, cell in zip(label.words, label.filled, strict=True)}
    are_unnamed = all(not label.quantities and "value" in (b.heading.casefold() or "value") for label, b in pairs)
    if 1 < len(pairs) == len(labels) and len(columns[0].cells) > 1 and are_unnamed:
        rows = [{clan_key(a.cells[row].text): b.cells[row] for a, b in pairs} for row in range(len(columns[0].cells))]
        for (label, column), word in zip(pairs, labels, strict=True):
            label.stated = "ignored", SIDE_NOTE
            cells = [row.get(word, Cell()) for row in rows]
            columns[column.number - 1] = Column(column.number, labels[word].rstrip(".:= "), cells)


def framed(rows: list[Row], source: str, across: bool | None, titles: list[str] | None = None) -> Table:
    """With `titles`, the source has its header apart, and every row is a card."""
    rows = list(filter(_filled, rows))
    if not any(_filled(row) > 1 for row in rows):
        raise UnreadableError("", NO_CARDS)
    table = Table([], [], [(f"read as {source}",)], is_across=across)
    table.asides = [_label(row) for row in rows if not numbers_in(row)]
    if titles is None:
        table.is_across = _runs_across(rows) if across is None else across
        rows = _turned(rows) if table.is_across else rows
        header, start = _header_and_start(rows)
        for row in (row for row in rows if _is_comment(row) and numbers_in(row) and row is not header):
            table.warnings.append((f"{row.place}: {quoted(_label(row))} is left out as a comment",))
        if skipped := start - bool(header):
            table.notes.append((f"skipped {counted(skipped, 'row')} above the table",))
        rows = [row for row in rows[start:] if not _is_comment(row) and not (header and row.cells == header.cells)]
        titles = header and [re.sub(r"^#\s*(?=[^\W\d])", "", text) for text in _texts(header)]
    width = len(titles) if titles else usual_width(map(_texts, rows))[1]
    numeric = {index for row in rows for index, cell in enumerate(row.cells) if cell.quantity and index}
    edges = (row for row in rows[:2] + rows[2:][-2:] if titles and _is_about_columns(row))
    about = [row for row in edges if any(not cell.is_blank for i, cell in enumerate(row.cells) if i in numeric)]
    if not (cards := _cards_among([row for row in rows if row not in about], width, table)):
        raise UnreadableError("", NO_CARDS)
    for index, title in enumerate(titles or [""] * width):
        table.columns.append(Column(index + 1, title, [(row.cells[index:] or [Cell()])[0] for row in cards]))
    table.places = [row.place for row in cards]
    for row in about:
        _describe(table.columns, row)
    if not titles:
        table.notes.append(("there is no header",))
    _take_labels(table.columns)
    return table
