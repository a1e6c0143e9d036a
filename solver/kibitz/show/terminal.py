"""The console. Markup is off, so that users' text is never read as styling."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from kibitz_models.progress import reporting_to
from kibitz_models.words import as_written


class _Console(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(as_written(text), **options)


console = _Console(markup=False, emoji=False, highlight=False)


def error_console() -> Console:
    return _Console(stderr=True, markup=False, emoji=False, highlight=False)


def seat_label(seat: int, to_move: int | None, doing: str = "to move") -> str:
    return f"{seat} ({doing})" if seat == to_move else str(seat)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def show_best_score(status: str, score: int, bound: int) -> None:
    known = "proven best" if status == "optimal" else f"the best found in the time; none scores over {bound}"
    console.print(f"Score {score} ({known})", style="bold")


def print_table(columns: dict[str, str], rows: Iterable[Iterable[str | Text]], on: Console = console) -> None:
    """`columns` maps each heading to `left`, `right` or `wrap`."""
    table = Table(box=None, header_style="bold", pad_edge=False)
    for heading, style in columns.items():
        table.add_column(
            heading, justify="right" if style == "right" else "left", no_wrap=style != "wrap", overflow="fold"
        )
    for row in rows:
        table.add_row(*row)
    on.print(table)


@contextmanager
def progress_bar() -> Iterator[None]:
    """On standard error: a bar on a terminal, and a line at each tenth elsewhere."""
    errors = error_console()
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task, tenths = progress.add_task("", total=None), 0

        def show(done: int, total: int, note: str) -> None:
            nonlocal tenths
            progress.update(task, completed=done, total=total, description=note)
            if not errors.is_terminal and done * 10 // total > tenths:
                tenths = done * 10 // total
                errors.print(f"{done}/{total} {note}")

        with reporting_to(show):
            yield
