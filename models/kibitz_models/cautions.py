"""Input that is accepted, but that the user should hear about. Whichever way in is listening passes it on."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str], None]
_listener: ContextVar[Listener | None] = ContextVar("cautions", default=None)


class KibitzWarning(UserWarning):
    """Input that was accepted, though part of it is left out, has no effect or contradicts the rest."""


def caution(text: str) -> None:
    if listener := _listener.get():
        listener(text)
    else:
        warnings.warn(text, KibitzWarning, stacklevel=2)


@contextmanager
def collected_cautions() -> Iterator[list[str]]:
    """For an answer that carries its own warnings. A listener that is there already hears them too."""
    said: list[str] = []
    outer = _listener.get()

    def keep(text: str) -> None:
        if text not in said:
            said.append(text)
            if outer:
                outer(text)

    with cautioning(keep):
        yield said


@contextmanager
def cautioning(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
