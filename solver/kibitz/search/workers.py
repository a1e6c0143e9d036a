"""Runs numbered pieces of native work on threads, in slices short enough to obey the clock."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from types import TracebackType
from typing import Self

from kibitz.kernels.structs import Ints
from kibitz.search.query import core_count
from kibitz_models.deadline import Deadline

SLICE_SECONDS = 0.01
SLICE_SHARE = 0.8  # Of the time that is left.

Work = Callable[[int, int], Ints]  # Does `count` pieces from number `first`, and returns their sums.


class Workers:
    """Hands out each number once, in order. The sums do not depend on which thread did what."""

    def __init__(self, threads: int) -> None:
        self.done = 0
        self._helpers = min(threads, core_count()) - 1
        self._pool = ThreadPoolExecutor(max(self._helpers, 1))
        self._lock = threading.Lock()
        self._closed = False
        self._count, self._cost = 0, 0.0  # Of the latest slice, and of one piece in it.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._closed = True
        self._pool.shutdown(wait=False)

    def run(self, work: Work, sums: Ints, count: int | None, deadline: Deadline) -> None:
        """Add up to `count` more pieces to `sums`. The very first piece is done even if time is up."""
        end = None if count is None else self.done + count
        helping = [self._pool.submit(self._loop, work, sums, end, deadline) for _ in range(self._helpers)]
        self._loop(work, sums, end, deadline)
        for helper in helping:
            if not helper.cancel():
                helper.result()

    def _loop(self, work: Work, sums: Ints, end: int | None, deadline: Deadline) -> None:
        while not self._closed:
            with self._lock:
                cost, seconds = self._cost, min(SLICE_SECONDS, SLICE_SHARE * deadline.remaining)
                count = max(1, min(16 * self._count, int(seconds / cost))) if cost else 1
                if end is not None:
                    count = min(count, end - self.done)
                if count == 0 or (self.done and deadline.remaining <= cost / 2):
                    return
                first = self.done
                self.done += count
            started = perf_counter()
            result = work(first, count)
            with self._lock:
                sums += result
                self._count, self._cost = count, max(perf_counter() - started, 1e-7) / count
