"""Numbers as people write them: `8 400`, `12,5`, `about 7 t`, `6-7`, `>5`, `1:23.4`, `1h 59m`."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from kibitz.games.hirmu.decks.units import conversion, is_time

_FIGURE = r"(?:\d{1,3}(?:[ '\u2019]\d{3})+|\d+)(?:[.,]\d+)*(?:[eE][-+]?\d{1,2})?|[.,]\d+"
_UNIT = r"(?:[^\W\d_]|[%°/.$€£¥ ]|(?<=[^\W\d])[23]|(?<=/)(?:100|10|5)(?!\d))*?"
_BOUND = r"[<>]=?|[≤≥]|over|under|up to|yli|alle|über|unter|bis|plus de|moins de|jusqu'à|más de|hasta|mais de|até"
_QUANTITY = re.compile(
    rf"(?:[~≈'$€£¥]|(?:r|us)\$|ca?\.|about|approx\.?|{_BOUND})? *"
    rf"(?P<sign>[-+\u2212]?)[$€£¥]?(?P<low>{_FIGURE})\+?"
    rf"(?: *(?P<first_unit>{_UNIT}) *(?:[-\u2010-\u2015]|to) *(?P<high>{_FIGURE}))? *(?P<unit>{_UNIT})",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_ONE_GROUP_OF_THREE = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_TIME = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:[.,]\d+)?)")
_PART = r"(\d{1,4}(?:[.,]\d{1,2})?) ?([^\W\d_]+|'+|)\.?,? ?"
_PARTS = re.compile(rf"{_PART}(?:(?<!\d){_PART}){{0,2}}")
_FOOT_MARKS = str.maketrans({"\u2019": "'", "\u2032": "'", '"': "''", "\u201d": "''"})
_CURRENCY = re.compile(r"r\$|[$€£¥₹₽]|(?<![^\W\d])(?:usd|dollars?|eur|euros?|gbp|jpy|chf|kr|pln|zł)\b")
_SIGN_OF = {"usd": "$", "dol": "$", "eur": "€", "gbp": "£", "jpy": "¥", "pln": "zł"}
_STARS = re.compile("[★⭐]+☆*|☆+")
_ASIDE = re.compile(r"( \([^()]*\)| ?\[\d+\]|\*)$")  # As in `375 kW (510 PS)`, or a footnote's mark.


class Quantity(NamedTuple):
    text: str
    unit: str = ""
    figures: tuple[str, ...] = ()  # As they were written, and two for a range.
    negative: bool = False
    exact: Decimal | None = None  # A number that needs no reading, since it was stored as one.


def quantity_in(text: str) -> Quantity | None:
    if len(text) > 60:
        return None
    if _PLAIN.fullmatch(text):  # Most cells are, and need none of the slower patterns.
        return Quantity(text, figures=(text,))
    if time := _TIME.fullmatch(text):
        hours, minutes, seconds = (Decimal(part.replace(",", ".")) for part in time.groups("0"))
        return Quantity(text, "s", exact=3600 * hours + 60 * minutes + seconds)
    if _STARS.fullmatch(text):
        return Quantity(text, exact=Decimal(len(text.rstrip("☆"))))
    plain = _ASIDE.sub("", unicodedata.normalize("NFKC", text))
    if not (found := _QUANTITY.fullmatch(plain)):
        return _in_parts(text, plain.translate(_FOOT_MARKS).casefold())
    if (found["first_unit"] or found["unit"]) != found["unit"]:
        return None
    figures = tuple(re.sub(r"[ '\u2019]", "", figure) for figure in (found["low"], found["high"]) if figure)
    if not all(map(_is_well_formed, figures)):
        return None
    return Quantity(text, bare_unit(found["unit"]), figures, found["sign"] in ("-", "\u2212"))


def _in_parts(text: str, plain: str) -> Quantity | None:
    """`1h 59m` is 119 minutes, and `5'11"` is 71 inches."""
    parts = re.findall(_PART, plain) if _PARTS.fullmatch(plain) else []
    are_times = any(is_time(unit) for _, unit in parts)
    spelt = {"'": "ft", "''": "in", "m": "min" if are_times else "m"}
    units = [spelt.get(unit, unit) for _, unit in parts]
    if len(units) > 1 and not units[-1]:
        units[-1] = {"ft": "in", "h": "min", "min": "s", "m": "cm"}.get(units[-2], "")
    factors = [conversion(unit, units[-1]) for unit in units if unit]
    if not parts or len(factors) < len(parts) or None in factors:
        return None
    amounts = (
        Decimal(figure.replace(",", ".")) * (factor or 0) for (figure, _), factor in zip(parts, factors, strict=True)
    )
    return Quantity(text, units[-1], exact=sum(amounts, Decimal(0)))


def currencies_in(text: str) -> set[str]:
    return {_SIGN_OF.get(found[:3], found) for found in _CURRENCY.findall(text.casefold())}


def bare_unit(unit: str) -> str:
    return _CURRENCY.sub("", unit.casefold()).strip(" .")


def _is_well_formed(figure: str) -> bool:
    """A date such as `4.3.2015` is not."""
    whole, _, rest = figure.partition(_decimal_mark_of(figure) or ".")
    return not re.search("[.,]", rest) and bool(re.fullmatch(r"\d{1,3}([.,]\d{3})+|[^.,]*", whole))


def is_ambiguous(quantity: Quantity) -> bool:
    return any(map(_ONE_GROUP_OF_THREE.fullmatch, quantity.figures))


def _decimal_mark_of(figure: str) -> str | None:
    if (last := max(figure.rfind("."), figure.rfind(","))) < 0 or _ONE_GROUP_OF_THREE.fullmatch(figure):
        return None
    mark = figure[last]
    return mark if figure.count(mark) == 1 else ".,".replace(mark, "")


def agreed_mark(quantities: list[Quantity]) -> str | None:
    """The mark that the clear cases agree on. It tells whether `1,234` is about one or about a thousand."""
    marks = {_decimal_mark_of(figure) for quantity in quantities for figure in quantity.figures} - {None}
    return marks.pop() if len(marks) == 1 else None


def ends_of(quantity: Quantity, mark: str) -> list[Decimal]:
    """Two for a range. `mark` settles only what could be read both ways."""
    parts = (figure.partition(_decimal_mark_of(figure) or mark) for figure in quantity.figures)
    ends = [Decimal(re.sub("[.,]", "", whole) + ("." + rest if point else "")) for whole, point, rest in parts]
    return [-ends[0], *ends[1:]] if quantity.negative else ends


def value_of(quantity: Quantity, mark: str) -> Decimal:
    """A range counts as its middle."""
    if quantity.exact is not None:
        return quantity.exact
    return sum(ends_of(quantity, mark), Decimal(0)) / len(quantity.figures)
