"""Makes a deck of a table and its roles. A bad cell costs its card, and no more."""

import unicodedata

from kibitz.games.hirmu.decks import headings, numbers, shapes
from kibitz.games.hirmu.decks.roles import Roles
from kibitz.games.hirmu.decks.table import Cell, Column
from kibitz.games.hirmu.decks.values import Values
from kibitz_models.errors import KibitzError, UnreadableError, counted, quoted
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, MAX_CARDS, CardSchema, Deck, clan_key, read_deck
from kibitz_models.places import as_place, place_text
from kibitz_models.schema import Json
from kibitz_models.words import Option, Words


class _BadCellError(Exception):
    """`cause` follows the card's name, and `way_on` says how to keep the card."""

    def __init__(self, field: str, cause: str, *way_on: str | Option) -> None:
        self.field, self.cause, self.way_on = field, cause, way_on or ("correct the cell",)


def _refusal(cause: str, option: str) -> UnreadableError:
    return UnreadableError("", (cause, Option(option)))


def _check_roles(roles: Roles) -> None:
    attributes = roles.attributes()
    for column in filter(shapes.is_unsaved_formulas, [*attributes, *roles.having("name")]):
        way_on = "Open the file in a spreadsheet and save it again, or choose other columns"
        raise _refusal(f"has formulas with no saved values in {column}. {way_on}", "attributes")
    if not attributes:
        raise _refusal("has no column of numbers to compare. If the words of a column have an order, give it", "scale")
    if not roles.one("name"):
        raise _refusal("has no column of names. Choose one", "name")
    if len(attributes) > MAX_ATTRIBUTES:
        cause = f"has {len(attributes)} attributes, over the limit of {MAX_ATTRIBUTES}"
        raise _refusal(f"{cause}. Choose among them", "attributes")
    for column in attributes:
        if not column.quantities and column not in roles.chosen.scales:
            raise _refusal(f"has no numbers in {column}. Write one in each cell, or put its words in order", "scale")


class _Maker:
    def __init__(self, roles: Roles, values: Values) -> None:
        self._roles, self._values, self._table, self._remarks = roles, values, roles.table, roles.table.remarks
        self._attributes = {column: roles.names[column] for column in roles.attributes()}
        by_name = {name.casefold(): name for name in self._attributes.values()}
        self._symbols = {c: by_name[headings.attribute_in(c.heading).casefold()] for c in roles.having("symbols")}
        self._name, self._special, self._copies = roles.one("name"), roles.one("special"), roles.one("copies")
        self._clans = roles.clans()

    def _numbers(self, columns: dict[Column, str], row: int) -> dict[str, float]:
        values = {}
        for column, name in columns.items():
            try:
                values[name] = float(self._values.of(column, column.cells[row]))
            except UnreadableError as error:
                others = [other for other in self._attributes if other is not column]
                if column not in self._attributes or not others:
                    raise _BadCellError(column.heading or name, error.message) from None
                without = Option("attributes", self._table.reference(*others))
                raise _BadCellError(name, error.message, "correct the cell, or leave the column out", without) from None
        return values

    def _is_special(self, row: int, name: str) -> bool:
        flag = self._special.cells[row] if self._special else Cell()
        if not flag.is_blank and flag.text.casefold() not in headings.YES | headings.NO:
            raise _BadCellError("special", f"has {quoted(flag.text)}, which should be yes or no")
        if flag.text.casefold() in headings.YES or self._clans[row].casefold() == "special":
            return True
        if not all(self._values.is_missing(column, column.cells[row]) for column in self._attributes):
            return False
        if name in headings.SPECIAL_CARD or self._clans[row] in headings.SPECIAL:
            return True
        raise _BadCellError("", "has no values", "fill them in, or give it the clan 'special'")

    def _card(self, row: int, name: Cell) -> Json:
        if not name.text or name.fault:
            raise _BadCellError("name", f"has a name that {name.fault}" if name.fault else "has no name")
        if self._is_special(row, name.text):
            card: Json = {"name": name.text, "special": True}
        else:
            card = {"name": name.text, "clan": self._clans[row], "values": self._numbers(self._attributes, row)}
            if any(not column.cells[row].is_blank for column in self._symbols):
                card["symbols"] = self._numbers(self._symbols, row)
        try:
            CardSchema.read(card)
        except KibitzError as error:
            raise _BadCellError(error.field, f"has a {error.field} that {error.message}") from None
        return card

    def _copies_of(self, row: int) -> int:
        cell = self._copies.cells[row] if self._copies else Cell()
        if cell.is_blank:
            return 1
        count = numbers.value_of(cell.quantity, self._values.mark) if cell.quantity else None
        if count is None or count != int(count) or not 0 <= count < MAX_CARDS:
            raise _BadCellError("copies", f"has {quoted(cell.text)}, which is not a count under {MAX_CARDS:,}")
        if not count:
            raise _BadCellError("copies", "has no copies", "give it one or more")
        return int(count)

    def _cards(self) -> list[Json]:
        assert self._name
        cards: list[Json] = []
        first_named: dict[str, tuple[int, Json]] = {}
        losses: list[tuple[str, str, Words]] = []
        for row, (place, name) in enumerate(zip(self._table.places, self._name.cells, strict=True)):
            try:
                card, copies = self._card(row, name), self._copies_of(row)
                likeness = card | {"name": "", "clan": clan_key(card.get("clan", ""))}
                first, earlier = first_named.setdefault(unicodedata.normalize("NFC", name.text), (row, likeness))
                if earlier != likeness:
                    cause = f"is the name of a different card, in {self._table.places[first]}"
                    raise _BadCellError("name", cause, "rename it")
            except _BadCellError as bad:
                who = quoted(name.text) if name.text and not name.fault else "the card"
                losses.append((place_text(as_place((place, bad.field))), f"{who} {bad.cause}", bad.way_on))
                continue
            if card.get("special") and any(column.cells[row].quantity for column in self._attributes):
                self._remarks.note(f"{quoted(name.text)} is a special card, so it has no clan and no values")
            cards += [card] * copies
            if len(cards) > MAX_CARDS:
                raise UnreadableError("", f"is over the limit of {MAX_CARDS:,} cards")
        if losses and all(card.get("special") for card in cards):
            where, cause, way_on = losses[0]
            raise UnreadableError(where, (f"{cause}, and no other card can be read. To keep it, ", *way_on))
        for where, cause, way_on in losses:
            self._remarks.warn(f"{where}: {cause}, so the card is left out. To keep it, ", *way_on)
        return cards

    def deck(self) -> Deck:
        lowest = [self._attributes[column] for column in self._roles.having("lowest")]
        deck = read_deck({"attributes": list(self._attributes.values()), "lowest_wins": lowest, "cards": self._cards()})
        if repeats := len(deck.cards) - len(deck.by_name):
            self._remarks.note(f"counted {counted(repeats, 'card')} as further copies")
        return deck


def make_deck(roles: Roles, decimal: str | None) -> Deck:
    _check_roles(roles)
    return _Maker(roles, Values(roles, decimal)).deck()
