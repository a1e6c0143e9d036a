"""The ways in which a file says which end of an attribute wins."""

import re

from kibitz.games.hirmu.answers import Role
from kibitz.games.hirmu.decks.headings import BRACKETS, NO, YES, Vocabulary, plain

_LOW = Vocabulary(
    "low lower lowest less least fewer fewest min minimum minimize smaller smallest asc ascending down invert inverse"
    " inverted reverse pienin pienempi niedrig niedriger niedrigster kleiner kleinster weniger bas petit moins menor"
    " laagste basso"
)
_HIGH = Vocabulary(
    "high higher highest more most max maximum maximize bigger biggest larger largest greater desc descending up"
    " suurin suurempi hoch höher hoeher höchster größer größter mehr haut grand mayor maior hoogste alto"
)
_WINNING = Vocabulary(
    "win wins winner better best direction dir compare comparison sign goal voittaa parempi gewinnt besser gagne gana"
    " mejor ganha vence melhor wint vince"
)
_FILLER = Vocabulary("is are the value values condition on ist le plus el o es é il più wert quanto stats attributes")
_ARROWS = str.maketrans(dict.fromkeys("↓▼⬇<", " low ") | dict.fromkeys("↑▲⬆>", " high "))
_SIGNS: dict[str, Role] = {"1": "highest", "+1": "highest", "+": "highest", "-1": "lowest", "-": "lowest"}


def words_in(text: str) -> list[str]:
    """Also of `lowerWins` and `lower_wins`."""
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:500].translate(_ARROWS)))


def is_spoken_of(text: str) -> bool:
    return any(word in _WINNING for word in words_in(text))


def says_lowest_wins(prose: str) -> bool:
    """Somewhere, and of something."""
    return is_spoken_of(prose) and any(word in _LOW for word in words_in(prose))


def in_text(text: str) -> Role | None:
    """The end that wins, if that is all that the text says."""
    match [word for word in words_in(text) if word not in _WINNING and word not in _FILLER]:
        case [word] if word in _LOW or (word == "1" and is_spoken_of(text)):
            return "lowest"
        case [word] if word in _HIGH:
            return "highest"
    return None


def in_field(field: str, value: object) -> Role | None:
    """As in `wins: lower`, `higherWins: false` and `compare: -1`."""
    if (named := in_text(field)) and (text := str(value).casefold()) in YES | NO:
        return "lowest" if (named == "lowest") == (text in YES) else "highest"
    return in_text(str(value)) or (_SIGNS.get(str(value)) if is_spoken_of(field) else None)


def marks_in(heading: str) -> list[str]:
    """As in `price (lowest wins)`, `price, lower is better` and `price ↓`; but `time (min)` has a unit."""
    parts = [p for text in BRACKETS.findall(heading) for p in ([text] if in_text(text) else re.split("(?=[,;])", text))]
    marks = [p for p in parts if is_spoken_of(p) or p == "-" or (in_text(p) and plain(p) not in ("min", "max"))]
    ends = re.findall(r"[↓▼⬇↑▲⬆]\ufe0f?|[ ,_-]+[^\W_]+(?:[ _]is)?[ _][^\W_]+$", BRACKETS.sub("", heading[:200]).strip())
    return marks + [end for end in ends if in_text(end) and (len(end) <= 2 or is_spoken_of(end))]
