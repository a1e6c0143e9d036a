"""Faces and tiles. A face is four symbols, clockwise from the top left; a tile is named by its first face."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from kibitz_models.errors import UnreadableError, quoted

SYMBOLS = "YRBP"
SYMBOL_NAMES = {"Y": "circle", "R": "square", "B": "star", "P": "cross"}
COLOURS = {"Y": "yellow", "R": "red", "B": "blue", "P": "purple"}
_PLURALS = {"Y": "circles", "R": "squares", "B": "stars", "P": "crosses"}
_NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four"}
FREE = "."  # In a pattern: a corner that any symbol may take.

Face = str
Tile = str


class Orientation(NamedTuple):
    """Flip the tile left to right if `flipped`, and then give it so many quarter turns clockwise."""

    flipped: bool
    turns: int

    def applied(self, face: Face) -> Face:
        face = face[1::-1] + face[:1:-1] if self.flipped else face
        return face[4 - self.turns :] + face[: 4 - self.turns]

    def moved(self, x: int, y: int) -> tuple[int, int]:
        """Where a cell goes when the whole board is handled so, about cell 0,0."""
        x = -x if self.flipped else x
        for _ in range(self.turns):
            x, y = -y, x
        return x, y


# The easiest come first.
ORIENTATIONS = tuple(Orientation(flipped, turns) for flipped in (False, True) for turns in (0, 1, 3, 2))


def turns_of(face: Face) -> set[Face]:
    return {face[steps:] + face[:steps] for steps in range(4)}


@cache
def faces_of(face: Face) -> tuple[Face, ...]:
    """Every distinct way to lay the tile, turned and flipped, in alphabetical order."""
    return tuple(sorted(turns_of(face) | turns_of(face[::-1])))


def tile_of(face: Face) -> Tile:
    return faces_of(face)[0]


def all_faces(symbols: str = SYMBOLS) -> list[Face]:
    return ["".join(corners) for corners in product(symbols, repeat=4)]


TILES: tuple[Tile, ...] = tuple(sorted({tile_of(face) for face in all_faces()}))


def matches(face: Face, pattern: str) -> bool:
    return all(wanted in (FREE, shown) for shown, wanted in zip(face, pattern, strict=True))


@cache
def fitting_faces(tile: Tile, pattern: str) -> tuple[Face, ...]:
    return tuple(face for face in faces_of(tile) if matches(face, pattern))


def some_chips(symbols: Iterable[str]) -> str:
    """`no chip`, `a star`, `a circle and two crosses`."""
    counts = Counter(sorted(symbols, key=SYMBOLS.index))
    *others, last = [
        f"{_NUMBERS.get(count, count)} {(SYMBOL_NAMES if count == 1 else _PLURALS)[symbol]}"
        for symbol, count in counts.items()
    ] or ["no chip"]
    return f"{', '.join(others)} and {last}" if others else last


def chips_by_colour(symbols: Iterable[str]) -> str:
    """`no chip`, `a red chip and two blue chips`; and of more colours only the count."""
    counts = Counter(sorted(symbols, key=SYMBOLS.index))
    if len(counts) > 2:
        return f"{_NUMBERS[counts.total()]} chips"
    kinds = (f"{_NUMBERS[count]} {COLOURS[symbol]} chip{'s' * (count > 1)}" for symbol, count in counts.items())
    return " and ".join(kinds) or "no chip"


def read_face(text: str) -> Face:
    face = text.strip().upper()
    if len(face) != 4 or not set(face) <= set(SYMBOLS):
        raise UnreadableError("", f"{quoted(text)} is not a face: write four of the letters Y, R, B and P")
    return face


def read_tile(text: str) -> Tile:
    return tile_of(read_face(text))
