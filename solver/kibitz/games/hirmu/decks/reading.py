"""A deck from a file. Its content, not its extension, says what kind of file it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kibitz.games.hirmu.decks.columns import CardTable
from kibitz.games.hirmu.decks.grid import text_grid, workbook_grid
from kibitz_models.errors import UnreadableError, counted, in_file, located, relocated
from kibitz_models.files import decode, parse_json, read_bytes
from kibitz_models.hirmu.deck import Deck, read_deck
from kibitz_models.places import Line, Place


@dataclass(frozen=True)
class ReadDeck:
    deck: Deck
    notes: list[str]  # How the file was understood.


def _from_table(table: CardTable) -> ReadDeck:
    data, lines = table.deck()

    def by_line(place: Place) -> Place:
        match place:
            case ("cards", int(index), *rest):
                return Line(lines[index]), *rest
        return place

    with relocated(by_line):
        return ReadDeck(read_deck(data), table.notes)


def read_deck_bytes(data: bytes, decimal: str | None = None) -> ReadDeck:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError("", "is an old or locked Excel file: save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        read = _from_table(CardTable(workbook_grid(data), decimal))
    elif (text := decode(data, "")).lstrip().startswith(("{", "[")) or '"cards":' in text:
        read = ReadDeck(read_deck(parse_json(text, "")), ["Read as JSON."])
    else:
        read = _from_table(CardTable(text_grid(text), decimal))
    if repeats := len(read.deck.cards) - len(read.deck.by_name):
        read.notes.append(f"Counted {counted(repeats, 'card')} as further copies.")
    return read


def with_lowest_wins(deck: Deck, attributes: Sequence[str]) -> Deck:
    with located("lowest_wins"):
        lowest = {*deck.lowest_wins, *map(deck.attribute_named, attributes)}
    return replace(deck, lowest_wins=tuple(name for name in deck.attributes if name in lowest))


def read_deck_file(path: Path, decimal: str | None = None) -> ReadDeck:
    data = read_bytes(path)
    with in_file(path):
        return read_deck_bytes(data, decimal)
