"""Input that is accepted, but that the user should hear about. Whichever way in is listening passes it on."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from kibitz_models.words import Word, Words, plain

Listener = Callable[[Words], None]
_listener: ContextVar[Listener | None] = ContextVar("cautions", default=None)


class KibitzWarning(UserWarning):
    """Input that was accepted, though part of it is left out, has no effect or contradicts the rest."""


def caution(*words: Word) -> None:
    if listener := _listener.get():
        listener(words)
    else:
        warnings.warn(plain(words), KibitzWarning, stacklevel=2)


@contextmanager
def cautioning(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
