"""Reads the cells of a deck's attributes as values: on one scale or in one unit, and with one decimal mark."""

from collections import Counter
from decimal import Decimal

from kibitz.games.hirmu.decks import headings, numbers, units
from kibitz.games.hirmu.decks.roles import Roles
from kibitz.games.hirmu.decks.table import Cell, Column
from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.hirmu.deck import MAX_VALUE
from kibitz_models.places import place_text
from kibitz_models.words import Option

OUTLIER = 50  # A doubtful number that is so many times the others in its column was probably meant the other way.


def _counts_in_millions(column: Column) -> bool:
    """Whether its `m` is no metre: it stands among other words of size, or as `68M` among large bare numbers."""
    if any(units.split_magnitude(quantity.unit)[0] > 1 for quantity in column.quantities):
        return not any(units.is_known_unit(q.unit) and q.unit != "m" for q in column.quantities)
    bare = [numbers.value_of(quantity, ".") for quantity in column.quantities if not quantity.unit]
    return any(quantity.text.endswith("M") for quantity in column.quantities) and max(bare, default=0) >= 10_000


class _Measure:
    """A column's unit: the heading's, or else the commonest. What stands in a heading's brackets need not be one."""

    def __init__(self, column: Column) -> None:
        self._spelt = {"m": "million", "b": "billion"} if _counts_in_millions(column) else {}
        stated = self._spelt_out(headings.unit_in(column.heading))
        self.used = Counter(self._spelt_out(quantity.unit) for quantity in column.quantities)
        self.bare = self.used.pop("", 0)
        is_unit = stated in self.used or units.is_known_unit(stated) or units.split_magnitude(stated)[0] > 1
        self.is_stated = bool(stated) and (is_unit or not self.used)
        self.unit = stated if self.is_stated else max(self.used, key=self.used.__getitem__, default="")
        if self.bare and not self.is_stated:  # Beside `68 million`, 11000 is eleven thousand.
            self.unit = units.split_magnitude(self.unit)[1]

    def _spelt_out(self, unit: str) -> str:
        return self._spelt.get(unit, unit)

    def factor(self, quantity: numbers.Quantity) -> Decimal:
        return units.conversion(self._spelt_out(quantity.unit), self.unit)

    def is_unclear(self) -> bool:
        """Whether the bare numbers may well be in another unit."""
        is_plain = self.bare < self.used.total() and len(self.used) == 1 and self.unit != "%"
        return bool(self.bare and self.unit) and not self.is_stated and not is_plain


class Values:
    def __init__(self, roles: Roles, decimal: str | None) -> None:
        self._table, self._remarks, self._names = roles.table, roles.table.remarks, roles.names
        self._scales = roles.chosen.scales
        columns = (*roles.attributes(), *roles.having("symbols"))
        self._measures = {column: _Measure(column) for column in columns if column not in self._scales}
        self._quantities = [quantity for column in self._measures for quantity in column.quantities]
        mark = decimal or numbers.decimal_mark(self._quantities)
        self.mark = mark or "."
        self._remark_on_mark(mark, is_chosen=decimal is not None)
        self._remark_on_forms()
        self._remark_on_units()
        for column in filter(self._names.__contains__, self._measures):
            self._doubt_forms(column, self._names[column])

    def _remark_on_mark(self, mark: str | None, is_chosen: bool) -> None:
        for column in self._measures:
            for place, cell in zip(self._table.places, column.cells, strict=True):
                if not cell.quantity or not numbers.is_ambiguous(cell.quantity):
                    continue
                where = place, self._names.get(column, column.heading)
                doubt = f"{quoted(cell.text)} could be {numbers.both_meanings(cell.quantity)}"
                if mark is None and not self._table.stores_numbers:
                    raise UnreadableError(where, (f"{doubt}: write it so, or name the decimal mark", Option("decimal")))
                value = numbers.value_of(cell.quantity, self.mark)
                taken = f"{place_text(where)}: {doubt}, and was read as {value.normalize():f}"
                clear = (abs(numbers.value_of(q, self.mark)) for q in column.quantities if not numbers.is_ambiguous(q))
                if mark is None or (not is_chosen and abs(value) > OUTLIER * max(clear, default=abs(value))):
                    self._remarks.warn(f"{taken}. If that is wrong, name the decimal mark", Option("decimal"))
                else:
                    self._remarks.note(f"{taken}, since the decimal mark is the {'comma' if mark == ',' else 'point'}")
                break
        if not any(map(numbers.is_ambiguous, self._quantities)):
            if is_chosen:
                needless = "no number could be read in two ways, so there is no need to name the mark"
                self._remarks.warn(needless, Option("decimal"))
            elif mark == ",":
                self._remarks.note("commas in numbers are decimal marks")

    def _remark_on_forms(self) -> None:
        if any(len(quantity.figures) > 1 for quantity in self._quantities):
            self._remarks.note("a range counts as its middle")
        if bound := next((quantity for quantity in self._quantities if quantity.is_bound), None):
            self._remarks.note(f"a bound such as {quoted(bound.text)} counts as its number")

    def _remark_on_units(self) -> None:
        measured = {c: measure for c, measure in self._measures.items() if measure.unit and c in self._names}
        if measured:
            self._remarks.note(f"units: {', '.join(f'{self._names[c]} in {m.unit}' for c, m in measured.items())}")
        for column, measure in measured.items():
            if measure.is_unclear():
                marked = next(quantity for quantity in column.quantities if quantity.unit)
                self._remarks.warn(
                    f"{self._names[column]}: {quoted(marked.text)} has a unit, so the bare numbers were taken to be "
                    f"in {quoted(measure.unit)}. If they are not, write their unit too"
                )

    def _doubt_forms(self, column: Column, name: str) -> None:
        texts = [quantity.text for quantity in column.quantities]
        if odd := next((q for q in column.quantities if numbers.runs_downwards(q, self.mark)), None):
            way_on = "If these are not ranges, write each as one number"
            self._remarks.warn(f"{name}: {quoted(odd.text)} runs downwards, but was read as a range. {way_on}")
        if {text.count(":") for text in texts} >= {1, 2}:
            self._remarks.warn(
                f"{name}: a time of two parts was read as minutes and seconds. For hours, write all three"
            )
        if len(signs := sorted({sign for text in texts for sign in "$€£¥" if sign in text})) > 1:
            self._remarks.warn(f"{name}: {' and '.join(signs)} were compared as if they were one currency")

    def is_missing(self, column: Column, cell: Cell) -> bool:
        """On a scale, `none` is a word like any other."""
        return cell.is_blank and cell.text.casefold() not in self._scales.get(column, ())

    def of(self, column: Column, cell: Cell) -> Decimal:
        """An error's message goes on from the card's name."""
        if self.is_missing(column, cell):
            raise UnreadableError("", "has no value")
        if scale := self._scales.get(column):
            if cell.text.casefold() not in scale:
                raise UnreadableError("", f"has {quoted(cell.text)}, which is not on the scale")
            return Decimal(scale[cell.text.casefold()])
        if not cell.quantity:
            has = f"has a cell that {cell.fault}" if cell.fault else f"has {quoted(cell.text)}, which is not a number"
            raise UnreadableError("", has)
        try:
            factor = self._measures[column].factor(cell.quantity)
        except UnreadableError as error:
            raise UnreadableError("", f"has {quoted(cell.text)}, but {error.message}") from None
        if abs(value := numbers.value_of(cell.quantity, self.mark) * factor) > MAX_VALUE:
            raise UnreadableError("", f"has {quoted(cell.text)}, which is over the limit of {MAX_VALUE:,}")
        return value
