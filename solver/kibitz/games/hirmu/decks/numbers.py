"""Numbers as people write them: `8 400`, `12,5`, `about 7 t`, `6-7`, `>5`, `1:23.4`."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

_FIGURE = r"(?:\d{1,3}(?:[ '\u2019]\d{3})+|\d+)(?:[.,]\d+)*(?:[eE][-+]?\d{1,2})?|[.,]\d+"
_UNIT = r"(?:[^\W\d_]|[%°/.$€£¥ ]|(?<=[^\W\d])[23]|(?<=/)(?:100|10|5)(?!\d))*?"
_BOUND = r"[<>]=?|[≤≥]|over|under|up to|yli|alle|über|unter|bis|plus de|moins de|jusqu'à|más de|hasta|mais de|até"
_QUANTITY = re.compile(
    rf"(?:[~≈'$€£¥]|(?:r|us)\$|ca?\.|about|approx\.?|(?P<bound>{_BOUND}))? *"
    rf"(?P<sign>[-+\u2212]?)[$€£¥]?(?P<low>{_FIGURE})(?P<or_more>\+?)"
    rf"(?: *(?P<first_unit>{_UNIT}) *(?:[-\u2010-\u2015]|to) *(?P<high>{_FIGURE}))? *(?P<unit>{_UNIT})",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_ONE_GROUP_OF_THREE = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_TIME = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:[.,]\d+)?)")
_FEET_AND_INCHES = re.compile(r"(\d{1,3}) ?(?:['\u2019\u2032]|ft) ?(\d{1,2}) ?(?:[\"\u201d\u2033]|''|in)")
_STARS = re.compile("[★⭐]+☆*|☆+")
_ASIDE = re.compile(r" \([^()]*\)$")  # As in `375 kW (510 PS)`.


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
    if _PLAIN.fullmatch(text):  # Most cells are, and need none of the slower patterns.
        return Quantity(text, figures=(text,))
    if time := _TIME.fullmatch(text):
        hours, minutes, seconds = (Decimal(part.replace(",", ".")) for part in time.groups("0"))
        return Quantity(text, "s", exact=3600 * hours + 60 * minutes + seconds)
    if height := _FEET_AND_INCHES.fullmatch(text):
        return Quantity(text, "in", exact=12 * Decimal(height[1]) + Decimal(height[2]))
    if _STARS.fullmatch(text):
        return Quantity(text, exact=Decimal(len(text.rstrip("☆"))))
    found = _QUANTITY.fullmatch(_ASIDE.sub("", unicodedata.normalize("NFKC", text)))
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
    return bool(_ONE_GROUP_OF_THREE.fullmatch(figure))


def runs_downwards(quantity: Quantity, mark: str) -> bool:
    """`6-2` and `1987-88` look like ranges, and are none."""
    if len(quantity.figures) < 2:
        return False
    ends = [value_of(Quantity("", figures=(figure,)), mark) for figure in quantity.figures]
    return not quantity.negative and ends != sorted(ends)


def is_ambiguous(quantity: Quantity) -> bool:
    return any(map(_is_ambiguous, quantity.figures))


def both_meanings(quantity: Quantity) -> str:
    """`8400 or 8.4`."""
    meanings = sorted((value_of(quantity, mark).normalize() for mark in ".,"), key=abs, reverse=True)
    return " or ".join(f"{meaning:f}" for meaning in meanings)


def _decimal_mark_of(figure: str) -> str | None:
    if (last := max(figure.rfind("."), figure.rfind(","))) < 0 or _is_ambiguous(figure):
        return None
    mark = figure[last]
    return mark if figure.count(mark) == 1 else ".,".replace(mark, "")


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
        values.append(Decimal(whole.replace(".", "").replace(",", "") + ("." + rest if point else "")))
    values[0] *= -1 if quantity.negative else 1
    return sum(values, Decimal(0)) / len(values)
