"""Makes a deck of a table and its roles. A bad cell costs its card, and no more."""

import unicodedata
from collections import Counter
from decimal import Decimal

from kibitz.games.hirmu.decks import headings, numbers
from kibitz.games.hirmu.decks.roles import Roles
from kibitz.games.hirmu.decks.table import UNSAVED_FORMULA, Cell, Column
from kibitz_models.errors import KibitzError, UnreadableError, counted, quoted
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, MAX_CARDS, MAX_VALUE, CardSchema, Deck, clan_key, read_deck
from kibitz_models.places import place_text
from kibitz_models.schema import Json
from kibitz_models.words import Option, Words


class _BadCellError(Exception):
    """`cause` follows the card's name, and `way_on` says how to keep the card."""

    def __init__(self, field: str, cause: str, *way_on: str | Option) -> None:
        self.field, self.cause, self.way_on = field, cause, way_on or ("correct the cell",)


def _unit_of(column: Column) -> str:
    """The heading's, or else the commonest. What stands in a heading's brackets need not be a unit."""
    stated, used = headings.unit_in(column.heading), Counter(q.unit for q in column.quantities if q.unit)
    if stated and (not used or stated in used or numbers.is_known_unit(stated)):
        return stated
    return max(used, key=used.__getitem__, default="")


