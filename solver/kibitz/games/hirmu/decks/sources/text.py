"""CSV and its kin: a text table, whatever divides its columns."""

import csv
import io
import re
from typing import NamedTuple

from kibitz.games.hirmu.decks.framing import framed
from kibitz.games.hirmu.decks.table import MAX_ROWS, Row, Table, check_size, starts_as_comment, text_cell, usual_width
from kibitz_models.errors import UnreadableError
from kibitz_models.places import Line

_RULE = "-=:+| "  # What a line across the table is drawn with.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}


class _Split(NamedTuple):
    divider: str
    lines: dict[int, list[str]]

    def without_comments(self) -> list[list[str]]:
        return [cells for cells in self.lines.values() if not starts_as_comment(cells[0])]

    def even_rows(self) -> int:
        return usual_width(self.without_comments())[0]


def _split(text: str, delimiter: str) -> dict[int, list[str]]:
    if delimiter == "|":  # As Markdown draws a table: bars at both edges, and stars for bold.
        text = re.sub(r"(?m)^ *\|(.*)\| *$", r"\1", text).replace("**", "")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        numbered = [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise UnreadableError(Line(reader.line_num), str(error)) from None
    return {number: cells for number, cells in numbered if "".join(cells).strip(_RULE)}


def _split_on_spaces(text: str) -> _Split:
    """Columns that are lined up have wide gaps. With single spaces, extra words belong to the name."""
    lines = [line.strip() for line in text.split("\n")]
    wide = _Split("spaces", {n: re.split(r"\s{2,}", line) for n, line in enumerate(lines, 1) if line.strip(_RULE)})
    narrow = _Split("spaces", _split("\n".join(lines), " "))
    if wide.even_rows() >= narrow.even_rows():
        return wide
    cards = [cells for cells in narrow.without_comments() if re.match(r"[-.]?\d", cells[-1])]
    width = min(map(len, cards), default=0)
    for number, cells in narrow.lines.items():
        is_comment = cells[0] == "#" and len(cells) != width + 1
        cut = len(cells) if is_comment else max(len(cells) - width, 0) + 1 if width else 1
        narrow.lines[number] = [" ".join(cells[:cut]), *cells[cut:]]
    return narrow


def _best_split(text: str) -> _Split:
    splits = [_Split(name, _split(text, mark)) for mark, name in _DELIMITERS.items() if mark in text]
    # A mark that divides most rows evenly is taken in the order above: commas also occur inside numbers.
    for split in splits:
        only_in_numbers = split.divider == "commas" and not re.search(r"\D,|,\D", text)
        if split.even_rows() > 0.8 * len(split.without_comments()) and not only_in_numbers:
            return split
    splits.append(_split_on_spaces(text))
    return max(splits, key=lambda split: split.even_rows() * (1 if split.divider == "spaces" else 1.5))


def text_table(text: str, across: bool | None) -> Table:
    text = re.sub(r"\r\n?", "\n", text).replace("\x1a", "")
    if text.count("\n") > 10 * MAX_ROWS:
        raise UnreadableError("", f"has over {10 * MAX_ROWS:,} lines")
    split = _best_split(re.sub(r'\A"?sep=."?(?=\n)', "", text, flags=re.IGNORECASE))
    check_size(len(split.lines), max(map(len, split.without_comments()), default=0))
    rows = [Row(Line(number), list(map(text_cell, cells))) for number, cells in split.lines.items()]
    return framed(rows, f"columns divided by {split.divider}", across)
