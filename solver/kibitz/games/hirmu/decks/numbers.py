"""Numbers as people write them: `8 400`, `12,5`, `about 7 t`, `6-7`."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.words import Option

Mark = Literal[".", ","]

_FIGURE = r"(?:\d{1,3}(?:[ '\u2019]\d{3})+|\d+)(?:[.,]\d+)*(?:[eE][-+]?\d{1,2})?|[.,]\d+"
_UNIT = r"(?:[^\W\d_]|[%°/.$€£ ]|(?<=[^\W\d])[23])*?"
_QUANTITY = re.compile(
    rf"(?:[~≈'$€£]|ca?\.|about|approx\.?)? *(?P<sign>[-+\u2212]?)[$€£]?(?P<low>{_FIGURE})"
    rf"(?: *(?P<first_unit>{_UNIT}) *(?:[-\u2010-\u2015]|to) *(?P<high>{_FIGURE}))? *(?P<unit>{_UNIT})",
    re.IGNORECASE,
)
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
}


class Quantity(NamedTuple):
    text: str
    figures: list[str]  # Two for a range.
    negative: bool
    unit: str


def quantity_in(text: str) -> Quantity | None:
    found = len(text) <= 60 and _QUANTITY.fullmatch(unicodedata.normalize("NFKC", text))
    if not found or (found["first_unit"] or found["unit"]) != found["unit"]:
        return None
    figures = [re.sub(r"[ '\u2019]", "", figure) for figure in (found["low"], found["high"]) if figure]
    return Quantity(text, figures, found["sign"] in ("-", "\u2212"), found["unit"].strip(" .").casefold())


def _is_ambiguous(figure: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", figure))


def _decimal_mark_of(figure: str) -> str | None:
    marks = re.findall("[.,]", figure)
    if not marks or _is_ambiguous(figure):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], "")


def decimal_mark(quantities: Sequence[Quantity]) -> str | None:
    """The mark that the clear cases agree on. It tells whether `1,234` is about one or about a thousand."""
    marks = {_decimal_mark_of(figure) for quantity in quantities for figure in quantity.figures} - {None}
    return marks.pop() if len(marks) == 1 else None


def value_of(quantity: Quantity, mark: str | None) -> Decimal:
    """A range counts as its middle."""
    values = []
    for figure in quantity.figures:
        own = _decimal_mark_of(figure) or mark
        if own is None and _is_ambiguous(figure):
            meanings = f"{re.sub('[.,]', '', figure)} or {figure.replace(',', '.').rstrip('0').rstrip('.')}"
            cause = f"{quoted(quantity.text)} could be {meanings}: write it so, or name the decimal mark"
            raise UnreadableError("", (cause, Option("decimal")))
        whole, point, rest = figure.partition(own or ".")
        if re.search("[.,]", rest) or not re.fullmatch(r"\d{1,3}([.,]\d{3})+|[^.,]*", whole):
            raise UnreadableError("", f"{quoted(quantity.text)} is not a number")
        values.append(Decimal(re.sub("[.,]", "", whole) + ("." + rest if point else "")))
    values[0] *= -1 if quantity.negative else 1
    return sum(values, Decimal(0)) / len(values)


def conversion(unit: str, wanted: str) -> Decimal:
    """What to multiply by, to turn one unit into the other."""
    if unit.removesuffix("s") == wanted.removesuffix("s") or not unit:
        return Decimal(1)
    for sizes in _UNITS.values():
        ours, theirs = (sizes.get(name) or sizes.get(name.removesuffix("s")) for name in (unit, wanted))
        if ours and theirs:
            return Decimal(ours) / Decimal(theirs)
    raise UnreadableError("", f"the unit {quoted(unit)} cannot be turned into {quoted(wanted)}, which this column uses")
