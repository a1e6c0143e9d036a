"""What a user meets while a kernel compiles: a line of progress, and a Ctrl-C that works."""

import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kibitz_models.deadline import is_compiling

_log = logging.getLogger("kibitz")


@contextmanager
def progress(number: int, total: int) -> Iterator[None]:
    """A terminal gets one line that changes and then goes, so that what is above it stays in sight."""
    line = f"Compiling a search, once only, which can take half a minute: part {number} of {total}."
    in_place = _log.isEnabledFor(logging.WARNING) and sys.stderr is not None and sys.stderr.isatty()
    if in_place:
        print(line, end="\r", file=sys.stderr, flush=True)
    else:
        _log.warning(line)
    try:
        yield
    finally:
        if in_place:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)


@contextmanager
def interrupt_held() -> Iterator[None]:
    """An exception inside the compiler can be swallowed, or crash it. So only a second Ctrl-C cuts a part short."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    token = is_compiling.set(True)
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        was_pressed = signal.signal(signal.SIGINT, usual) is usual
        try:
            if was_pressed:
                signal.raise_signal(signal.SIGINT)
        finally:
            is_compiling.reset(token)
