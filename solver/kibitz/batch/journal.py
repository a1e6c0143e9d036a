"""A JSON Lines file that grows a whole line at a time, so that a killed job can go on."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kibitz_models.errors import UnreadableError
from kibitz_models.files import MAX_BYTES, encoding_of, parse_json
from kibitz_models.places import File, Line, Place
from kibitz_models.saving import append_line, locked
from kibitz_models.schema import Json

_ENTRY_START = '{"version": '
_UNDECODED = re.compile("[\udc80-\udcff]")


def _is_cut_short(line: str) -> bool:
    """Only the unfinished start of an entry of ours may be dropped."""
    return _ENTRY_START.startswith(line[: len(_ENTRY_START)]) and not line.endswith(("\n", "\r"))


def _encoding(path: Path) -> str:
    """Judged by the first line, without the zeros that a crash can leave behind."""
    with path.open("rb") as file:
        return encoding_of(file.readline(MAX_BYTES).rstrip(b"\0"), File(path))


def _lines(path: Path, encoding: str) -> Iterator[str]:
    """Each with its end, of any kind."""
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        yield from iter(lambda: file.readline(MAX_BYTES), "")


def read_entries(path: Path) -> Iterator[tuple[tuple[File, Line], Json]]:
    """Each entry, with its place. A last line that was cut short is passed over."""
    encoding = _encoding(path)
    for number, line in enumerate(_lines(path, encoding), 1):
        place = File(path), Line(number)
        if not line.strip(" \t\0\r\n"):
            continue
        try:
            if stray := _UNDECODED.search(line):
                raise UnreadableError(place, f"the byte {ord(stray[0]) % 256:#04x} is not {encoding} text: mend it")
            entry = parse_json(line.rstrip("\r\n"), place)
        except UnreadableError:
            if _is_cut_short(line):
                return
            raise
        if not isinstance(entry, dict):
            raise UnreadableError(place, "should be a JSON object")
        yield place, entry


def _end_of_line(path: Path, number: int) -> int:
    """The byte at which that line's text ends."""
    start = end = 0
    for line in islice(_lines(path, "latin-1"), number):  # One character a byte.
        start, end = start + len(line), start + len(line.rstrip("\r\n"))
    return end


class Journal:
    """Use it in a `with` block, which keeps other writers out. Read `entries` to the end before `add`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = locked(path)
        self._whole_bytes = 0

    def __enter__(self) -> "Journal":
        self._lock.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.__exit__(None, None, None)

    def entries(self) -> Iterator[tuple[Place, Json]]:
        if not self._path.exists():
            return
        last = Line(0)
        for (file, last), entry in read_entries(self._path):
            yield (file, last), entry
        self._whole_bytes = _end_of_line(self._path, last.number)

    def add(self, entry: Json) -> None:
        """The line end before an entry is written again with it, since a person's last line may have none."""
        line = ("\n" if self._whole_bytes else "") + json.dumps({"version": 1} | entry)
        append_line(self._path, self._whole_bytes, line)
        self._whole_bytes += len(line)
