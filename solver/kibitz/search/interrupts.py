"""Turns Ctrl-C into "stop, and answer with the best so far"."""

import math
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from time import monotonic

from kibitz_models.deadline import is_compiling, stop_request

INSISTING_SECONDS = 2.0
_last_interrupt = -math.inf


@contextmanager
def _on_interrupt(handle: Callable[[threading.Event], None]) -> Iterator[None]:
    """The outermost block decides."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    stop = stop_request.get() or threading.Event()
    token = stop_request.set(stop)
    signal.signal(signal.SIGINT, lambda *_: handle(stop))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop_request.reset(token)


def best_so_far_on_interrupt() -> AbstractContextManager[None]:
    """A second Ctrl-C soon after the first raises as usual, so a loop of searches can still be left."""

    def handle(stop: threading.Event) -> None:
        global _last_interrupt
        previous, _last_interrupt = _last_interrupt, monotonic()
        if stop.is_set() or is_compiling.get() or _last_interrupt - previous < INSISTING_SECONDS:
            raise KeyboardInterrupt
        stop.set()

    return _on_interrupt(handle)


def ending_on_interrupt() -> AbstractContextManager[None]:
    """For users' players, which may never look at the clock. Nor may one that calls `hint` take Ctrl-C for itself."""

    def handle(stop: threading.Event) -> None:
        stop.set()
        raise KeyboardInterrupt

    return _on_interrupt(handle)
