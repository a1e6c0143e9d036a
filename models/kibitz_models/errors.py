"""Errors that name the place and the cause."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from difflib import get_close_matches
from typing import TypeVar

from kibitz_models.places import File, Place, Step, as_place, place_text
from kibitz_models.words import At, Words, as_words, plain

Named = TypeVar("Named")


class KibitzError(ValueError):
    """Bad input. `field` is the place, such as `position.board[3]`, and `message` the cause."""

    # The values that those two are written from. They are not public.
    place: Place
    words: Words

    def __init__(self, field: Step | Place, message: str | Words) -> None:
        self.place, self.words = as_place(field), as_words(message)
        self.field, self.message = place_text(self.place), plain(message)
        super().__init__(self.field, self.message)

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class UnreadableError(KibitzError):
    """The input does not follow the notation or the request's form."""


class ImpossibleError(KibitzError):
    """The input can be read, but no game could hold it."""


class IllegalMoveError(KibitzError):
    """The move can be read, but the rules forbid it here."""


@contextmanager
def located(*steps: Step) -> Iterator[None]:
    """Put errors raised inside the block under these steps. One that names its file is whole already."""
    try:
        yield
    except KibitzError as error:
        if not (error.place and isinstance(error.place[0], File)):
            error.place = as_place((*steps, *error.place))
            error.field = place_text(error.place)
        raise


def in_file(path: object) -> AbstractContextManager[None]:
    """Errors raised inside the block are about this file's content."""
    return located(File(path))


@contextmanager
def relocated(as_typed: Callable[[Place], Place]) -> Iterator[None]:
    """For input that was turned into JSON: each place that an error speaks of becomes the one that was typed."""
    try:
        yield
    except KibitzError as error:
        words = tuple(At(as_typed(word.place)) if isinstance(word, At) else word for word in error.words)
        raise type(error)(as_typed(error.place), words) from None


def quoted(text: object) -> str:
    """A user's text, cut short and with control characters escaped, fit for a one-line message."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:37] + "...")


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a name that is not among `known`, with the likeliest meaning."""
    names = {name.casefold(): name for name in known}
    close = get_close_matches(str(word)[:100].casefold(), names, n=1)
    if close:
        return f"unknown {kind} {quoted(word)}; did you mean {quoted(names[close[0]])}?"
    choices = f"; choose from {', '.join(names.values())}" if 0 < len(names) <= 15 else ""
    return f"unknown {kind} {quoted(word)}{choices}"


def look_up(name: object, known: dict[str, Named], place: str, kind: str) -> Named:
    """`Jungle Speed` and `jungle_speed` both find `jungle-speed`."""
    key = "-".join(str(name).casefold().replace("_", " ").split())
    if key not in known:
        raise UnreadableError(place, "is missing" if name is None else unknown(kind, name, known))
    return known[key]


def check_seat(seat: int, players: int, place: Step | Place) -> None:
    if not 0 <= seat < players:
        raise ImpossibleError(place, f"there is no seat {seat}: seats count from 0 to {players - 1}")


def counted(count: int, noun: str) -> str:
    """`1 tile`, `2 tiles`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
