"""Domino tiles, and hands as people write them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kibitz_models.errors import UnreadableError, located, quoted
from kibitz_models.pieces import Ledger
from kibitz_models.places import Step

DOUBLE_SIX, DOUBLE_NINE = 6, 9


class Domino(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.low}|{self.high}"

    @property
    def suits(self) -> tuple[int, ...]:
        return (self.low,) if self.low == self.high else (self.low, self.high)


def full_set(highest: int = DOUBLE_SIX) -> tuple[Domino, ...]:
    return tuple(Domino(low, high) for low in range(highest + 1) for high in range(low, highest + 1))


TILES = full_set()
GivenHand = str | Sequence[str | tuple[int, int]]  # One text, or each tile as text or as its pips.

_BETWEEN_TILES = str.maketrans(",;[]()", " " * 6, "\"'")
_TOKEN = re.compile(
    r"""(?P<numbering> [0-9]{1,3} : [ \t]* (?=[\[(])
          | ^[ \t]* [0-9]{1,3} (?: [.)] [ \t]+ (?=\S) | : [ \t]+ (?=[0-9]+ [ \t]* [|/\-] | [\U0001F031-\U0001F093]) ))
      | (?P<first>[0-9]{1,4}) [ \t]* [|:/\-\u00a6\u2010-\u2015\u2212\u2502] [ \t]* (?P<second>[0-9]{1,4})
      | (?P<number>[0-9]+)
      | (?P<picture>[\U0001F031-\U0001F061\U0001F063-\U0001F093])
      | (?P<end>[\])}\n] | \|[ \t|]*\r?\n | \#[ ][^\n]*)
      | [^\S\n]+ | [,;\[({\ufeff\ufe0e\ufe0f]
      | (?P<other>\S+)""",
    re.VERBOSE | re.MULTILINE,
)


def _halves(text: str, highest: int) -> Iterator[tuple[int, int]]:
    """Up to double-nine, `12` is the tile 1|2. Other bare numbers pair up, as in `(1,2)` or `1 2`.

    In `1:[1, 2]` and `1. 1|2`, the first number only counts the tiles.
    """
    waiting: str | None = None
    for token in _TOKEN.finditer(re.sub("[\"']", "", unicodedata.normalize("NFKC", text)) + "\n"):
        number = token["number"]
        if token["other"] or (number and len(number) > 2):
            raise UnreadableError("", f"{quoted(token[0])} is not a tile: write two numbers, such as 2|6")
        if number and (len(number) == 1 or highest > 9):
            if waiting is not None:
                yield int(waiting), int(number)
            waiting = number if waiting is None else None
        elif token.lastgroup and waiting is not None:
            raise UnreadableError("", f"{waiting} is only half a tile: write two numbers, such as 2|6")
        elif number:
            yield int(number[0]), int(number[1])
        elif token["first"]:
            yield int(token["first"]), int(token["second"])
        elif token["picture"]:
            yield divmod((ord(token["picture"]) - 0x1F031) % 50, 7)  # Upright tiles follow 50 places on.


def _of_pips(first: int, second: int, highest: int) -> Domino:
    if not 0 <= min(first, second) <= max(first, second) <= highest:
        raise UnreadableError("", f"{first}|{second} is not in a set whose highest number is {highest}")
    return Domino(min(first, second), max(first, second))


def read_tiles(text: str, highest: int = DOUBLE_SIX) -> Iterator[Domino]:
    return (_of_pips(first, second, highest) for first, second in _halves(text, highest))


def read_tile(text: str, highest: int = DOUBLE_SIX) -> Domino:
    tiles = list(read_tiles(text, highest))
    if len(tiles) != 1:
        raise UnreadableError("", f"{quoted(text)} is not one tile: write two numbers, such as 2|6")
    return tiles[0]


@cache
def _usual_spellings(highest: int) -> dict[object, Domino]:
    signs = ("|", "-", ":", *([""] if highest <= 9 else []))
    by_pips = {(a, b): tile for tile in full_set(highest) for a, b in (tile, tile[::-1])}
    return {key: tile for (a, b), tile in by_pips.items() for key in ((a, b), *(f"{a}{sign}{b}" for sign in signs))}


def read_hand(hand: GivenHand, field: Step, highest: int = DOUBLE_SIX) -> tuple[Domino, ...]:
    """With no tile twice."""
    # A plainly written hand is looked up, which is ten times as fast as reading it.
    words = hand.translate(_BETWEEN_TILES).split() if isinstance(hand, str) else hand
    spellings = _usual_spellings(highest)
    if len(plain := {spellings[word] for word in words if word in spellings}) == len(words):
        return tuple(sorted(plain))

    def tiles_in(text: str) -> Iterator[Domino]:
        with located(field):
            yield from read_tiles(text, highest)

    def taken(index: int, tile: str | tuple[int, int]) -> Domino:
        if isinstance(tile, str):
            return ledger.take(tile, field, index)
        with located(field, index):
            domino = _of_pips(*tile, highest)
        return ledger.note(domino, (field, index))

    ledger = Ledger(lambda text: read_tile(text, highest))
    if isinstance(hand, str):
        return tuple(sorted(ledger.note(tile, (field, index)) for index, tile in enumerate(tiles_in(hand))))
    return tuple(sorted(taken(index, tile) for index, tile in enumerate(hand)))
