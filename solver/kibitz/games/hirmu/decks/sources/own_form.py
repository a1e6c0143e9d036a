"""A deck in the JSON form that Kibitz itself prints."""

from decimal import Decimal

from kibitz.games.hirmu.answers import Role
from kibitz.games.hirmu.decks.table import Cell, Column, Numbered, Table, number_cell
from kibitz_models.errors import KibitzError, UnreadableError
from kibitz_models.hirmu.deck import SCALE, Deck, read_deck


def own_deck(data: object) -> Deck | None:
    """None for JSON of another form, or with a bad card. A later version is refused, since it may mean other things."""
    try:
        return read_deck(data)
    except KibitzError:
        match data:
            case {"version": int(version), "attributes": [str(), *_], "cards": [{"values": _}, *_]} if version > 1:
                raise UnreadableError("version", "should be 1: this deck is from a later Kibitz") from None
        return None


def table_of_deck(deck: Deck) -> Table:
    def numbers(rows: list[tuple[int, ...]], index: int) -> list[Cell]:
        return [number_cell(Decimal(row[index]) / SCALE) if row else Cell() for row in rows]

    values, symbols = [card.values for card in deck.cards], [card.symbols for card in deck.cards]
    fields: list[tuple[str, Role, list[Cell]]] = [
        ("name", "name", [Cell(card.name) for card in deck.cards]),
        ("clan", "clan", [Cell(card.clan or "") for card in deck.cards]),
        ("special", "special", [Cell("yes" * card.special) for card in deck.cards]),
    ]
    fields = [field for field in fields if any(cell.text for cell in field[2])]
    for index, name in enumerate(deck.attributes):
        fields.append((name, "highest", numbers(values, index)))
    for index, name in enumerate(deck.attributes if any(symbols) else ()):
        fields.append((f"{name} symbols", "symbols", numbers(symbols, index)))
    columns = [Column(n, title, cells, (role, "the file says so")) for n, (title, role, cells) in enumerate(fields, 1)]
    for column in (column for column in columns if column.heading in deck.lowest_wins):
        column.hear("wins", "lowest")
    return Table(columns, [Numbered(n, "card") for n in range(1, len(deck.cards) + 1)], [("read as JSON",)])
