"""What a JSON deck says about its columns, in the shapes that people give it."""

from typing import Any, NamedTuple

from kibitz.games.hirmu.decks.headings import Vocabulary, plain

LISTS = Vocabulary(
    "attributes properties columns fields headers header categories stats eigenschaften attribute atributos"
)
KEY = Vocabulary("key id field name property attribute stat nimi nom nombre nome")
_LABEL = Vocabulary("label title display_name name nimi nom nombre nome")
_LOW = Vocabulary("low lower lowest less min asc ascending smaller smallest lower_wins lowest_wins low_wins")
_LOW_IF_TRUE = Vocabulary("lower_wins lowest_wins low_wins lower_is_better lower_better inverse inverted reverse")
_LOW_IF_FALSE = Vocabulary("high_wins higher_wins highest_wins higher_is_better higher_better")
_TEXT_TYPES = Vocabulary("name string str text image bool boolean")


class Description(NamedTuple):
    key: str
    label: str
    unit: str = ""
    lowest_wins: bool = False
    is_text: bool = False


def text_under(entry: dict[str, Any], keys: Vocabulary) -> str:
    return next((value for key, value in entry.items() if key in keys and isinstance(value, str)), "")


def _from_object(entry: dict[str, Any], key: str) -> Description:
    own = {name: value for name, value in entry.items() if name not in KEY and name not in _LABEL}
    lowest_wins = any(
        (name in _LOW_IF_TRUE and value is True)
        or (name in _LOW_IF_FALSE and value is False)
        or (isinstance(value, str) and value in _LOW)
        for name, value in own.items()
        if plain(name) != "unit"
    )
    key = key or text_under(entry, Vocabulary("key id field")) or text_under(entry, KEY)
    label, is_text = text_under(entry, _LABEL) or key, text_under(entry, Vocabulary("type")) in _TEXT_TYPES
    return Description(key or label, label, text_under(entry, Vocabulary("unit units")), lowest_wins, is_text)


def _described(entry: object, key: str = "") -> Description | None:
    match entry:
        case dict():
            return _from_object(entry, key)
        case [str(heading), *rest]:
            words = [word for word in rest if isinstance(word, str)]
            is_lowest, is_text = (any(word in kind for word in words) for kind in (_LOW, _TEXT_TYPES))
            return Description(key or heading, heading, "", is_lowest, is_text)
        case str() if key:
            return Description(key, key, lowest_wins=entry in _LOW)
        case str():
            return Description(entry, entry)
    return None


def descriptions_in(listing: object) -> list[Description]:
    if isinstance(listing, dict):
        found = [_described(entry, key) for key, entry in listing.items()]
    else:
        found = [_described(entry) for entry in listing] if isinstance(listing, list) else []
    return [description for description in found if description and description.key]
