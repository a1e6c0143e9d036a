"""Reads the cells of an attribute as values: in one unit, and with one decimal mark."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from kibitz.games.hirmu.decks import headings, numbers, units
from kibitz.games.hirmu.decks.numbers import Quantity, value_of
from kibitz.games.hirmu.decks.questions import Answer, question
from kibitz.games.hirmu.decks.table import Column
from kibitz_models.errors import quoted
from kibitz_models.hirmu.deck import SCALE
from kibitz_models.places import Line

# A reading that puts a number so many times beyond the others in its column is not the likely one.
UNIT_REACH, MARK_REACH = 20, 100


def _is_near(value: Decimal, others: Iterable[Decimal | None], reach: int) -> bool:
    sizes = [abs(other) for other in others if other]
    return not value or not sizes or min(sizes) / reach <= abs(value) <= max(sizes) * reach


def decimal_mark(columns: list[Column], places: list[Line]) -> str:
    """The file's other numbers settle `8.400`, unless they make it unlike its column, or a fraction of all zeros."""
    mark = numbers.agreed_mark([quantity for column in columns for quantity in column.quantities])
    for column in columns:
        if doubtful := [quantity for quantity in column.quantities if numbers.is_ambiguous(quantity)]:
            first = doubtful[0]
            clear = [
                value_of(q, ".") for q in column.quantities if q.unit == first.unit and not numbers.is_ambiguous(q)
            ]
            is_round = all(re.search(rf"[{mark}]\d00", q.text) for q in doubtful) and not any(
                n != int(n) for n in clear
            )
            if not mark or is_round or not any(_is_near(value_of(q, mark), clear, MARK_REACH) for q in doubtful):
                ways = (Answer(f"read it as {value_of(first, way).normalize():f}", "decimal", way) for way in ".,")
                place = places[[cell.quantity for cell in column.cells].index(first)]
                raise question(f"{quoted(first.text)}, in {place} of {column}, could be read in two ways", *ways)
    return mark or "."


def _short_units(quantities: list[Quantity], stated: str) -> dict[str, str]:
    """Among times `m` is a minute, and among money or large numbers a million."""
    others = {stated, *(quantity.unit for quantity in quantities)} - {"", "m"}
    if any(map(units.is_time, others)):
        return {"m": "min"}
    is_large = any(q.text.endswith("M") for q in quantities) and any(value_of(q, ".") >= 10_000 for q in quantities)
    is_large |= any(units.split_magnitude(unit)[0] > 1 for unit in others)
    is_large |= any(numbers.currencies_in(quantity.text) for quantity in quantities if quantity.unit)
    is_measure = any(map(units.is_known_unit, others - {"t"}))
    return {"m": "million", "b": "billion", "t": "trillion"} if is_large and not is_measure else {}


class Measure:
    """A column's unit: the heading's, or else the commonest. What stands in a heading's brackets need not be one."""

    def __init__(self, column: Column, mark: str) -> None:
        stated = numbers.bare_unit(headings.unit_in(column.heading))
        self._column, self._mark, self._spelt = column, mark, _short_units(column.quantities, stated)
        self._used = Counter(self._spelt.get(q.unit, q.unit) for q in column.quantities if q.unit)
        stated = self._spelt.get(stated, stated)
        is_stated = stated in self._used or units.is_known_unit(stated) or units.split_magnitude(stated)[0] > 1
        self.unit = stated if is_stated else max(self._used, key=self._used.__getitem__, default="")
        self._bare = [quantity for quantity in column.quantities if not quantity.unit and not is_stated]
        if self._bare:  # Beside `68 million`, 11000 is eleven thousand.
            self.unit = units.split_magnitude(self.unit)[1]
        self.values = {quantity: self._value(quantity, quantity.unit) for quantity in column.quantities}

    def _value(self, quantity: Quantity, unit: str) -> Decimal | None:
        """None if that unit cannot be turned into the column's."""
        factor = units.conversion(self._spelt.get(unit, unit), self.unit)
        return factor and value_of(quantity, self._mark) * factor

    def _could_be_in(self, unit: str) -> bool:
        bare = [self._value(quantity, unit) or Decimal(0) for quantity in self._bare]
        marked = sorted(abs(value) for quantity, value in self.values.items() if quantity.unit and value)
        return any(bare) and all(_is_near(value, marked[:1] + marked[-1:], UNIT_REACH) for value in bare)

    def doubts(self) -> Iterator[str]:
        """Each says why the column cannot be compared as it is, and how to write it so that it can."""
        texts, ends = [q.text for q in self.values], {q.text: numbers.ends_of(q, self._mark) for q in self.values}
        if len(signs := sorted(numbers.currencies_in(" ".join([*texts, headings.unit_in(self._column.heading)])))) > 1:
            yield f"mixes {' and '.join(signs)}. Write it in one currency"
        odd = [quantity.text for quantity, value in self.values.items() if value is None]
        if len(odd) > 1 or (odd and len(texts) < 4):  # A lone slip only costs its card.
            yield f"has {quoted(odd[0])}, which cannot be turned into {quoted(self.unit)}. Write it in one unit"
        likely = set(filter(self._could_be_in, {units.split_magnitude(unit)[1] for unit in self._used} - {""}))
        if self.unit and any(map(self.values.get, self._bare)) and likely != {self.unit}:
            yield f"has units, but none for {quoted(self._bare[0].text)}. Write that one in the heading's brackets"
        are_heights = not self.unit and all(
            len(pair) == 2 and 4 <= pair[0] <= 7 and pair[1] < 12 for pair in ends.values()
        )
        for text in (text for text, pair in ends.items() if pair != sorted(pair) or are_heights):
            yield f"has {quoted(text)}, which may be no range. Write one number in each cell, or a height as 6'2\""
        times = [text.split(":") for text in texts if text.replace(":", "").isdigit()]
        hours = max((int(time[0]) for time in times if len(time) == 3), default=-1)
        for time in (time for time in times if len(time) == 2 and int(time[0]) <= 2 * hours + 1):
            yield f"has {quoted(':'.join(time))}, which may start with hours or with minutes. Write all three parts"
        tiny = {value for value in self.values.values() if value is not None and abs(value) * 1000 < 1}
        if len({round(value * SCALE) for value in tiny}) < len(tiny):
            yield "has values that are too small to tell apart. Write them in a smaller unit"
