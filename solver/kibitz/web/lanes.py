"""Bounded queues for requests' work, which stops at its deadline or when nobody is waiting for it."""

import asyncio
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from kibitz_models.deadline import stop_request

T = TypeVar("T")
NICENESS = 5


class OverloadedError(Exception):
    """The queue is full."""


def _give_way() -> None:
    """To quick requests, and to a browser on the same machine. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        os.nice(NICENESS)


class Lane:
    """Used from the event loop alone, so its count needs no lock."""

    def __init__(self, workers: int, places: int, seconds: float, *, gives_way: bool = False) -> None:
        self._pool = ThreadPoolExecutor(workers, initializer=_give_way if gives_way else None)
        self._places, self._seconds = places, seconds
        self._stops: set[threading.Event] = set()

    @property
    def taken(self) -> int:
        return len(self._stops)

    def stop_all(self) -> None:
        for stop in self._stops:
            stop.set()

    def _work(self, job: Callable[[], T], stop: threading.Event) -> T:
        stop_request.set(stop)
        timer = threading.Timer(self._seconds, stop.set)
        timer.start()
        try:
            return job()
        finally:
            timer.cancel()

    async def run(self, job: Callable[[], T], abandoned: Callable[[], Awaitable[object]]) -> T | None:
        """None if the asker left. The place is held until the work has really ended."""
        if self.taken >= self._places:
            raise OverloadedError
        stop = threading.Event()
        self._stops.add(stop)
        queued = self._pool.submit(Context().run, self._work, job, stop)
        working, leaving = asyncio.wrap_future(queued), asyncio.ensure_future(abandoned())
        try:
            either: list[asyncio.Future[Any]] = [working, leaving]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            stop.set()
            return None if queued.cancel() else await working
        finally:
            stop.set()
            leaving.cancel()
            self._stops.discard(stop)
