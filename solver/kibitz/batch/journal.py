"""A JSON Lines file that grows a whole line at a time, so that a killed job can go on."""

import json
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from kibitz_models.errors import KibitzError, UnreadableError
from kibitz_models.files import MAX_BYTES, encoding_of, parse_json
from kibitz_models.places import File, Line, Place
from kibitz_models.schema import Json

_ENTRY_START = '{"version": '


def _is_cut_short(line: str) -> bool:
    """Only the unfinished start of an entry of ours may be dropped."""
    return _ENTRY_START.startswith(line[: len(_ENTRY_START)]) and not line.endswith(("\n", "\r"))


def _encoding(path: Path) -> str:
    """Judged by the first line, without the zeros that a crash can leave behind."""
    with path.open("rb") as file:
        return encoding_of(file.readline(MAX_BYTES).rstrip(b"\0"), File(path))


def _lines(path: Path, encoding: str) -> Iterator[str]:
    """Each with its end, of any kind."""
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        yield from iter(lambda: file.readline(MAX_BYTES), "")


def read_entries(path: Path) -> Iterator[tuple[tuple[File, Line], Json]]:
    """Each entry, with its place. A last line that was cut short is passed over."""
    for number, line in enumerate(_lines(path, _encoding(path)), 1):
        place = File(path), Line(number)
        if not line.strip(" \t\0\r\n"):
            continue
        try:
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
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0)
        self._whole_bytes = 0

    def __enter__(self) -> "Journal":
        try:
            self._lock.acquire()
        except Timeout:
            raise KibitzError(File(self._path), "is being written by another run") from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        Path(self._lock.lock_file).unlink(missing_ok=True)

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
        try:
            with self._path.open("a+b") as file:
                file.seek(0)
                if 0 in file.read(4):
                    raise KibitzError(File(self._path), "is in UTF-16: save it as UTF-8 to add to it")
                file.truncate(self._whole_bytes)
                file.write(line.encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise KibitzError(File(self._path), f"cannot be written: {error.strerror}") from None
        self._whole_bytes += len(line)
