"""Cards and decks. Hands hold cards by name, and copies of a card share one."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from kibitz_models.errors import ImpossibleError, UnreadableError, located, quoted, unknown
from kibitz_models.schema import Json, Schema
from kibitz_models.words import as_written

MAX_CARDS = 1000
MAX_ATTRIBUTES = 20
MAX_NAME = 200
MAX_VALUE = 10**12
SCALE = 10**6  # Values are held as whole millionths, so that 0.1 + 0.2 ties with 0.3.

Compare = Literal["numbers", "symbols"]


def _as_plain_text(name: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise PydanticCustomError("control", "should hold no control characters")
    return unicodedata.normalize("NFC", name).strip() or name


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_as_plain_text)]
Values = dict[str, Annotated[float, Field(ge=-MAX_VALUE, le=MAX_VALUE)]]


class CardSchema(Schema):
    name: Name
    clan: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_as_plain_text)] | None = None
    special: bool = False
    values: Values = {}
    symbols: Values | None = None


class DeckSchema(Schema):
    version: Literal[1] = 1
    attributes: Annotated[list[Name], Field(min_length=1, max_length=MAX_ATTRIBUTES)]
    lowest_wins: list[str] = []
    cards: Annotated[list[CardSchema], Field(min_length=1, max_length=MAX_CARDS)]


@dataclass(frozen=True)
class Card:
    name: str
    clan: str | None = None
    special: bool = False
    values: tuple[int, ...] = ()
    symbols: tuple[int, ...] = ()


def plain_number(scaled: int) -> int | float:
    return scaled // SCALE if scaled % SCALE == 0 else scaled / SCALE


def _spelt_as_in(names: Iterable[str], kind: str, word: str) -> str:
    names = list(names)
    if word in names:
        return word
    wanted = as_written(unicodedata.normalize("NFC", word)).strip().casefold()
    alike = [name for name in names if as_written(name).strip().casefold() == wanted]
    if len(alike) != 1:
        raise UnreadableError("", unknown(kind, word, names))
    return alike[0]


@dataclass(frozen=True)
class Deck:
    attributes: tuple[str, ...]
    cards: tuple[Card, ...]  # One entry a physical card.
    lowest_wins: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash((self.attributes, len(self.cards)))  # Hashing every card would slow each cache look-up.

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(card.name for card in self.cards)

    @cached_property
    def place(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.by_name)}

    def in_order(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=self.place.__getitem__))

    def card_named(self, word: str) -> str:
        return word if word in self.by_name else _spelt_as_in(self.by_name, "card", word)

    def attribute_named(self, word: str) -> str:
        return _spelt_as_in(self.attributes, "attribute", word)

    def without_specials(self) -> "Deck":
        return replace(self, cards=tuple(card for card in self.cards if not card.special))

    def check_has(self, compare: Compare) -> None:
        for card in self.cards:
            if compare == "symbols" and not card.special and not card.symbols:
                raise ImpossibleError("compare", f"{quoted(card.name)} has no symbols to compare")

    def to_json(self) -> Json:
        def entry(card: Card) -> Json:
            numbers = {"values": card.values, "symbols": card.symbols}
            fields = {"name": card.name, "clan": card.clan, "special": card.special} | {
                key: dict(zip(self.attributes, map(plain_number, row), strict=False)) for key, row in numbers.items()
            }
            return {key: value for key, value in fields.items() if value}

        lowest = {"lowest_wins": list(self.lowest_wins)} if self.lowest_wins else {}
        return {
            "version": 1,
            "attributes": list(self.attributes),
            **lowest,
            "cards": list(map(entry, self.cards)),
        }


def _read_values(given: Values, attributes: tuple[str, ...]) -> tuple[int, ...]:
    values = {_spelt_as_in(attributes, "attribute", name): value for name, value in given.items()}
    for attribute in attributes:
        if attribute not in values:
            raise UnreadableError(attribute, "is missing")
    return tuple(round(Decimal(repr(values[attribute])) * SCALE) for attribute in attributes)


def read_card(form: CardSchema, attributes: tuple[str, ...]) -> Card:
    if form.special:
        if form.clan:
            raise ImpossibleError("clan", "a special card has no clan")
        return Card(form.name, special=True)
    with located("values"):
        values = _read_values(form.values, attributes)
    with located("symbols"):
        symbols = _read_values(form.symbols, attributes) if form.symbols else ()
    return Card(form.name, form.clan or None, False, values, symbols)


def clan_key(clan: str) -> str:
    """Slips of typing must not split a clan in two."""
    return " ".join(unicodedata.normalize("NFKC", clan).casefold().split()).rstrip(".,;") or clan


def check_attribute(name: str, earlier: Sequence[str]) -> None:
    if name.casefold() in map(str.casefold, earlier):
        raise ImpossibleError("", f"{quoted(name)} is listed twice")


def read_deck(data: object) -> Deck:
    form = DeckSchema.read(data)
    attributes = tuple(form.attributes)
    for index, attribute in enumerate(attributes):
        with located("attributes", index):
            check_attribute(attribute, attributes[:index])
    with located("lowest_wins"):
        lowest = {_spelt_as_in(attributes, "attribute", name) for name in form.lowest_wins}
    cards: list[Card] = []
    clans: dict[str, str] = {}  # A clan keeps the spelling that it first had.
    first_named: dict[str, Card] = {}
    for index, entry in enumerate(form.cards):
        with located("cards", index):
            card = read_card(entry, attributes)
            cards.append(replace(card, clan=card.clan and clans.setdefault(clan_key(card.clan), card.clan)))
            if first_named.setdefault(entry.name, cards[-1]) != cards[-1]:
                raise ImpossibleError("name", f"a different card is already named {quoted(entry.name)}")
    return Deck(attributes, tuple(cards), tuple(name for name in attributes if name in lowest))


@cache
def built_in_deck() -> Deck:
    return read_deck(json.loads(files(__package__).joinpath("deck.json").read_bytes()))


def choose_deck(data: Json | None, specials: bool, compare: Compare) -> Deck:
    with located("deck"):
        deck = built_in_deck() if data is None else read_deck(data)
    deck.check_has(compare)
    return deck if specials else deck.without_specials()
