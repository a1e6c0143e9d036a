"""Makes a deck of a table and its roles. A bad cell costs its card, and no more."""

import unicodedata

from kibitz.games.hirmu.decks import headings, values
from kibitz.games.hirmu.decks.choices import Choices, column_of, ranks_on
from kibitz.games.hirmu.decks.questions import Answer, question
from kibitz.games.hirmu.decks.roles import Roles
from kibitz.games.hirmu.decks.table import Cell, Column
from kibitz_models.errors import KibitzError, UnreadableError, quoted
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, MAX_CARDS, MAX_VALUE, CardSchema, Deck, clan_key, read_deck
from kibitz_models.places import place_text
from kibitz_models.schema import Json
from kibitz_models.words import Option, Words


class DeckMaker:
    def __init__(self, roles: Roles, choices: Choices) -> None:
        self._roles, self._table, self._attributes, self._clans = roles, roles.table, roles.attributes, roles.clans()
        self._singles = {role: roles.one(role) for role in ("name", "special", "copies")}
        self._scales = {column_of(roles.table, by, "--scale"): ranks_on(words) for by, words in choices.scale.items()}
        symbols = {headings.attribute_in(column.heading).casefold(): column for column in roles.having("symbols")}
        self._symbols = {symbols[n.casefold()]: n for n in self._attributes.values() if n.casefold() in symbols}
        if len(self._symbols) < len(self._attributes):
            self._symbols = {}
        for column in set(symbols.values()).difference(self._symbols):
            roles.verdicts[column] = "ignored", "symbols, which each attribute needs, and no other column"
        numeric = [column for column in (*self._attributes, *self._symbols) if column not in self._scales]
        mark = choices.decimal or values.decimal_mark(numeric, roles.table.places)
        self._measures = {column: values.Measure(column, mark) for column in numeric}

    def _without(self, column: Column) -> list[Answer]:
        others = [other for other in self._attributes if other is not column]
        is_possible = others and column in self._attributes
        return [Answer("leave the column out", "attributes", self._table.reference(*others))] if is_possible else []

    def _check(self) -> None:
        wordy = next((column for column in self._measures if not column.quantities), None)
        for is_so, cause, option in (
            (not self._attributes, "has no column of numbers to compare. If its words have an order, give it", "scale"),
            (not self._singles["name"], "has no column of names. Choose one", "name"),
            (len(self._attributes) > MAX_ATTRIBUTES, f"has over {MAX_ATTRIBUTES} attributes. Pick some", "attributes"),
            (wordy, f"has no numbers in {wordy}. Write one in each cell, or put its words in order", "scale"),
        ):
            if is_so:
                raise UnreadableError("", (cause, Option(option)))
        for column, measure in self._measures.items():
            for doubt in measure.doubts():
                raise question(f"{column} {doubt}", *self._without(column))

    def _value(self, column: Column, name: str, row: int) -> float:
        """An error's message goes on from the card's name."""
        cell, scale = column.cells[row], self._scales.get(column)
        if scale and cell.text.casefold() in scale:
            return scale[cell.text.casefold()]
        if scale or not cell.quantity:
            fault = cell.fault or ("not on the scale" if scale else "not a number")
        elif (value := self._measures[column].values[cell.quantity]) is None:
            fault = f"not a measure in {self._measures[column].unit}"
        elif abs(value) > MAX_VALUE:
            fault = f"over the limit of {MAX_VALUE:,}"
        else:
            return float(value)
        raise KibitzError(name, "has no value" if cell.is_blank else f"has {quoted(cell.text)}, which is {fault}")

    def _cards_in(self, row: int) -> list[Json]:
        name, flag, copies = (column.cells[row] if column else Cell() for column in self._singles.values())
        if not name.text or name.fault:
            raise KibitzError("name", f"has a name that is {name.fault}" if name.fault else "has no name")
        if not flag.is_blank and flag.text.casefold() not in headings.YES | headings.NO:
            raise KibitzError("special", f"has {quoted(flag.text)}, which should be yes or no")
        if not (count := "1" if copies.is_blank else copies.text.removesuffix(".0")).isdecimal() or not int(count[:9]):
            raise KibitzError("copies", f"has {quoted(copies.text)}, which is not a count from 1")
        clan, is_empty = self._clans[row], all(column.cells[row].is_blank for column in self._attributes)
        is_named_so = name.text in headings.SPECIAL_CARD or clan in headings.SPECIAL
        card: Json = {"name": name.text, "special": True}
        if not (flag.text.casefold() in headings.YES or clan.casefold() == "special" or (is_empty and is_named_so)):
            if is_empty and not self._scales:
                raise KibitzError("", "has no values and is not of the clan 'special'")
            own = {n: self._value(column, n, row) for column, n in self._attributes.items()}
            card = {"name": name.text, "clan": clan, "values": own}
            if any(not column.cells[row].is_blank for column in self._symbols):
                card["symbols"] = {n: self._value(c, f"{n} symbols", row) for c, n in self._symbols.items()}
        try:
            CardSchema.read(card)
        except KibitzError as error:
            raise KibitzError(error.place, f"has a {error.field} that {error.message}") from None
        return [card] * min(int(count[:9]), MAX_CARDS + 1)

    def _loss(self, row: int, error: KibitzError) -> Words:
        assert self._singles["name"]
        name, column = self._singles["name"].cells[row], {n: c for c, n in self._attributes.items()}.get(error.field)
        who = quoted(name.text) if name.text and not name.fault else "the card"
        cause = f"{place_text((self._table.places[row], *error.place))}: {who} {error.message}, so it is left out"
        return question(f"{cause}. To keep it, correct it", *(self._without(column) if column else ())).words

    def deck(self) -> Deck:
        self._check()
        cards, first_named, losses = list[Json](), dict[str, tuple[int, Json]](), list[Words]()
        for row in range(len(self._table.places)):
            try:
                copies = self._cards_in(row)
                name, clan = unicodedata.normalize("NFC", copies[0]["name"]), clan_key(copies[0].get("clan", ""))
                first, earlier = first_named.setdefault(name, (row, likeness := copies[0] | {"name": "", "clan": clan}))
                if earlier != likeness:
                    raise KibitzError("name", f"is the name of a different card, in {self._table.places[first]}")
                cards += copies
            except KibitzError as error:
                losses.append(self._loss(row, error))
            if len(cards) > MAX_CARDS:
                raise UnreadableError("", f"is over the limit of {MAX_CARDS:,} cards")
        if losses and all(card.get("special") for card in cards):
            raise UnreadableError("", ("has no card that can be read; ", *losses[0]))
        self._table.warnings += losses
        if units := [f"{self._attributes.get(c, c)} in {m.unit}" for c, m in self._measures.items() if m.unit]:
            self._table.notes.append((f"units: {', '.join(units)}",))
        if any(len(quantity.figures) > 1 for measure in self._measures.values() for quantity in measure.values):
            self._table.notes.append(("a range counts as its middle",))
        lowest = [self._attributes[column] for column in self._roles.having("lowest")]
        return read_deck({"attributes": list(self._attributes.values()), "lowest_wins": lowest, "cards": cards})
