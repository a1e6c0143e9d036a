"""Piles of pieces that are either listed (a tuple) or hidden (a count)."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from kibitz_models.errors import ImpossibleError, located
from kibitz_models.places import Place, Step
from kibitz_models.words import At, Piece

T = TypeVar("T")


def size(pile: tuple[T, ...] | int) -> int:
    return pile if isinstance(pile, int) else len(pile)


def listed(pile: tuple[T, ...] | int) -> tuple[T, ...]:
    """The pieces that can be named: none of a hidden pile."""
    return () if isinstance(pile, int) else pile


def hidden(pile: tuple[T, ...] | int) -> int:
    return pile if isinstance(pile, int) else 0


def without(pile: Iterable[T], taken: Iterable[T]) -> tuple[T, ...]:
    """`pile` less one copy of each piece of `taken`."""
    rest = list(pile)
    for piece in taken:
        rest.remove(piece)
    return tuple(rest)


def replaced(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def written(pile: tuple[T, ...] | int) -> list[str] | int:
    return pile if isinstance(pile, int) else [str(piece) for piece in pile]


def known_hand(hand: tuple[T, ...] | int, seat: int) -> tuple[T, ...]:
    """The hand of a seat that the question cannot be answered without."""
    if isinstance(hand, int) and hand:
        raise ImpossibleError(("players", seat, "hand"), "this hand must be listed, not counted")
    return listed(hand)


class Ledger(Generic[T]):
    """Reads pieces and notes where each was found, so that one too many is refused with both places."""

    def __init__(self, parse: Callable[[str], T], copies: Callable[[T], int] = lambda _: 1) -> None:
        self._parse = parse
        self._copies = copies
        self._places: dict[T, list[Place]] = {}

    def note(self, piece: T, place: Place, spelt: str = "") -> T:
        places = self._places.setdefault(piece, [])
        if len(places) >= self._copies(piece):
            raise ImpossibleError(
                place,
                (Piece(str(piece), spelt=spelt or None), " is already ", At(places[0]), ", and the set has no more"),
            )
        places.append(place)
        return piece

    def take(self, text: str, *place: Step) -> T:
        with located(*place):
            piece = self._parse(text)
        return self.note(piece, place, text.strip())

    def take_all(self, texts: Iterable[str], *place: Step) -> tuple[T, ...]:
        return tuple(self.take(text, *place, index) for index, text in enumerate(texts))

    def take_pile(self, pile: list[str] | int, *place: Step) -> tuple[T, ...] | int:
        return (pile or ()) if isinstance(pile, int) else self.take_all(pile, *place)
