"""Sentences in which seats, pieces, cells and places stay values, so that each way in can say them its own way.

`str` gives a value as requests and files have it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter

from kibitz_models.places import Place, place_text

_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def as_written(text: str) -> str:
    """Without the marks by which a user's text could turn the rest of its line round."""
    return text if text.isascii() else text.translate(_DIRECTION_MARKS)


@dataclass(frozen=True)
class Seat:
    seat: int

    def __str__(self) -> str:
        return f"seat {self.seat}"


@dataclass(frozen=True)
class Seats:
    seats: tuple[int, ...]

    def __str__(self) -> str:
        *others, last = map(str, self.seats)
        return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"


@dataclass(frozen=True)
class Cell:
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


@dataclass(frozen=True)
class Point:
    """A point of a board, which a sentence may call by another name, such as a cell's corner."""

    point: str
    called: str

    def __str__(self) -> str:
        return self.called


@dataclass(frozen=True)
class Piece:
    piece: str
    on: Cell | None = None
    spelt: str | None = None  # As the user typed it.

    def __str__(self) -> str:
        return (self.spelt or self.piece) + (f"@{self.on}" if self.on else "")


@dataclass(frozen=True)
class At:
    place: Place

    def __str__(self) -> str:
        return f"at {place_text(self.place)}"


@dataclass(frozen=True)
class Option:
    """The option by which to do what the sentence advises. The page has a control in its place."""

    option: str
    value: str = ""

    def __str__(self) -> str:
        value = f'"{self.value}"' if re.search(r"[^\w,=.]|^\W", self.value) else self.value
        return f" with --{self.option} {value}".rstrip()


Word = str | Seat | Seats | Cell | Point | Piece | At | Option
Words = tuple[Word, ...]


@dataclass(frozen=True)
class Event:
    """One thing that happened in a move; in a game with turns, in the past tense.

    The kind `score` tells where points came from.
    """

    kind: str
    words: Words

    @classmethod
    def of(cls, kind: str, sentence: str, /, **values: Word | Words | float) -> "Event":
        return cls(kind, worded(sentence, **values))


def as_words(said: Word | Words) -> Words:
    return said if isinstance(said, tuple) else (said,)


def worded(sentence: str, /, **values: Word | Words | float) -> Words:
    """A sentence that is written whole, with each value in its named place, as `str.format` has them."""
    words: list[Word] = []
    for text, name, form, _ in Formatter().parse(sentence):
        value = values[name] if name else ()
        words += [text, *as_words(format(value, form or "") if isinstance(value, int | float) else value)]
    return tuple(filter(None, words))


def plain(said: Word | Words) -> str:
    return "".join(map(str, as_words(said)))


def as_sentence(words: Words) -> str:
    text = plain(words).rstrip(",")
    return f"{text[:1].upper()}{text[1:]}."


def joined(gap: str, items: Iterable[Word | Words]) -> Words:
    return tuple(word for item in items for word in (gap, *as_words(item)))[1:]


def in_a_list(items: Iterable[Word | Words], last_gap: str) -> Words:
    """`a, b and c`, or with another word before the last."""
    *others, last = items
    return joined(f" {last_gap} ", [joined(", ", others), last]) if others else as_words(last)


def printable(text: str) -> str:
    """Without the control characters by which a user's text could command the terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in as_written(text))
