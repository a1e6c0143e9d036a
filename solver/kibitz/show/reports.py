"""Tables and plots as files, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable

from matplotlib.figure import Figure

from kibitz_models.words import printable

LONGEST_LABEL = 30


def as_plain_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and (value.lstrip().startswith(tuple("=+-@")) or value.startswith(tuple("\t\r\n")))
    return f"'{value}" if risky else value


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_plain_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def short_label(name: str) -> str:
    """The end of a long command says more than its start."""
    return printable(name if len(name) <= LONGEST_LABEL else f"...{name[3 - LONGEST_LABEL :]}")


def png_bytes(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return image.getvalue()
