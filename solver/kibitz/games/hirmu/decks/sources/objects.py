"""JSON: a list of cards, cards nested in objects or groups, or rows with described columns."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.framing import framed
from kibitz.games.hirmu.decks.headings import Vocabulary, plain
from kibitz.games.hirmu.decks.sources.descriptions import KEY, LISTS, Description, descriptions_in, text_under
from kibitz.games.hirmu.decks.table import (
    Cell,
    Column,
    Numbered,
    Remarks,
    Row,
    Table,
    Verdict,
    check_size,
    number_cell,
    text_cell,
)
from kibitz_models.errors import UnreadableError, quoted, unknown
from kibitz_models.hirmu.deck import clan_key
from kibitz_models.schema import Json

_CARDS = Vocabulary("cards deck items data rows kortit karten cartes cartas")
_VALUE = Vocabulary("value val amount score arvo wert valeur valor")
_CLAN_NAMES = Vocabulary("clans families groups quartets")
_LOWEST = Vocabulary("lowest_wins lower_wins lowest_win lowest lower_is_better")
_BOOKKEEPING = Vocabulary("created_at updated_at timestamp")
Path = tuple[str, ...]


def _cell(value: object, unit: str = "") -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number_cell(Decimal(repr(value)), unit)
    if isinstance(value, list):
        return Cell(", ".join(map(str, value)))
    return Cell() if value is None else text_cell(f"{value} {unit}")


def _is_all(values: Any, kind: type) -> bool:
    return bool(values) and all(isinstance(value, kind) for value in values)


def _is_property(entry: object) -> bool:
    return isinstance(entry, dict) and any(key in _VALUE for key in entry)


def _is_list_of_cards(value: object) -> bool:
    return isinstance(value, list) and _is_all(value, dict) and not all(map(_is_property, value))


def _leaves(value: object, path: Path, described: list[Description]) -> Iterator[tuple[Path, Cell]]:
    """Each value of a card, under the keys that lead to it."""
    if path and isinstance(value, dict) and _is_property(value) and _numbers_in(value) <= 1:
        yield path, _cell(next(part for key, part in value.items() if key in _VALUE), text_under(value, headings.UNIT))
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, (*path, key), described)
    elif isinstance(value, list) and value and all(map(_is_property, value)):
        for number, entry in enumerate(value, 1):
            key = text_under(entry, Vocabulary("key name label")) or text_under(entry, KEY) or f"attribute {number}"
            yield from _leaves(
                {k: part for k, part in entry.items() if k in _VALUE or k in headings.UNIT}, (*path, key), []
            )
    elif isinstance(value, list) and value and len(value) == len(described) and _cell(value[0]).quantity:
        yield from (((*path, about.key), _cell(part)) for about, part in zip(described, value, strict=True))
    else:
        yield path, _cell(value)


def _numbers_in(entry: Json) -> int:
    return sum(isinstance(part, int | float) and not isinstance(part, bool) for part in entry.values())


def _with_field(card: Json, field: str, value: object, known_as: Vocabulary) -> Json:
    """A key that names a card or its group stands in for the field that the card lacks."""
    return card if any(key in known_as for key in card) else {field: value, **card}


def _ungrouped(entries: list[Json]) -> list[Json]:
    """Entries that each hold a list of cards are groups."""
    members = [next((part for key, part in entry.items() if key in _CARDS), None) for entry in entries]
    if not all(map(_is_list_of_cards, members)):
        return entries
    clans = [text_under(e, headings.NAME) or text_under(e, headings.CLAN) or n for n, e in enumerate(entries, 1)]
    groups = zip(clans, members, strict=True)
    return [_with_field(card, "clan", clan, headings.CLAN) for clan, cards in groups for card in cards or ()]


def _entries_in(data: object) -> list[Any]:
    """The cards of a value that holds nothing else, as objects or as rows."""
    if isinstance(data, list):
        return _ungrouped(data) if _is_all(data, dict) else data if _is_all(data, list) else []
    if not isinstance(data, dict):
        return []
    parts = list(data.values())
    if any(key in headings.NAME or key in headings.THING for key in data) and len(data) > 1:
        columns = [list(part.values()) if isinstance(part, dict) else part for part in parts]
        if _is_all(columns, list) and len(set(map(len, columns))) == 1:  # As data frames are saved.
            return [dict(zip(data, row, strict=True)) for row in zip(*columns, strict=True)]
    if len(parts) > 1 and all(map(_is_list_of_cards, parts)):
        return [_with_field(card, "clan", clan, headings.CLAN) for clan, cards in data.items() for card in cards]
    if _is_all(parts, dict) and _is_card(parts[0]):
        field = "key" if any(key in headings.NAME for key in parts[0]) else "name"
        return [{field: key, **card} for key, card in data.items()]
    return []


def _is_card(entry: Json) -> bool:
    has_number = any(cell.quantity for _, cell in _leaves(entry, (), []))
    return has_number and not any(map(_is_list_of_cards, entry.values()))


def _find_cards(data: object) -> tuple[list[Any], Json]:
    """The cards, and the other fields of the objects that lead to them."""
    if not isinstance(data, dict):
        return _entries_in(data), {}
    named = [key for key in data if key in _CARDS and isinstance(data[key], list | dict)]
    if not named and not any(key in LISTS for key in data) and (entries := _entries_in(data)):
        return entries, {}
    found = {key: _find_cards(data[key]) for key in named or (key for key in data if key not in LISTS)}
    if not found:
        return [], {}
    key = max(found, key=lambda key: len(found[key][0]))
    return found[key][0], {other: value for other, value in data.items() if other != key} | found[key][1]


def _heading(path: Path, paths: list[Path]) -> str:
    if len(path) > 1 and plain(path[-2]) == "symbols":
        return f"{path[-1]} symbols"
    if len(path) > 1 and path[-2] in headings.CLAN and path[-1] in headings.NAME:
        return path[-2]
    is_shared = sum(other[-1] == path[-1] and "symbols" not in other[:-1] for other in paths) > 1
    return " ".join(path[-2:]) if is_shared else path[-1].strip()


def _table_of_objects(cards: list[Json], described: list[Description], remarks: Remarks) -> Table:
    spelt: dict[Path, Path] = {}  # Keys that differ only by a slip of typing are one column.
    rows = []
    for card in cards:
        leaves = _leaves(card, (), described)
        rows.append({spelt.setdefault(tuple(map(clan_key, path)), path): cell for path, cell in leaves})
        check_size(len(cards), len(spelt))
    paths = list(spelt.values())
    columns = [
        Column(number, _heading(path, paths), [row.get(path, Cell()) for row in rows])
        for number, path in enumerate(paths, 1)
    ]
    for column, path in zip(columns, paths, strict=True):
        if any(key in headings.REMARK for key in path[:-1]) or path[-1].startswith("_") or path[-1] in _BOOKKEEPING:
            column.stated = Verdict("ignored", "about the entry or its picture, not the card")
    return Table(columns, [Numbered(number, "card") for number in range(1, len(cards) + 1)], remarks)


def _apply_descriptions(table: Table, described: list[Description], lowest: list[str], by: str) -> None:
    """Described attributes break ties in the order of their descriptions."""
    attributes = []
    for about in described:
        names = (about.key.casefold(), about.label.casefold(), f"values {about.key.casefold()}")
        column = next((c for name in names[::-1] for c in table.columns if c.heading.casefold() == name), None)
        if column is None:
            table.remarks.warn(f"{quoted(about.label)} is listed under {quoted(by)}, but no card has it")
            continue
        column.heading = about.label + (f" ({about.unit})" if about.unit else "")
        # A list of columns may be just a header, and says nothing of their roles.
        if column.quantities and not about.is_text and (about.lowest_wins or plain(by) == "attributes"):
            column.stated = Verdict("lowest" if about.lowest_wins else "highest", f"described under {quoted(by)}")
            attributes.append(column)
    for name in lowest:
        columns = {headings.attribute_in(column.heading).casefold(): column for column in table.columns}
        if not (column := columns.get(headings.attribute_in(name).casefold())):
            raise UnreadableError("lowest_wins", unknown("attribute", name, columns))
        column.stated = Verdict("lowest", "listed under 'lowest_wins'")
    in_order = iter(attributes)
    table.columns = [next(in_order) if column in attributes else column for column in table.columns]
    for number, column in enumerate(table.columns, 1):
        column.number = number


def _name_clans(table: Table, names: object) -> None:
    if isinstance(names, list) and _is_all(names, dict):
        names = {str(entry.get("id", entry.get("key"))): text_under(entry, headings.NAME) for entry in names}
    if isinstance(names, dict) and _is_all(names.values(), str):
        for column in (column for column in table.columns if column.heading in headings.CLAN):
            column.cells = [text_cell(names.get(cell.text) or cell.text) for cell in column.cells]


def json_table(data: object) -> Table:
    entries, others = _find_cards(data)
    if not entries:
        raise UnreadableError("", "holds no cards: it needs a list of them, each with its name and its numbers")

    def take(keys: Vocabulary) -> tuple[str, Any]:
        return next(((key, others.pop(key)) for key in list(others) if key in keys), ("", None))

    (by, listing), (_, lowest), (_, clans) = take(LISTS), take(_LOWEST), take(_CLAN_NAMES)
    described = descriptions_in(listing)
    if isinstance(entries[0], dict):
        table = _table_of_objects(entries, described, Remarks(notes=[("read as JSON",)]))
    else:
        check_size(len(entries), max(map(len, entries)))
        rows = [Row(Numbered(number, "row"), list(map(_cell, row))) for number, row in enumerate(entries, 1)]
        keys = [about.key for about in described]
        unlisted = ["name"] * (len(entries[0]) == len(keys) + 1)
        table = framed(rows, "JSON", [*unlisted, *keys] if keys else None)
    _name_clans(table, clans)
    lowest = lowest if isinstance(lowest, list) else [lowest] if lowest else []
    _apply_descriptions(table, described, list(map(str, lowest)), by)
    if unused := [quoted(key) for key in others if key != "version"]:
        table.remarks.note(f"fields left out: {', '.join(unused[:20])}")
    table.stores_numbers = True
    return table
