"""What a JSON deck says of an attribute, whether in a list of them or beside each value."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from kibitz.games.hirmu.decks import directions, headings
from kibitz.games.hirmu.decks.headings import Vocabulary
from kibitz.games.hirmu.decks.table import Cell, Column, Table, number_cell, text_cell, with_unit
from kibitz.games.hirmu.decks.units import is_known_unit
from kibitz_models.errors import UnreadableError, quoted, unknown
from kibitz_models.schema import Json

HEADERS = Vocabulary("columns fields headers header")
LISTS = HEADERS | Vocabulary("attributes properties categories stats eigenschaften attribute atributos")
VALUE = Vocabulary("value val stat_value base_stat amount score arvo wert valeur valor")
# Each kind of field in order of preference.
_OWNERS = "property", "attribute", "attr", "stat", "category", "field", "trait"
TIES = " ".join([*(owner + end for end in ("_id", "_name", "") for owner in _OWNERS), "trait_type", "key"])
LABELS = "label title display_name name nimi nom nombre nome text"
UNITS = "unit units suffix yksikkö einheit unité unidad unidade"
_CLAN_NAMES = Vocabulary("clans families groups quartets")
_TEXT_TYPES = Vocabulary("name string str text image bool boolean")
_TYPES = _TEXT_TYPES | Vocabulary("int integer number numeric float double decimal real")
_DECORATION = Vocabulary(
    "id card_id deck_id slug short short_label short_name abbr abbreviation labels names"
    " description descriptions desc help hint info note tooltip icon icons emoji image color colour prefix format"
    " display display_value formatted precision decimals digits step index position created_at updated_at"
)
_UNDERSTOOD = VALUE | Vocabulary(f"{TIES} {LABELS} {UNITS}") | headings.REMARK | _DECORATION
_BOUNDS = Vocabulary("min max minimum maximum min_value max_value range order sort_order")  # Where they are numbers.


def text_under(entry: Json, fields: str) -> str:
    named = {field: value.get("name") if isinstance(value, dict) else value for field, value in entry.items()}
    given = {headings.plain(field): str(value) for field, value in named.items() if type(value) in (str, int)}
    return next(filter(None, (given.get(headings.plain(field)) for field in fields.split())), "")


def _further_fields(entry: Json) -> Iterator[tuple[str, object]]:
    """Those that are not the value, a name, a unit, a type or decoration. They should say which end wins."""
    for field, value in entry.items():
        is_type = isinstance(value, str) and value in _TYPES and not directions.is_spoken_of(field)
        is_bound = field in _BOUNDS and type(value) in (int, float, list) and value != -1
        is_aside = field in _UNDERSTOOD and not (isinstance(value, str) and directions.says_lowest_wins(value))
        if not (is_aside or is_type or is_bound or value in (None, "")):
            yield field, value


def is_property(entry: object) -> bool:
    return isinstance(entry, dict) and any(key in VALUE for key in entry)


def has_other_numbers(entry: Json) -> bool:
    return any(type(v) in (int, float) and not directions.in_field(field, v) for field, v in _further_fields(entry))


def cell_of(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number_cell(Decimal(repr(value)))
    return (
        Cell(", ".join(map(str, value))) if isinstance(value, list) else text_cell(str("" if value is None else value))
    )


def value_in(entry: Json) -> Cell:
    cell = cell_of(next(part for key, part in entry.items() if key in VALUE))
    return with_unit(cell, text_under(entry, UNITS)) if len(entry) > 1 else cell


def tell(column: Column, entry: Json) -> None:
    for field, value in _further_fields(entry):
        column.hear(field, value)


def _as_object(by: str, key: object, *said: Any) -> Json:
    """Of `["Weight", "kg", "lower"]`, or of `"weight": "kg"` under `units`."""
    entry: Json = {}
    for number, part in enumerate(said):
        is_unit = isinstance(part, str) and is_known_unit(part.casefold()) and not directions.in_text(part)
        entry |= part if isinstance(part, dict) else {"unit" if is_unit else by + " " * number: part}
    return entry | {"key": key}


def _descriptions_in(listing: object, by: str) -> list[Json]:
    """Each as an object. `by` is the field that holds them."""
    if isinstance(listing, dict):
        return [_as_object(by, key, said) for key, said in listing.items()]
    alone = [] if by in LISTS else [True]  # As in `"lowest_wins": ["weight"]`.
    entries = [entry for entry in (listing if isinstance(listing, list) else [listing]) if entry]
    return [e if isinstance(e, dict) else _as_object(by, *(e if isinstance(e, list) else [e, *alone])) for e in entries]


def _column_for(table: Table, about: Json) -> Column | None:
    names = filter(None, (text_under(about, fields).casefold() for fields in (TIES, "id", "name", LABELS)))
    symbols_first = sorted(table.columns, key=lambda c: not headings.says_symbols(c.heading))  # The last has the name.
    columns = {name.casefold(): c for c in symbols_first for name in (headings.attribute_in(c.heading), c.heading)}
    return next((columns[key] for name in names for key in (f"values {name}", name) if key in columns), None)


def _describe(table: Table, by: str, said: object) -> bool:
    """Applies a field of the deck to the columns that it names, if any. A list of attributes also sets their order."""
    found, listed = [(about, _column_for(table, about)) for about in _descriptions_in(said, by)], []
    for about, column in found:
        name = text_under(about, f"{LABELS} {TIES} id")
        if column:
            tell(column, about)
            label, unit = text_cell(text_under(about, LABELS)).text or column.heading, text_under(about, UNITS)
            column.heading = f"{label} ({unit})" if unit else label
            is_text = any(str(value) in _TEXT_TYPES for field, value in about.items() if field not in _UNDERSTOOD)
            if by in LISTS and by not in HEADERS and column.quantities and not is_text and label not in headings.NUMBER:
                column.stated = "highest", f"listed under {quoted(by)}"
                listed.append(column)
        elif by in LISTS:
            table.warnings.append((f"{quoted(name)} is listed under {quoted(by)}, but no card has it",))
        elif directions.in_text(by) and name:
            raise UnreadableError(by, unknown("attribute", name, (column.heading for column in table.columns)))
        elif directions.is_spoken_of(by) and not isinstance(said, dict):  # It is said of the whole deck.
            for each in table.columns:
                each.hear(by, said)
    if directions.in_text(by) == "highest" and isinstance(said, list):  # It leaves the others in doubt.
        for other in set(table.columns).difference(column for _, column in found):
            other.winners[None] = f"name is not under {quoted(by)}"
    in_order = iter(dict.fromkeys(listed))
    table.columns = [next(in_order) if column in listed else column for column in table.columns]
    for number, column in enumerate(table.columns, 1):
        column.number = number
    return any(column for _, column in found)


def listing_in(fields: Json) -> list[Json]:
    """The descriptions of the attributes, also from an object such as `meta`."""
    inner = (listing_in(value) for value in fields.values() if isinstance(value, dict))
    own = (_descriptions_in(value, by) for by, value in fields.items() if by in LISTS)
    return next(filter(None, (*own, *inner)), [])


def apply(table: Table, fields: Json, keys: list[str]) -> None:
    """The fields beside the cards. A list of attributes comes last, as it gives new headings."""
    for field, value in sorted(fields.items(), key=lambda pair: pair[0] in LISTS):
        is_one_each = isinstance(value, list) and len(value) == len(keys) and field not in LISTS
        if field in _CLAN_NAMES:
            names = {text_under(clan, "id key"): text_under(clan, LABELS) for clan in _descriptions_in(value, "label")}
            for column in (column for column in table.columns if column.heading in headings.CLAN):
                column.cells = [text_cell(names.get(cell.text) or cell.text) for cell in column.cells]
        elif is_one_each and not any(isinstance(part, dict) or part in keys for part in value):
            _describe(table, field, dict(zip(keys, value, strict=True)))
        elif isinstance(value, list | dict) or directions.is_spoken_of(field):
            if not _describe(table, field, value) and isinstance(value, dict):
                apply(table, value, keys)
        elif isinstance(value, str):
            table.asides.append(value)
