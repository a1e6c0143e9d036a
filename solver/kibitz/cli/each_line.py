"""`kibitz score --each-line`: a file of hands, answered as it is read."""

import csv
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kibitz.api.requests import routed
from kibitz_models.errors import KibitzError, UnreadableError
from kibitz_models.files import stream_lines
from kibitz_models.places import File, Line
from kibitz_models.schema import Json
from kibitz_models.words import printable

COLUMNS = ("line", "hand", "score", "status")
Hands = list[tuple[int, str]]  # Each with the number of its line.


def _hands_in(path: Path) -> Iterator[Hands]:
    """Comments and blank lines, a spreadsheet's too, hold no hand."""
    first = 1
    for lines in stream_lines(path):
        texts = enumerate((line.strip(" \t,;") for line in lines), first)
        if hands := [(number, text) for number, text in texts if text.strip('",;')[:1] not in ("", "#")]:
            yield hands
        first += len(lines)


def _rows(hands: Hands, fields: Json) -> list[tuple[Any, ...]]:
    route, arguments = routed({"command": "score", "hands": [text for _, text in hands], **fields})
    answer = route.function(**arguments)
    unproven = set(answer.unproven or ())
    return [
        (number, printable(text), score, "feasible" if index in unproven else "optimal")
        for index, ((number, text), score) in enumerate(zip(hands, answer.scores, strict=True))
    ]


def _print(rows: list[tuple[Any, ...]], as_json: bool) -> None:
    text = io.StringIO()
    if as_json:
        text.writelines(json.dumps(dict(zip(COLUMNS, row, strict=True))) + "\n" for row in rows)
    else:
        csv.writer(text, lineterminator="\n").writerows(rows)
    sys.stdout.write(text.getvalue())
    sys.stdout.flush()


def score_each_line(path: Path, fields: Json, as_json: bool) -> None:
    """It ends at the first bad line, with all before it answered."""
    _rows([], fields)  # A bad option is refused before anything is read.
    started = False
    for hands in _hands_in(path):
        if not started and not as_json:
            _print([COLUMNS], as_json)
        started = True
        try:
            _print(_rows(hands, fields), as_json)
        except KibitzError as error:
            index = error.place[1]
            assert isinstance(index, int)
            _print(_rows(hands[:index], fields), as_json)
            raise type(error)((File(path), Line(hands[index][0])), error.message) from None
    if not started:
        raise UnreadableError(File(path), "holds no hands")
