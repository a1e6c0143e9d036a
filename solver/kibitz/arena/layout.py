"""Paragraphs and tables, as plain text of 80 columns or as HTML. A user's text stays text in both."""

import io
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from kibitz_models.words import printable

if TYPE_CHECKING:
    from rich.table import Table

WIDTH = 80
NAME_COLUMN = 1


class Grid(NamedTuple):
    """Each row has a rank, a name, and figures."""

    headings: list[str]
    rows: list[list[str]]


Block = str | Grid


def _rich_table(grid: Grid) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(grid.headings):
        is_name = column == NAME_COLUMN
        table.add_column(heading, justify="left" if is_name else "right", no_wrap=not is_name, overflow="fold")
    for row in grid.rows:
        table.add_row(*map(printable, row))
    return table


def as_text(blocks: Sequence[Block]) -> str:
    from rich.console import Console

    text = io.StringIO()
    console = Console(
        file=text, width=WIDTH, color_system=None, force_jupyter=False, markup=False, emoji=False, highlight=False
    )
    for before, block in zip([None, *blocks], blocks, strict=False):
        if isinstance(block, Grid) or isinstance(before, Grid):
            console.print()
        console.print(_rich_table(block) if isinstance(block, Grid) else printable(block))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _html_text(text: str) -> str:
    """A notebook would typeset what lies between two dollar signs, unless they are in different elements."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def _html_row(tag: str, cells: list[str]) -> str:
    sides = ("left" if column == NAME_COLUMN else "right" for column in range(len(cells)))
    written = (
        f'<{tag} style="text-align: {side}">{_html_text(cell)}</{tag}>' for side, cell in zip(sides, cells, strict=True)
    )
    return f"<tr>{''.join(written)}</tr>"


def _html_table(grid: Grid) -> str:
    rows = "".join(_html_row("td", row) for row in grid.rows)
    return f"<table><thead>{_html_row('th', grid.headings)}</thead><tbody>{rows}</tbody></table>"


def as_html(blocks: Sequence[Block]) -> str:
    return "\n".join(
        _html_table(block) if isinstance(block, Grid) else f"<p>{_html_text(block)}</p>" for block in blocks
    )
