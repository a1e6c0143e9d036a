"""A deck as it is typed on the page. Every field is text, and each mistake is named at its field."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from kibitz.command import command, to_json
from kibitz.games.hirmu.decks.numbers import is_ambiguous, quantity_in, value_of
from kibitz_models.errors import KibitzError
from kibitz_models.hirmu.deck import (
    MAX_ATTRIBUTES,
    MAX_CARDS,
    MAX_NAME,
    MAX_VALUE,
    SCALE,
    Card,
    CardSchema,
    Deck,
    check_attribute,
    clan_key,
    read_card,
    read_deck,
)
from kibitz_models.schema import Json, Schema
from kibitz_models.words import as_sentence

_BARE_NUMBER = re.compile(r"[-+\u2212]?[\d .,'\u2019]+")  # A unit or a range would be a guess among bare numbers.
_NUMBER_BEGUN = re.compile(r"[-+\u2212]?(\d{1,3}( \d{3})* \d{1,2}|[.,])?")


class TypedAttribute(Schema):
    name: str
    lowest_wins: bool


class TypedCard(Schema):
    name: str
    clan: str
    special: bool
    values: list[str]
    symbols: list[str]


class TypedDeck(Schema):
    attributes: list[TypedAttribute]
    has_symbols: bool
    cards: list[TypedCard]


@dataclass(frozen=True)
class Mistake:
    field: str  # `name`, `clan`, or a list with a place in it, as in `values 0`.
    message: str
    fixes: tuple[tuple[str, str], ...] = ()  # A button's label, and the text that it puts in the field.
    is_unfinished: bool = False  # More typing may mend it, so it is no news until the field is passed.
    is_doubt: bool = False  # It may be meant, so the card stays in the deck.


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)).strip()[:MAX_NAME]


def _figure(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _beyond_doubt(value: Decimal) -> str:
    """With a fourth decimal where three could be read as thousands."""
    quantity = quantity_in(figure := _figure(value))
    return f"{figure}0" if quantity and is_ambiguous(quantity) else figure


def _number_in(text: str, field: str) -> float | Mistake:
    if not (text := " ".join(text.split())):
        return Mistake(field, "The number is missing.", is_unfinished=True)
    quantity = quantity_in(re.sub(r"(?<=\d)[.,]$", "", text)) if _BARE_NUMBER.fullmatch(text) else None
    if not quantity or not quantity.figures:
        message = f"“{text}” is not a plain number, such as 12,5 or 7 000."
        return Mistake(field, message, is_unfinished=bool(_NUMBER_BEGUN.fullmatch(text)))
    if is_ambiguous(quantity):
        small, large = sorted((value_of(quantity, mark) for mark in ".,"), key=abs)
        fixes = tuple((_figure(value), _beyond_doubt(value)) for value in (large, small))
        return Mistake(field, f"“{text}” can be read in two ways. Which do you mean?", fixes)
    if abs(value := value_of(quantity, ".")) > MAX_VALUE:
        return Mistake(field, f"A number can be at most {MAX_VALUE:_} in size.".replace("_", "\u202f"))
    return float(value)


def _attribute_mistakes(names: tuple[str, ...]) -> Iterator[Mistake]:
    for index, name in enumerate(names):
        field = f"attributes {index}"
        if index >= MAX_ATTRIBUTES:
            yield Mistake(field, f"A deck has at most {MAX_ATTRIBUTES} attributes.")
        elif not name:
            yield Mistake(field, "The name is missing.")
        else:
            try:
                check_attribute(name, names[:index])
            except KibitzError:
                yield Mistake(field, "Another attribute has this name.")


def _read(typed: TypedCard, attributes: int, has_symbols: bool) -> tuple[Card, list[Mistake]]:
    """The card as far as it can be read. Attributes go by their places, since their names may be at fault too."""
    name, clan, places = _tidy(typed.name), _tidy(typed.clan), tuple(map(str, range(attributes)))
    mistakes = [] if name else [Mistake("name", "The name is missing.", is_unfinished=True)]
    entry: Json = {"name": name or "?", "clan": clan, "special": typed.special}
    rows = {"values": typed.values}
    if has_symbols and any(map(str.strip, typed.symbols)):
        rows["symbols"] = typed.symbols
    for key, texts in () if typed.special else rows.items():
        read = {
            at: _number_in(text, f"{key} {at}") for at, text in zip(places, texts + [""] * attributes, strict=False)
        }
        mistakes += [number for number in read.values() if isinstance(number, Mistake)]
        entry[key] = {at: 0 if isinstance(number, Mistake) else number for at, number in read.items()}
    try:
        return replace(read_card(CardSchema.read(entry), places), name=name), mistakes
    except KibitzError as error:
        return Card(name, clan, typed.special), [*mistakes, Mistake(str(error.place[0]), as_sentence(error.words))]


def _name_mistakes(cards: dict[int, Card], whole: list[int]) -> Iterator[tuple[int, Mistake]]:
    """Copies share a name. Of cards that differ, the first whole one stays in the deck."""
    faces: dict[str, dict[Card, list[int]]] = {}
    for index in dict.fromkeys([*whole, *cards]):
        face = replace(card := cards[index], clan=card.clan and clan_key(card.clan))
        faces.setdefault(card.name, {}).setdefault(face, []).append(index)
    for name, alike in faces.items():
        if name and len(alike) > 1:
            first, *others = alike.values()
            for copies, other in [(first, others[0]), *((copies, first) for copies in others)]:
                message = f"Card {other[0] + 1} is a different card with this name."
                yield from ((index, Mistake("name", message, is_doubt=copies is first)) for index in copies)


def _is_slip(one: str, other: str) -> bool:
    """One letter is added, lost or changed, or two are swapped. `Team A` and `Team B` differ by a label."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    if all(
        len(word) < 3 or not word.isalpha() for word in set(re.findall(r"\w+", one)) ^ set(re.findall(r"\w+", other))
    ):
        return re.sub(r"\W", "", one) == re.sub(r"\W", "", other)
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]


