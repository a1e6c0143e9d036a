"""Units and words of size, such as `t` and `million`, and how one becomes another."""

from decimal import Decimal


def _sizes(*entries: tuple[str, str]) -> dict[str, Decimal]:
    return {word: Decimal(size) for words, size in entries for word in words.casefold().split()}


_KINDS = (
    _sizes(
        ("mm", "0.001"),
        ("cm", "0.01"),
        ("m metre meter metri metriä mètre metro", "1"),
        ("km", "1000"),
        ("in inch inches", "0.0254"),
        ("ft feet foot", "0.3048"),
        ("mi mile", "1609.344"),
    ),
    _sizes(
        ("μg", "1e-9"),
        ("mg", "1e-6"),
        ("g gram gramm gramme gramo grama grammaa", "0.001"),
        ("kg kilo kiloa quilo", "1"),
        ("t tonne tonnen tonnia tonelada", "1000"),
        ("lb pound", "0.45359237"),
        ("st stone", "6.35029318"),
        ("oz", "0.028349523125"),
    ),
    _sizes(("km/h kmh kph", "1"), ("mph", "1.609344"), ("m/s", "3.6"), ("kn knot", "1.852")),
    _sizes(
        ("s sec second", "1"),
        ("min minute minuten minuto", "60"),
        ("h hr hour stunden heure hora tuntia", "3600"),
        ("day tag tage jour día dia vrk päivää", "86400"),
        ("week woche wochen semaine semana vk", "604800"),
        ("month monat monate mois mes mês meses kk", "2629800"),
        ("year yr jahr jahre an año ano v vuotta", "31557600"),
    ),
    _sizes(("w", "0.001"), ("kw", "1"), ("hp bhp", "0.745699872"), ("ps cv ch hv", "0.73549875")),
)
_MAGNITUDES = _sizes(
    ("k thousand tuhatta tausend tsd mille mil", "1e3"),
    ("million mn milj miljoonaa mio millionen millón millones milhão milhões", "1e6"),
    ("billion bn mrd miljardia milliarde milliarden md milliard bilhão bilhões", "1e9"),
    ("trillion tn trilhão trilhões", "1e12"),
)


def _size_of(word: str, sizes: dict[str, Decimal]) -> Decimal | None:
    return sizes.get(word) or sizes.get(word.removesuffix("s"))


def is_known_unit(unit: str) -> bool:
    return any(_size_of(unit, sizes) for sizes in _KINDS)


def is_time(unit: str) -> bool:
    return is_known_unit(unit) and conversion(unit, "s") is not None


def split_magnitude(unit: str) -> tuple[Decimal, str]:
    """`million km` is a million, and `km`."""
    first, _, rest = unit.partition(" ")
    magnitude = _size_of(first.rstrip("."), _MAGNITUDES)
    return (magnitude, rest) if magnitude else (Decimal(1), unit)


def conversion(unit: str, wanted: str) -> Decimal | None:
    """What to multiply by, to turn one unit into the other. A bare number is in the wanted one."""
    if not unit:
        return Decimal(1)
    (ours, our_unit), (theirs, their_unit) = split_magnitude(unit), split_magnitude(wanted)
    if not our_unit or our_unit.removesuffix("s") == their_unit.removesuffix("s"):
        return ours / theirs
    for sizes in _KINDS:
        if (our_size := _size_of(our_unit, sizes)) and (their_size := _size_of(their_unit, sizes)):
            return ours * our_size / (theirs * their_size)
    return None
