"""A deck from a file, in three steps. Its content, not its extension, says what kind of file it is."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from kibitz.games.hirmu.decks.cards import make_deck
from kibitz.games.hirmu.decks.choices import Choices
from kibitz.games.hirmu.decks.doubts import voice_doubts
from kibitz.games.hirmu.decks.framing import take_units
from kibitz.games.hirmu.decks.roles import Roles, Why
from kibitz.games.hirmu.decks.sources.objects import json_table
from kibitz.games.hirmu.decks.sources.own_form import own_deck, table_of_deck
from kibitz.games.hirmu.decks.sources.sheets import workbook_table
from kibitz.games.hirmu.decks.sources.text import text_table
from kibitz.games.hirmu.decks.table import Role, Table
from kibitz_models.errors import UnreadableError, counted, in_file
from kibitz_models.files import decode, parse_json, read_bytes, strict_json, unfenced
from kibitz_models.hirmu.deck import Deck, built_in_deck
from kibitz_models.words import Words, plain

NO_CHOICES = Choices()
_JSON_START = re.compile(r'\s*(\{|\[\s*([\[{"\]]|$))')


@dataclass(frozen=True)
class ColumnReading:
    """`number` counts from 1. The roles `highest` and `lowest` are attributes, by which end wins."""

    number: int
    heading: str
    role: Role
    reason: str


@dataclass(frozen=True)
class ReadDeck:
    deck: Deck
    columns: list[ColumnReading]
    notes: list[str]  # How the file was understood.
    warnings: list[str]  # What was lost, and what could be read otherwise.


def as_sentence(words: Words) -> str:
    text = plain(words).rstrip(",")
    return f"{text[:1].upper()}{text[1:]}."


def summary(deck: Deck) -> str:
    attributes = (name + " (lowest wins)" * (name in deck.lowest_wins) for name in deck.attributes)
    clans, specials = {card.clan for card in deck.cards} - {None}, sum(card.special for card in deck.cards)
    counts = counted(len(deck.cards), "card"), counted(len(clans), "clan"), counted(specials, "special")
    return f"{', '.join(counts)}. Attributes: {', '.join(attributes)}."


def columns_left_out(columns: list[ColumnReading]) -> list[str]:
    """For a way in that does not show every column."""
    unused = [c for c in columns if c.role == "ignored" and c.reason not in (Why.CHOSEN, Why.UNCHOSEN, Why.EMPTY)]
    listed = ", ".join(f"{column.heading or column.number} ({column.reason})" for column in unused)
    return [f"columns left out: {listed}"] if unused else []


def _parsed(text: str) -> object:
    lines = text.strip().splitlines()
    is_one_a_line = len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines)
    # Python and data frames write a missing number as NaN, which costs only its card.
    return parse_json(f"[{','.join(lines)}]" if is_one_a_line else text, "", constant=str)


def _table_in(data: bytes, sheet: str | None) -> tuple[Table, Deck | None]:
    """With the deck itself, if the file has it in our own form."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError("", "is an old or locked Excel file: save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return workbook_table(data, sheet), None
    whole = decode(data, "")
    text, deck = unfenced(whole), None
    if not _JSON_START.match(as_json := strict_json(text)) and '"cards":' not in text:
        table = text_table(text)
    elif deck := own_deck(parsed := _parsed(as_json)):
        table = table_of_deck(deck)
    else:
        table = json_table(parsed)
    if text != whole:
        table.remarks.note("only what is inside the code fence was read")
    if sheet is not None:
        table.remarks.warn("the file is no workbook, so --sheet has no effect")
    return table, deck


class Reading:
    """A file's table and roles, which can be shown even where they make no deck."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self._choices = choices
        self.table, self._own = _table_in(data, None if choices.sheet is None else str(choices.sheet))
        take_units(self.table)
        self.roles = Roles(self.table, choices)
        voice_doubts(self.roles)

    def columns(self) -> list[ColumnReading]:
        return [
            ColumnReading(
                column.number, column.heading or self.roles.names.get(column, ""), *self.roles.verdicts[column]
            )
            for column in self.table.columns
            if column.heading or column.filled
        ]

    def deck(self) -> Deck:
        if not self._own or replace(self._choices, lowest_wins=(), sheet=None) != NO_CHOICES:
            return make_deck(self.roles, self._choices.decimal)
        # In our own form every name is meant as it stands, even one that a table would read as a mark or a blank.
        columns = zip(self._own.attributes, self.roles.attributes(), strict=True)
        return replace(self._own, lowest_wins=tuple(name for name, c in columns if c in self.roles.having("lowest")))


def read_deck_bytes(data: bytes, choices: Choices = NO_CHOICES) -> ReadDeck:
    reading = Reading(data, choices)
    deck, remarks = reading.deck(), reading.table.remarks
    return ReadDeck(deck, reading.columns(), list(map(as_sentence, remarks.notes)), list(map(plain, remarks.warnings)))


def read_built_in(choices: Choices) -> ReadDeck:
    read = read_deck_bytes(json.dumps(built_in_deck().to_json()).encode(), choices)
    return replace(read, columns=[], notes=["The built-in deck."])


def read_deck_file(path: Path, choices: Choices) -> ReadDeck:
    data = read_bytes(path)
    with in_file(path):
        return read_deck_bytes(data, choices)
