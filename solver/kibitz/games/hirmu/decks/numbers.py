"""Numbers as people write them: `8 400`, `12,5`, `about 7 t`, `6-7`, `>5`, `1:23.4`."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from kibitz_models.errors import UnreadableError, quoted

_FIGURE = r"(?:\d{1,3}(?:[ '\u2019]\d{3})+|\d+)(?:[.,]\d+)*(?:[eE][-+]?\d{1,2})?|[.,]\d+"
_UNIT = r"(?:[^\W\d_]|[%°/.$€£ ]|(?<=[^\W\d])[23])*?"
_BOUND = r"[<>]=?|[≤≥]|over|under|up to|yli|alle|über|unter|bis|plus de|moins de|jusqu'à|más de|hasta|mais de|até"
_QUANTITY = re.compile(
    rf"(?:[~≈'$€£]|(?:r|us)\$|ca?\.|about|approx\.?|(?P<bound>{_BOUND}))? *"
    rf"(?P<sign>[-+\u2212]?)[$€£]?(?P<low>{_FIGURE})(?P<or_more>\+?)"
    rf"(?: *(?P<first_unit>{_UNIT}) *(?:[-\u2010-\u2015]|to) *(?P<high>{_FIGURE}))? *(?P<unit>{_UNIT})",
    re.IGNORECASE,
)
_TIME = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:[.,]\d+)?)")
_UNITS = {
    "m": {
        "mm": "0.001",
        "cm": "0.01",
        "m": "1",
        "metre": "1",
        "meter": "1",
        "km": "1000",
        "ft": "0.3048",
        "feet": "0.3048",
    },
    "kg": {"g": "0.001", "kg": "1", "t": "1000", "tonne": "1000", "lb": "0.45359237"},
    "km/h": {"km/h": "1", "kmh": "1", "kph": "1", "mph": "1.609344", "m/s": "3.6"},
    "s": {"s": "1", "sec": "1", "min": "60", "h": "3600"},
}


class Quantity(NamedTuple):
    text: str
    unit: str = ""
    figures: tuple[str, ...] = ()  # As they were written, and two for a range.
    negative: bool = False
    is_bound: bool = False
    exact: Decimal | None = None  # A number that needs no reading, since it was stored as one.


def quantity_in(text: str) -> Quantity | None:
    if len(text) > 60:
        return None
    if time := _TIME.fullmatch(text):
        hours, minutes, seconds = (Decimal(part.replace(",", ".")) for part in time.groups("0"))
        return Quantity(text, "s", exact=3600 * hours + 60 * minutes + seconds)
    found = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", text))
    if not found or (found["first_unit"] or found["unit"]) != found["unit"]:
        return None
    figures = tuple(re.sub(r"[ '\u2019]", "", figure) for figure in (found["low"], found["high"]) if figure)
    if not all(map(_is_well_formed, figures)):
        return None
    unit, is_bound = found["unit"].strip(" .").casefold(), bool(found["bound"] or found["or_more"])
    return Quantity(text, unit, figures, found["sign"] in ("-", "\u2212"), is_bound)


def _is_well_formed(figure: str) -> bool:
    """A date such as `4.3.2015` is not."""
    whole, _, rest = figure.partition(_decimal_mark_of(figure) or ".")
    return not re.search("[.,]", rest) and bool(re.fullmatch(r"\d{1,3}([.,]\d{3})+|[^.,]*", whole))


def _is_ambiguous(figure: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", figure))


def is_ambiguous(quantity: Quantity) -> bool:
    return any(map(_is_ambiguous, quantity.figures))


def both_meanings(quantity: Quantity) -> str:
    """`8400 or 8.4`."""
    meanings = sorted((value_of(quantity, mark).normalize() for mark in ".,"), key=abs, reverse=True)
    return " or ".join(f"{meaning:f}" for meaning in meanings)


def _decimal_mark_of(figure: str) -> str | None:
    marks = re.findall("[.,]", figure)
    if not marks or _is_ambiguous(figure):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], "")


def decimal_mark(quantities: Sequence[Quantity]) -> str | None:
    """The mark that the clear cases agree on. It tells whether `1,234` is about one or about a thousand."""
    marks = {_decimal_mark_of(figure) for quantity in quantities for figure in quantity.figures} - {None}
    return marks.pop() if len(marks) == 1 else None


def value_of(quantity: Quantity, mark: str) -> Decimal:
    """A range counts as its middle. `mark` settles only what could be read both ways."""
    if quantity.exact is not None:
        return quantity.exact
    values = []
    for figure in quantity.figures:
        whole, point, rest = figure.partition(_decimal_mark_of(figure) or mark)
        values.append(Decimal(re.sub("[.,]", "", whole) + ("." + rest if point else "")))
    values[0] *= -1 if quantity.negative else 1
    return sum(values, Decimal(0)) / len(values)


def is_known_unit(unit: str) -> bool:
    return any(unit in sizes or unit.removesuffix("s") in sizes for sizes in _UNITS.values())


def conversion(unit: str, wanted: str) -> Decimal:
    """What to multiply by, to turn one unit into the other."""
    if not unit or unit.removesuffix("s") == wanted.removesuffix("s"):
        return Decimal(1)
    for sizes in _UNITS.values():
        ours, theirs = (sizes.get(name) or sizes.get(name.removesuffix("s")) for name in (unit, wanted))
        if ours and theirs:
            return Decimal(ours) / Decimal(theirs)
    raise UnreadableError("", f"the unit {quoted(unit)} cannot be turned into {quoted(wanted)}, which this column uses")