class _Maker:
    def __init__(self, roles: Roles, decimal: str | None) -> None:
        self._roles, self._table, self._remarks = roles, roles.table, roles.table.remarks
        self._attributes = {column: roles.names[column] for column in roles.attributes()}
        by_name = {name.casefold(): name for name in self._attributes.values()}
        self._symbols = {c: by_name[headings.attribute_in(c.heading).casefold()] for c in roles.having("symbols")}
        self._units = {column: _unit_of(column) for column in (*self._attributes, *self._symbols)}
        self._name, self._special, self._copies = roles.one("name"), roles.one("special"), roles.one("copies")
        self._clans = roles.clans()
        self._check_columns()
        self._mark = self._decimal_mark(decimal)
        self._note_numbers()

    def _check_columns(self) -> None:
        for column in self._table.columns:
            if column in (*self._attributes, self._name) and column.filled.count(UNSAVED_FORMULA) * 2 > len(
                column.filled
            ):
                way_on = "Open the file in a spreadsheet and save it again, or choose other columns"
                raise UnreadableError(
                    "", (f"has formulas with no saved values in {column}. {way_on}", Option("attributes"))
                )
        if not self._attributes:
            way_on = "If the words of a column have an order, give it"
            raise UnreadableError("", (f"has no column of numbers to compare. {way_on}", Option("scale")))
        if not self._name:
            raise UnreadableError("", ("has no column of names. Choose one", Option("name")))
        if len(self._attributes) > MAX_ATTRIBUTES:
            cause = f"has {len(self._attributes)} attributes, over the limit of {MAX_ATTRIBUTES}. Choose among them"
            raise UnreadableError("", (cause, Option("attributes")))
        for column in self._attributes:
            if not column.quantities and column not in self._roles.chosen.scales:
                raise UnreadableError("", (f"has no numbers in {column}. Put its words in order", Option("scale")))

    def _written(self) -> list[tuple[Column, int, numbers.Quantity]]:
        columns = (column for column in self._units if column not in self._roles.chosen.scales)
        return [(c, row, cell.quantity) for c in columns for row, cell in enumerate(c.cells) if cell.quantity]

    def _decimal_mark(self, chosen: str | None) -> str:
        written = self._written()
        mark = chosen or numbers.decimal_mark([quantity for _, _, quantity in written])
        unclear = next((entry for entry in written if numbers.is_ambiguous(entry[2])), None)
        if not unclear:
            if chosen:
                self._remarks.warn(
                    "no number could be read in two ways, so there is no need to name the mark",
                    Option("decimal", chosen),
                )
            elif mark == ",":
                self._remarks.note("commas in numbers are decimal marks")
            return mark or "."
        column, row, quantity = unclear
        place = self._table.places[row], self._attributes.get(column, column.heading)
        doubt = f"{quoted(quantity.text)} could be {numbers.both_meanings(quantity)}"
        if mark is None and not self._table.stores_numbers:
            raise UnreadableError(place, (f"{doubt}: write it so, or name the decimal mark", Option("decimal")))
        value = numbers.value_of(quantity, mark or ".")
        taken = f"{place_text(place)}: {doubt}, and was read as {value.normalize():f}"
        others = [abs(numbers.value_of(q, mark or ".")) for q in column.quantities if not numbers.is_ambiguous(q)]
        if mark is None or (not chosen and abs(value) > 50 * max(others, default=value)):
            self._remarks.warn(f"{taken}. If that is wrong, name the decimal mark", Option("decimal"))
        else:
            self._remarks.note(f"{taken}, since the decimal mark is the {'comma' if mark == ',' else 'point'}")
        return mark or "."

    def _note_numbers(self) -> None:
        quantities = [quantity for _, _, quantity in self._written()]
        if any(len(quantity.figures) > 1 for quantity in quantities):
            self._remarks.note("a range counts as its middle")
        if bound := next((quantity for quantity in quantities if quantity.is_bound), None):
            self._remarks.note(f"a bound such as {quoted(bound.text)} counts as its number")
        if stated := [
            f"{name} in {self._units[column]}" for column, name in self._attributes.items() if self._units[column]
        ]:
            self._remarks.note(f"units: {', '.join(stated)}")
        for column, name in self._attributes.items():
            marked = [quantity for quantity in column.quantities if quantity.unit]
            units = {quantity.unit for quantity in marked}
            is_unclear = 2 * len(marked) <= len(column.quantities) or len(units) > 1 or units == {"%"}
            if 0 < len(marked) < len(column.quantities) and is_unclear and not headings.unit_in(column.heading):
                self._remarks.warn(
                    f"{name}: {quoted(marked[0].text)} has a unit, so the bare numbers were taken to be in "
                    f"{quoted(self._units[column])} too. If they are not, put their unit in the heading, in brackets"
                )

    def _number(self, column: Column, cell: Cell) -> Decimal:
        if scale := self._roles.chosen.scales.get(column):
            if cell.text.casefold() in scale:
                return Decimal(scale[cell.text.casefold()])
            if not cell.is_blank:
                raise UnreadableError("", f"has {quoted(cell.text)}, which is not on the scale")
        if not cell.quantity:
            has = f"has a cell that {cell.fault}" if cell.fault else f"has {quoted(cell.text)}, which is not a number"
            raise UnreadableError("", "has no value" if cell.is_blank else has)
        try:
            value = numbers.value_of(cell.quantity, self._mark) * numbers.conversion(
                cell.quantity.unit, self._units[column]
            )
        except UnreadableError as error:
            raise UnreadableError("", f"has {quoted(cell.text)}, but {error.message}") from None
        if abs(value) > MAX_VALUE:
            raise UnreadableError("", f"has {quoted(cell.text)}, which is over the limit of {MAX_VALUE:,}")
        return value

    def _numbers(self, columns: dict[Column, str], row: int) -> dict[str, float]:
        values = {}
        for column, name in columns.items():
            try:
                values[name] = float(self._number(column, column.cells[row]))
            except UnreadableError as error:
                others = [other for other in self._attributes if other is not column]
                if column not in self._attributes or not others:
                    raise _BadCellError(column.heading or name, error.message) from None
                way_on = "correct the cell, or leave the column out"
                raise _BadCellError(
                    name, error.message, way_on, Option("attributes", self._table.reference(*others))
                ) from None
        return values

    def _is_special(self, row: int, name: str) -> bool:
        flag = self._special.cells[row] if self._special else Cell()
        if not flag.is_blank and flag.text.casefold() not in headings.YES | headings.NO:
            raise _BadCellError("special", f"has {quoted(flag.text)}, which should be yes or no")
        if flag.text.casefold() in headings.YES or self._clans[row].casefold() == "special":
            return True
        scales = self._roles.chosen.scales
        if any(
            not c.cells[row].is_blank or c.cells[row].text.casefold() in scales.get(c, ()) for c in self._attributes
        ):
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
        count = numbers.value_of(cell.quantity, self._mark) if cell.quantity else None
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
                losses.append(
                    (place_text((place, bad.field) if bad.field else (place,)), f"{who} {bad.cause}", bad.way_on)
                )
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
            self._remarks.warn(f"{where}: {cause}, so it is left out. To keep the card, ", *way_on)
        return cards

    def deck(self) -> Deck:
        lowest = [self._attributes[column] for column in self._roles.having("lowest")]
        deck = read_deck({"attributes": list(self._attributes.values()), "lowest_wins": lowest, "cards": self._cards()})
        if repeats := len(deck.cards) - len(deck.by_name):
            self._remarks.note(f"counted {counted(repeats, 'card')} as further copies")
        return deck


def make_deck(roles: Roles, decimal: str | None) -> Deck:
    return _Maker(roles, decimal).deck()
