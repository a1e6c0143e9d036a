"""When long work must stop: at a time, or when someone asks."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")

# A way in sets this event to end the work that it started, as Ctrl-C does.
stop_request: ContextVar[threading.Event | None] = ContextVar("stop_request", default=None)
# While it is set there is no best answer so far, and Ctrl-C raises.
is_compiling = ContextVar("is_compiling", default=False)


class OutOfTimeError(Exception):
    """The deadline came before the proof."""


class Deadline:
    """Starts counting when it is made. It may be shared between threads."""

    def __init__(self, seconds: float | None = None) -> None:
        self._started = perf_counter()
        self._seconds = math.inf if seconds is None else seconds
        self._stop = stop_request.get() or threading.Event()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    @property
    def remaining(self) -> float:
        return 0.0 if self.stopped else max(0.0, self._seconds - self.elapsed)

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def expired(self) -> bool:
        return self.remaining == 0

    def check(self) -> None:
        if self.expired:
            raise OutOfTimeError

    def watching(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a check before each."""
        for item in items:
            self.check()
            yield item

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, after this fraction of the time that remains."""
        return Deadline(self.remaining * fraction)

    def sooner(self, seconds: float) -> "Deadline":
        """An earlier deadline, which leaves time to write the answer."""
        return Deadline(self.remaining - seconds)
