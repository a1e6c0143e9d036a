"""`kibitz engine`: JSON lines in, JSON lines out."""

import json
import sys
import traceback
from collections.abc import Iterator
from typing import Any, BinaryIO

from kibitz_models.errors import KibitzError, UnreadableError
from kibitz_models.files import MAX_BYTES, decode, parse_json


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """A line over the limit is cut short, and the rest of it skipped."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        yield line


def _answer(line: bytes) -> str:
    from kibitz.api.requests import ask, error_answer

    request: Any = None
    try:
        if len(line) > MAX_BYTES:
            raise UnreadableError("request", f"is over the limit of {MAX_BYTES // 2**20} MB")
        request = parse_json(decode(line, "request").rstrip(), "request")
        return json.dumps(ask(request))
    except KibitzError as error:
        return json.dumps(error_answer(error))
    except Exception as fault:  # Our own fault must not end the engine either.
        traceback.print_exc()
        echo = {"id": request["id"]} if isinstance(request, dict) and "id" in request else {}
        return json.dumps(echo | error_answer(KibitzError("request", f"internal error: {fault!r}")))


def engine() -> None:
    """Answer one JSON request a line from standard input, until it ends."""
    for line in _lines(sys.stdin.buffer):
        if line.strip():
            print(_answer(line), flush=True)