def _clan_doubts(cards: dict[int, Card]) -> Iterator[tuple[int, Mistake]]:
    """A clan that two cards have is taken to be meant."""
    clans = {index: card.clan for index, card in cards.items() if card.clan and not card.special}
    counts = Counter(map(clan_key, clans.values()))
    spelling = {clan_key(clan): clan for clan in reversed(clans.values())}
    for index, clan in clans.items():
        key = clan_key(clan)
        if (first := spelling[key]) != clan:
            yield index, Mistake("clan", f"This counts as the clan “{first}”.", ((first, first),), is_doubt=True)
        elif counts[key] == 1 and (meant := next((spelling[k] for k in counts if _is_slip(key, k)), None)):
            message = f"Did you mean “{meant}”? As it is typed, this is another clan."
            yield index, Mistake("clan", message, ((meant, meant),), is_doubt=True)


def _symbol_doubts(cards: dict[int, Card]) -> Iterator[tuple[int, Mistake]]:
    if any(card.symbols for card in cards.values()):
        message = "Other cards have symbols. To play with symbols, this one needs them too."
        doubt = Mistake("symbols 0", message, is_unfinished=True, is_doubt=True)
        yield from ((index, doubt) for index, card in cards.items() if not card.special and not card.symbols)


def _is_blank(card: TypedCard) -> bool:
    return not card.special and not "".join([card.name, card.clan, *card.values, *card.symbols]).strip()


def _deck_of(typed: TypedDeck, names: tuple[str, ...], cards: list[Card]) -> Json:
    lowest = tuple(name for name, attribute in zip(names, typed.attributes, strict=True) if attribute.lowest_wins)
    deck = Deck(names, tuple(cards), lowest).to_json()
    return read_deck(deck).to_json() if cards else deck


@command
def read_typed(typed: TypedDeck) -> Json:
    """The deck of the cards that are whole, which may be none, and the mistakes of the attributes and of each card."""
    names = tuple(_tidy(attribute.name) for attribute in typed.attributes)
    of_attributes = list(_attribute_mistakes(names))
    of_cards: list[list[Mistake]] = [[] for _ in typed.cards]
    cards: dict[int, Card] = {}
    for index, card in enumerate(typed.cards):
        if not _is_blank(card):
            cards[index], of_cards[index] = _read(card, len(names), typed.has_symbols)
            if index >= MAX_CARDS:
                of_cards[index].append(Mistake("name", f"A deck has at most {MAX_CARDS} cards."))
    whole = [index for index in cards if not of_cards[index]]
    for index, mistake in (*_name_mistakes(cards, whole), *_clan_doubts(cards), *_symbol_doubts(cards)):
        of_cards[index].append(mistake)
    kept = [cards[index] for index in whole if all(mistake.is_doubt for mistake in of_cards[index])]
    if of_attributes:
        kept, notes = [], ["No card counts until the attributes are mended."]
    elif (left_out := len(cards) - len(kept)) > 1:
        notes = [f"{left_out} cards are left out until they are finished."]
    else:
        notes = ["1 card is left out until it is finished."] * left_out
    mistakes = {"attributes": to_json(of_attributes), "cards": to_json(of_cards)}
    return {"deck": _deck_of(typed, names, kept), "notes": notes, "mistakes": mistakes}


@command
def deck_as_typed(deck: Json) -> Json:
    """What one would type to get this deck."""

    def texts(row: tuple[int, ...]) -> list[str]:
        return [_beyond_doubt(Decimal(value) / SCALE) for value in row]

    given = read_deck(deck)
    cards = [
        TypedCard(name=c.name, clan=c.clan or "", special=c.special, values=texts(c.values), symbols=texts(c.symbols))
        for c in given.cards
    ]
    attributes = [TypedAttribute(name=name, lowest_wins=name in given.lowest_wins) for name in given.attributes]
    typed = TypedDeck(attributes=attributes, has_symbols=any(card.symbols for card in cards), cards=cards)
    return {"typed": typed.model_dump()}
