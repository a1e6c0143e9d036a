"""JSON: a list of cards, cards nested in objects or groups, or rows with described columns."""

from collections.abc import Iterator
from typing import Any

from kibitz.games.hirmu.decks import headings
from kibitz.games.hirmu.decks.framing import framed
from kibitz.games.hirmu.decks.headings import Vocabulary, plain
from kibitz.games.hirmu.decks.sources import descriptions
from kibitz.games.hirmu.decks.sources.descriptions import LABELS, LISTS, TIES, cell_of, is_property, text_under
from kibitz.games.hirmu.decks.table import Cell, Column, Numbered, Row, Table, check_size
from kibitz_models.errors import UnreadableError
from kibitz_models.hirmu.deck import clan_key
from kibitz_models.schema import Json

_CARDS = Vocabulary("cards deck items data rows kortit karten cartes cartas")
_BOOKKEEPING = Vocabulary("created_at updated_at timestamp")
Path = tuple[str, ...]


def _is_all(values: Any, kind: type) -> bool:
    return bool(values) and all(isinstance(value, kind) for value in values)


def _is_list_of_cards(value: object) -> bool:
    return isinstance(value, list) and _is_all(value, dict) and not all(map(is_property, value))


def _leaves(value: Any, path: Path, keys: list[str]) -> Iterator[tuple[Path, Json]]:
    """Each value of a card with what is said beside it, under the keys that lead to it. `keys` are the listed ones."""
    is_list = isinstance(value, list) and bool(value)
    if isinstance(value, dict):
        are_properties = sum(map(is_property, value.values())) > 1
        for key, part in value.items():
            is_one = is_property(part) and not descriptions.has_other_numbers(part)
            is_leaf = is_one or (are_properties and is_property(part))
            yield from [((*path, key), part)] if is_leaf else _leaves(part, (*path, key), keys)
    elif is_list and (all(map(is_property, value)) or (len(value) == len(keys) and cell_of(value[0]).quantity)):
        for index, entry in enumerate(part if is_property(part) else {"value": part} for part in value):
            by_order = keys[index] if len(value) == len(keys) else f"attribute {index + 1}"
            yield (*path, text_under(entry, f"{TIES} name {LABELS} id") or by_order), entry
    else:
        yield path, {"value": value}


def _with_field(card: Json, field: str, value: object, known_as: Vocabulary) -> Json:
    """A key that names a card or its group stands in for the field that the card lacks."""
    return card if any(key in known_as for key in card) else {field: value, **card}


def _ungrouped(entries: list[Json]) -> list[Json]:
    """Entries that each hold a list of cards are groups."""
    members = [next((part for key, part in entry.items() if key in _CARDS), None) for entry in entries]
    if not all(map(_is_list_of_cards, members)):
        return entries
    clans = [text_under(e, f"{LABELS} clan family group quartet") or n for n, e in enumerate(entries, 1)]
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
    has_number = any(descriptions.value_in(leaf).quantity for _, leaf in _leaves(entry, (), []))
    return has_number and not any(map(_is_list_of_cards, entry.values()))


def _find_cards(data: object) -> tuple[list[Any], Json]:
    """The cards, and the other fields of the objects that lead to them."""
    if not isinstance(data, dict):
        return _entries_in(data), {}
    named = [key for key in data if key in _CARDS and isinstance(data[key], list | dict)]
    if not named and not any(key in LISTS for key in data) and (entries := _entries_in(data)):
        return entries, {}
    found = {key: _find_cards(data[key]) for key in named or (key for key in data if key not in LISTS)}
    if isinstance(data.get("decks"), list) and len(data["decks"]) > 1:
        raise UnreadableError("decks", "holds several: keep one in the file")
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


def _table_of_objects(cards: list[Json], keys: list[str]) -> Table:
    spelt: dict[Path, Path] = {}  # Keys that differ only by a slip of typing are one column.
    rows = []
    for card in cards:
        leaves = _leaves(card, (), keys)
        rows.append({spelt.setdefault(tuple(map(clan_key, path)), path): leaf for path, leaf in leaves})
        check_size(len(cards), len(spelt))
    paths, columns = list(spelt.values()), list[Column]()
    for path in paths:
        cells = [descriptions.value_in(row[path]) if path in row else Cell() for row in rows]
        columns.append(column := Column(len(columns) + 1, _heading(path, paths), cells))
        if any(key in headings.REMARK for key in path[:-1]) or path[-1].startswith("_") or path[-1] in _BOOKKEEPING:
            column.stated = "ignored", "about the entry or its picture, not the card"
        for leaf in (row[path] for row in rows if len(row.get(path, ())) > 1):
            descriptions.tell(column, leaf)
    return Table(columns, [Numbered(number, "card") for number in range(1, len(cards) + 1)], [("read as JSON",)])


def json_table(data: object, across: bool | None) -> Table:
    entries, others = _find_cards(data)
    if not entries:
        raise UnreadableError("", "holds no cards: it needs a list of them, each with its name and its numbers")
    keys = [text_under(about, f"{TIES} id {LABELS}") for about in descriptions.listing_in(others)]
    if isinstance(entries[0], dict):
        table = _table_of_objects(entries, keys)
    else:
        check_size(len(entries), max(map(len, entries)))
        rows = [Row(Numbered(number, "row"), list(map(cell_of, row))) for number, row in enumerate(entries, 1) if row]
        table = framed(rows, "JSON", across, ["name"] * (len(entries[0]) == len(keys) + 1) + keys if keys else None)
    descriptions.apply(table, others, keys)
    return table
