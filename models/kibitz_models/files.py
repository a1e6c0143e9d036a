"""Reading users' files."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from kibitz_models.errors import UnreadableError
from kibitz_models.places import File, Line, Place, Step, as_place

MAX_BYTES = 8 * 2**20
MAX_VALUES = 200_000
MAX_DEPTH = 32
CHUNK_BYTES = 2**16
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1250", "cp1251")
_FENCED = re.compile(r"^ *(```|~~~)[\w ]*\r?\n(?P<inside>(?s:.*?))(^ *\1|\Z)", re.MULTILINE)
_TEXT = r'(?P<text>"(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_TEXT}|//.*|^ *#.*|/\*(?s:.*?)(?:\*/|\Z)", re.MULTILINE)
_LAST_COMMA = re.compile(rf"{_TEXT}|,(?=\s*[\]}}])")
_OBJECT_A_LINE = re.compile(r"\s*+\{.*(\}[ \t,]*\n|\n\s*\{)")
_FIRST_FIELD = re.compile(r'^[^#{\n]*\{\s*"[A-Za-z_]+"\s*:', re.MULTILINE)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            yield file
    except OSError as error:
        raise UnreadableError(File(path), f"cannot be read: {error.strerror}") from None


def read_bytes(path: Path) -> bytes:
    """The content of a file, or of standard input for `-`."""
    with _opened(path) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UnreadableError(File(path), f"is over the limit of {MAX_BYTES // 2**20} MB")
    return data


def read_text(path: Path) -> str:
    return unfenced(decode(read_bytes(path), File(path)))


def encoding_of(data: bytes, source: Step | Place) -> str:
    import chardet  # Slow to import, and `--help` reads no file.

    # In lower case, or a deck that starts with "BMW" or "OTTO" would be taken for a bitmap or a font.
    if encoding := chardet.detect(data.lower(), include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]:
        return encoding.replace("ascii", "utf-8")  # Of a stream, only the start is seen.
    raise UnreadableError(source, "is not text that can be read: save it as UTF-8")


def _undecodable(error: UnicodeDecodeError, encoding: str, source: Step | Place, lines_before: int) -> UnreadableError:
    line = lines_before + len((error.object[: error.start].decode(encoding, "replace") + ".").splitlines())
    cause = f"the byte {error.object[error.start]:#04x} is not {encoding} text: mend it, and save the file as UTF-8"
    is_file = not source or isinstance(source, File)  # A request is named as a whole.
    return UnreadableError((*as_place(source), Line(line)) if is_file else source, cause)


def decode(data: bytes, source: Step | Place, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(data, source)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _undecodable(error, encoding, source, 0) from None


def _chunks(path: Path) -> Iterator[bytes]:
    """As they arrive, so that a program at the other end of a pipe gets each answer before it writes on."""
    with _opened(path) as file:
        yield from iter(lambda: os.read(file.fileno(), CHUNK_BYTES), b"")


def stream_lines(path: Path) -> Iterator[list[str]]:
    """The lines of a file of any size, some at a time and without their ends."""
    chunks, unfinished, count = _chunks(path), "", 0
    encoding = encoding_of(first := next(chunks, b""), File(path))
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    for chunk in chain([first], chunks, [b""]):
        try:
            *lines, unfinished = (unfinished + decoder.decode(chunk, final=not chunk)).split("\n")
        except UnicodeDecodeError as error:
            raise _undecodable(error, encoding, File(path), count) from None
        yield lines
        count += len(lines)
        if len(unfinished) > CHUNK_BYTES:
            raise UnreadableError((File(path), Line(count + 1)), f"is over the limit of {CHUNK_BYTES:,} characters")
    yield [unfinished]


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the field {key[:40]!r} is given twice")
        found[key] = value
    return found


def _finite(text: str) -> float:
    if not abs(value := float(text)) <= sys.float_info.max:
        raise ValueError(f"{text[:40]} is not a finite number")
    return value


def _within_depth(data: Any) -> Any:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        inner = (part.values() if isinstance(part, dict) else part for part in level if isinstance(part, dict | list))
        level = [value for values in inner for value in values]
    if level:
        raise RecursionError
    return data


def unfenced(text: str) -> str:
    """What is pasted from a chat or a README is the part inside its code fence. Lines keep their numbers."""
    fenced = _FENCED.search(text)
    return "\n" * text.count("\n", 0, fenced.start("inside")) + fenced["inside"] if fenced else text


def looks_like_json(text: str) -> bool:
    """Even behind other words, so that its faults are told as JSON's and not as plain text's."""
    return (text.lstrip().startswith("{") and '"' in text) or _FIRST_FIELD.search(text) is not None


def parse_json(text: str, source: Step | Place, constant: Callable[[str], object] = _finite) -> Any:
    """`constant` reads NaN and Infinity."""
    if not text.strip():
        raise UnreadableError(source, "is empty")
    if text.count(",") > MAX_VALUES:
        raise UnreadableError(source, f"is over the limit of {MAX_VALUES:,} values")
    try:
        data = json.loads(text, object_pairs_hook=_object_without_repeats, parse_float=_finite, parse_constant=constant)
        return _within_depth(data)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
    except RecursionError:
        cause = f"it is nested over {MAX_DEPTH} deep"
    except ValueError as error:
        cause = str(error).split(";")[0]
    raise UnreadableError(source, f"is not valid JSON: {cause}")


def strict_json(text: str) -> str:
    """JSON that a person typed or pasted, without its fence, comments and closing commas. Nothing moves."""
    text = unfenced(text)
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found["text"] or re.sub(".", " ", found[0]), text)
    return text


def read_json(path: Path) -> Any:
    return parse_json(strict_json(read_text(path)), File(path))


def read_json_object(path: Path) -> dict[str, Any]:
    if not isinstance(data := read_json(path), dict):
        raise UnreadableError(File(path), "should be a JSON object")
    return data


def read_json_objects(path: Path) -> list[tuple[Place, dict[str, Any]]]:
    """Each with its place. They stand one on a line; or the file is one object, or a list of them."""
    text = strict_json(re.sub(r"\r\n?", "\n", read_text(path)))
    found: list[tuple[Place, Any]]
    try:
        data = parse_json(text, File(path))
    except UnreadableError:
        if not _OBJECT_A_LINE.match(text):
            raise
        lines = (((File(path), Line(number)), line) for number, line in enumerate(text.split("\n"), 1))
        found = [(place, parse_json(line, place)) for place, line in lines if line.strip()]
    else:
        is_list = isinstance(data, list) and data
        found = [((File(path), index), each) for index, each in enumerate(data)] if is_list else [((File(path),), data)]
    for place, entry in found:
        if not isinstance(entry, dict):
            raise UnreadableError(place, "should be a JSON object")
    return found
