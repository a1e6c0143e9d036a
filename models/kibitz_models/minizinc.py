"""MiniZinc: a model that is written for people, followed by the data of one problem."""

import json
import textwrap
from collections.abc import Iterable
from importlib.resources import files

from kibitz_models.schema import Json

WIDTH = 120


class Word(str):
    """A member of an enum."""


class Rows:
    """An array with four columns."""

    def __init__(self, rows: Iterable[Iterable[object]]) -> None:
        self.rows = list(map(list, rows))


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(_written, values))


def _written(value: object) -> str:
    match value:
        case Word():
            return value
        case Rows(rows=rows):
            return f"array2d(1..{len(rows)}, 1..4, [{', '.join(','.join(map(_written, row)) for row in rows)}])"
        case set():
            return f"{{{_listed(sorted(value))}}}"
        case list():
            return f"[{_listed(value)}]"
    return json.dumps(value)


def minizinc_text(model: str, data: Json) -> str:
    """`model` is a path under this package."""
    items = (f"{name} = {_written(value)};" for name, value in data.items())
    lines = (textwrap.fill(item, WIDTH, subsequent_indent="  ", break_on_hyphens=False) for item in items)
    return "\n".join([files("kibitz_models").joinpath(model).read_text("utf-8"), "% The data.", *lines, ""])
