"""The programs that a thread keeps running from one deal to the next."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from kibitz.batch.program import Program, dismiss

Kept = TypeVar("Kept", bound=Program)


class _Programs(threading.local):
    def __init__(self) -> None:
        self.by_key: dict[object, Any] = {}
        self.run = ""


_programs = _Programs()


def kept(key: object, make: Callable[[], Kept]) -> Kept:
    if key not in _programs.by_key:
        _programs.by_key[key] = make()
    program: Kept = _programs.by_key[key]
    return program


def begin_run(run: str) -> None:
    """A Dask worker outlives a match, and the program may have been edited before the next."""
    if run != _programs.run:
        close_programs()
        _programs.run = run


def close_programs() -> None:
    programs, _programs.by_key = _programs.by_key, {}
    dismiss(programs.values())
