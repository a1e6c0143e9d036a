"""A deck from a file, in three steps. Its content, not its extension, says what kind of file it is."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from kibitz.games.hirmu.answers import ColumnReading
from kibitz.games.hirmu.decks import roles
from kibitz.games.hirmu.decks.cards import DeckMaker
from kibitz.games.hirmu.decks.choices import Choices
from kibitz.games.hirmu.decks.side_notes import SIDE_NOTE, take_side_notes
from kibitz.games.hirmu.decks.sources.objects import json_table
from kibitz.games.hirmu.decks.sources.own_form import own_deck, table_of_deck
from kibitz.games.hirmu.decks.sources.sheets import workbook_table
from kibitz.games.hirmu.decks.sources.text import text_table
from kibitz.games.hirmu.decks.table import Table
from kibitz_models.errors import UnreadableError, counted, in_file, quoted
from kibitz_models.files import decode, encoding_of, parse_json, read_bytes, strict_json, unfenced
from kibitz_models.hirmu.deck import Deck, built_in_deck
from kibitz_models.schema import Json
from kibitz_models.words import Option, as_sentence, plain

_NO_LOSS = roles.CHOSEN, roles.UNCHOSEN, roles.EMPTY, SIDE_NOTE
_JSON_START = re.compile(r'\s*(\{|\[\s*([\[{"\]]|$))')


@dataclass(frozen=True)
class ReadDeck:
    deck: Deck
    columns: list[ColumnReading]
    notes: list[str]
    warnings: list[str]


def summary(deck: Deck) -> str:
    attributes = (name + " (lowest wins)" * (name in deck.lowest_wins) for name in deck.attributes)
    clans, specials = {card.clan for card in deck.cards} - {None}, sum(card.special for card in deck.cards)
    counts = counted(len(deck.cards), "card"), counted(len(clans), "clan"), counted(specials, "special")
    return f"{', '.join(counts)}. Attributes: {', '.join(attributes)}."


def columns_left_out(columns: list[ColumnReading]) -> list[str]:
    """For a way in that does not show every column."""
    unused = [c for c in columns if c.role == "ignored" and c.reason not in _NO_LOSS]
    listed = ", ".join(f"{column.heading or column.number} ({column.reason})" for column in unused)
    return [f"columns left out: {listed}"] if unused else []


def _parsed(text: str) -> object:
    lines = text.strip().splitlines()
    is_one_a_line = len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines)
    # Python and data frames write a missing number as NaN, which costs only its card.
    return parse_json(f"[{','.join(lines)}]" if is_one_a_line else text, "", constant=str)


def _text_in(data: bytes, chosen: str | None) -> tuple[str, str]:
    try:
        encoding = chosen or encoding_of(data, "")
        return unfenced(decode(data, "", encoding).removeprefix("\ufeff")), encoding
    except (LookupError, UnicodeError):
        raise UnreadableError("--encoding", f"{quoted(chosen)} is no encoding of text, as cp1250 is") from None
    except UnreadableError as error:
        raise UnreadableError(error.place, (*error.words, ", or name its encoding", Option("encoding"))) from None


class Reading:
    """A file's table and roles, which can be shown even where they make no deck."""

    def __init__(self, data: bytes, given: Json) -> None:
        self._choices = choices = Choices.read({name: value for name, value in given.items() if value is not None})
        self._own: Deck | None = None
        self.encoding: str | None = None
        self.table = table = self._table_in(data)
        applying = {"sheet": table.sheet, "across": table.is_across, "encoding": self.encoding}
        for option in (name for name in applying if applying[name] is None and name in choices.model_fields_set):
            table.warnings.append((f"--{option} has no effect on this kind of file",))
        if self.encoding and not choices.encoding and not self.encoding.casefold().startswith("utf"):
            table.notes.append(
                (f"the text is in {self.encoding}. If letters look wrong, name another", Option("encoding"))
            )
        if not self._own:
            take_side_notes(table)
        self.roles = roles.Roles(table, choices)

    def _table_in(self, data: bytes) -> Table:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise UnreadableError("", "is an old or locked Excel file: save it as xlsx or CSV")
        if data.startswith(b"PK\x03\x04"):
            return workbook_table(data, self._choices.sheet, self._choices.across)
        text, self.encoding = _text_in(data, self._choices.encoding)
        if not _JSON_START.match(as_json := strict_json(text)) and '"cards":' not in text:
            return text_table(text, self._choices.across)
        self._own = own_deck(parsed := _parsed(as_json))
        return table_of_deck(self._own) if self._own else json_table(parsed, self._choices.across)

    def columns(self) -> list[ColumnReading]:
        names, verdicts = self.roles.attributes, self.roles.verdicts
        shown = (column for column in self.table.columns if column.heading or column.filled)
        return [ColumnReading(c.number, c.heading or names.get(c, ""), *verdicts[c]) for c in shown]

    def deck(self) -> Deck:
        chosen = self._choices.model_dump(exclude_defaults=True).keys() - {"lowest_wins", "encoding"}
        if chosen or not self._own:
            return DeckMaker(self.roles, self._choices).deck()
        # In our own form every name is meant as it stands, even one that a table would read as a mark or a blank.
        columns = zip(self._own.attributes, self.roles.attributes, strict=True)
        return replace(self._own, lowest_wins=tuple(name for name, c in columns if c in self.roles.having("lowest")))


def read_deck_bytes(data: bytes, choices: Json | None = None) -> ReadDeck:
    reading = Reading(data, choices or {})
    deck, table = reading.deck(), reading.table
    return ReadDeck(deck, reading.columns(), list(map(as_sentence, table.notes)), list(map(plain, table.warnings)))


def read_built_in(choices: Json) -> ReadDeck:
    read = read_deck_bytes(json.dumps(built_in_deck().to_json()).encode(), choices)
    return replace(read, columns=[], notes=["The built-in deck."])


def read_deck_file(path: Path, choices: Json) -> ReadDeck:
    data = read_bytes(path)
    with in_file(path):
        return read_deck_bytes(data, choices)
