"""Works out which column of a table is which, and turns its rows into cards."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from kibitz.games.hirmu.decks.grid import MAX_COLUMNS, MAX_ROWS, Grid, Row, usual_width
from kibitz.games.hirmu.decks.numbers import conversion, decimal_mark, quantity_in, value_of
from kibitz_models.errors import UnreadableError, counted, located, quoted
from kibitz_models.hirmu.deck import MAX_CARDS
from kibitz_models.places import Line
from kibitz_models.schema import Json

_ROLES = {
    "name": ("name", "card", "card name", "creature", "animal", "dinosaur", "dino", "species", "title"),
    "clan": ("clan", "family", "group", "tribe"),
    "special": ("special", "is special"),
    "copies": ("copies", "count", "quantity", "qty"),
    "number": ("id", "no", "no.", "nr", "#", "index", "number", "row"),
}
_USUAL_ATTRIBUTES = ("length", "weight", "speed")
_SPECIAL_NAMES = ("asteroid", "volcano", "earthquake")
_BLANKS = ("", "-", "\u2013", "\u2014", "n/a", "na", "#n/a", "none", "null", "nan")
_YES, _NO = ("yes", "y", "true", "1", "x", "special"), ("no", "n", "false", "0")
_LOWEST = re.compile(r"[(\[]\s*low(?:est|er)?(?: wins)?\s*[)\]]|,? *lowest[ _]wins|\u2193", re.IGNORECASE)
_SYMBOLS = re.compile(r"[ _]\(?symbols\)?$|^symbols[ _.]", re.IGNORECASE)


def _is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


@dataclass
class Column:
    heading: str
    cells: list[str]
    role: str = field(init=False)

    def __post_init__(self) -> None:
        filled = [cell for cell in self.cells if not _is_blank(cell)]
        numeric = sum(quantity_in(cell) is not None for cell in filled) * 2 >= len(filled) > 0
        named = (role for role, words in _ROLES.items() if self.heading.casefold().replace("_", " ") in words)
        self.role = next(named, ("symbols" if _SYMBOLS.search(self.heading) else "attribute") if numeric else "text")

    @property
    def name(self) -> str:
        """The heading without its unit and marks."""
        plain = re.sub(r"[(\[].*?[)\]]", "", _LOWEST.sub("", _SYMBOLS.sub("", self.heading))).strip()
        return plain.casefold() if plain.casefold() in _USUAL_ATTRIBUTES else plain or self.heading

    @property
    def unit(self) -> str:
        stated = re.search(r"[(\[](.*?)[)\]]", _LOWEST.sub("", self.heading))
        used = Counter(quantity.unit for quantity in map(quantity_in, self.cells) if quantity and quantity.unit)
        return stated[1].strip().casefold() if stated else max(used, key=used.__getitem__, default="")


class CardTable:
    """`notes` says how the table was understood."""

    def __init__(self, grid: Grid, decimal: str | None) -> None:
        self.notes = [f"Read as {grid.layout}."]
        header, self._rows = self._split_off_header(grid.rows)
        width = max(len(row.cells) for row in (header or self._rows[0], *self._rows))
        if len(self._rows) > MAX_ROWS or width > MAX_COLUMNS:
            raise UnreadableError("", f"has over {MAX_ROWS:,} rows or {MAX_COLUMNS} columns")
        headings, *table = (
            [*row.cells, *[""] * (width - len(row.cells))] for row in (header or Row(0, []), *self._rows)
        )
        self._columns = [Column(*pair) for pair in zip(headings, map(list, zip(*table, strict=True)), strict=True)]
        self._check_widths(header)
        self._settle_roles(has_header=header is not None)
        numbers = [q for column in self._with("attribute") for q in map(quantity_in, column.cells) if q]
        self._mark = decimal or decimal_mark(numbers) or ("." if grid.typed else None)
        self._units = {column.heading: column.unit for column in self._columns}
        if self._mark == ",":
            self.notes.append("Commas in numbers are decimal marks.")
        if any(len(quantity.figures) > 1 for quantity in numbers):
            self.notes.append("A range counts as its middle.")

    def _with(self, role: str) -> list[Column]:
        return [column for column in self._columns if column.role == role]

    def _split_off_header(self, rows: list[Row]) -> tuple[Row | None, list[Row]]:
        def numbers_in(row: Row) -> int:
            return sum(quantity_in(cell) is not None for cell in row.cells)

        def is_header(row: Row) -> bool:
            return sum(map(bool, row.cells)) > max(most_numbers, 1) - (not row.cells[0]) and not numbers_in(row)

        counts = Counter(filter(None, map(numbers_in, rows)))
        if not counts or not usual_width(rows)[0]:
            raise UnreadableError("", "holds no cards: each needs a row with its name and its numbers")
        most_numbers = max(counts, key=lambda count: (counts[count], count))
        first = next(
            i for i, row in enumerate(rows) if numbers_in(row) and sum(map(bool, row.cells)) >= min(most_numbers, 3)
        )
        known = {word for words in _ROLES.values() for word in words} - {"special", "title"} | set(_USUAL_ATTRIBUTES)
        headers = [row for row in rows[: first + 20] if is_header(row) and known & set(map(str.casefold, row.cells))]
        header = next(iter(headers or [row for row in rows[:first] if is_header(row)][-1:]), None)
        start = rows.index(header) + 1 if header else first
        while not header and start and rows[start - 1].cells[0].casefold() in _SPECIAL_NAMES:
            start -= 1
        if skipped := start - bool(header):
            self.notes.append(f"Skipped {counted(skipped, 'row')} above the table.")
        body = [row for row in rows[start:] if not header or row.cells != header.cells]
        if body and re.fullmatch(r"(grand )?(totals?|sum|average|mean):?", next(filter(None, body[-1].cells)), re.I):
            self.notes.append(f"Skipped the summary on line {body.pop().line}.")
        if not body:
            raise UnreadableError("", "holds no cards under its header")
        return header, body

    def _check_widths(self, header: Row | None) -> None:
        width = len(header.cells) if header else usual_width(self._rows)[1]
        for row in self._rows:
            if any(row.cells[width:]):
                raise UnreadableError(
                    Line(row.line),
                    f"has {len(row.cells)} cells, not {width}: quote any that holds the divider",
                )

    def _settle_roles(self, has_header: bool) -> None:
        for column in self._with("attribute"):
            counts_rows = column.cells in ([str(n + start) for n in range(len(column.cells))] for start in (0, 1))
            if not column.heading and (has_header or (counts_rows and column is self._columns[0])):
                column.role = "number"
        texts = [column for column in self._with("text") if any(column.cells)]
        names = sorted(self._with("name"), key=lambda column: column.heading.casefold() != "name") or texts[:1]
        if not names:
            raise UnreadableError("", "has no column of names")
        for column in names:
            column.role = "name" if column is names[0] else "text"
        attributes = self._with("attribute")
        if not has_header:
            for column in texts[1:]:
                flags = all(cell.casefold() in (*_YES, *_NO, "") for cell in column.cells)
                column.role = "special" if flags else "text" if self._with("clan") else "clan"
            usual = len(attributes) == len(_USUAL_ATTRIBUTES)
            for index, column in enumerate(attributes):
                column.heading = _USUAL_ATTRIBUTES[index] if usual else f"attribute {index + 1}"
            self.notes.append("There is no header, so the columns were named by their order.")
        if left_out := [c.heading or "unnamed" for c in self._columns if c.role in ("text", "number") and any(c.cells)]:
            self.notes.append(f"Columns left out: {', '.join(left_out)}.")
        if not attributes:
            raise UnreadableError("", "has no column of numbers")
        if units := [f"{column.name} in {column.unit}" for column in attributes if column.unit]:
            self.notes.append(f"Units: {', '.join(units)}.")

    def _cell(self, role: str, index: int) -> str:
        cell = next((column.cells[index] for column in self._with(role)), "")
        return "" if role != "name" and _is_blank(cell) else cell

    def _numbers(self, role: str, index: int) -> dict[str, float]:
        numbers = {}
        for column in self._with(role):
            with located(Line(self._rows[index].line), column.name):
                cell = column.cells[index]
                if not (quantity := quantity_in(cell)):
                    raise UnreadableError("", "has no value" if _is_blank(cell) else f"{quoted(cell)} is not a number")
                numbers[column.name] = float(
                    value_of(quantity, self._mark) * conversion(quantity.unit, self._units[column.heading])
                )
        return numbers

    def _cards_of(self, index: int) -> list[Json]:
        name, clan, flag, copies = (self._cell(role, index) for role in ("name", "clan", "special", "copies"))
        place = Line(self._rows[index].line)
        if not name:
            raise UnreadableError(place, "the card has no name")
        if flag and flag.casefold() not in (*_YES, *_NO):
            raise UnreadableError((place, "special"), f"{quoted(flag)} should be yes or no")
        if not re.fullmatch(r"(?:[0-9]{1,3}(?:[.,]0+)?)?", copies):
            raise UnreadableError((place, "copies"), f"{quoted(copies)} is not a count under {MAX_CARDS:,}")
        no_values = all(_is_blank(column.cells[index]) for column in self._with("attribute"))
        if flag.casefold() in _YES or clan.casefold() == "special" or (no_values and name.casefold() in _SPECIAL_NAMES):
            card: Json = {"name": name, "special": True}
        elif no_values:
            raise UnreadableError(
                place, f"{quoted(name)} has no values; if it is a special, give it the clan 'special'"
            )
        else:
            card = {"name": name, "clan": clan, "values": self._numbers("attribute", index)}
            card["symbols"] = self._numbers("symbols", index)
        return [card] * int(re.split("[.,]", copies)[0] or 1)

    def deck(self) -> tuple[Json, list[int]]:
        """The deck as JSON, and the line that each card came from."""
        every = ((card, row.line) for index, row in enumerate(self._rows) for card in self._cards_of(index))
        cards = list(islice(every, MAX_CARDS + 1))
        if len(cards) > MAX_CARDS:
            raise UnreadableError("", f"is over the limit of {MAX_CARDS:,} cards")
        return {
            "attributes": [column.name for column in self._with("attribute")],
            "lowest_wins": [column.name for column in self._with("attribute") if _LOWEST.search(column.heading)],
            "cards": [card for card, _ in cards],
        }, [line for _, line in cards]
