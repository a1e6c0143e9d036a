"""A deck file that the page sends: a preview of its reading, and then the deck."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Strict

from kibitz.command import command, to_json
from kibitz.games.hirmu.decks.choices import Choices, read_scales
from kibitz.games.hirmu.decks.doubts import scale_words
from kibitz.games.hirmu.decks.reading import Reading, as_sentence, columns_left_out, summary
from kibitz.games.hirmu.decks.report import report_on
from kibitz.games.hirmu.decks.table import Role
from kibitz_models.errors import KibitzError
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.schema import Json, any_case
from kibitz_models.words import Option, Words

SAMPLES = 3
Content = Annotated[Base64Bytes, Strict(False)]
Mark = Annotated[Literal[".", ","], any_case]
Picks = dict[Annotated[int, Strict(False)], Role]
Scales = dict[Annotated[int, Strict(False)], list[str]]


def _sentences(said: list[Words]) -> list[str]:
    """The page has controls in place of options."""
    return [as_sentence(tuple(word for word in words if not isinstance(word, Option))) for words in said]


def _reading(
    content: bytes, decimal: Mark | None, sheet: str | None, roles: Picks | None, scale: Scales | None
) -> Reading:
    return Reading(content, Choices(scale=read_scales(scale or {}), sheet=sheet, decimal=decimal, roles=roles or {}))


@command
def preview_upload(
    content: Content,
    decimal: Mark | None = None,
    sheet: str | None = None,
    roles: Picks | None = None,
    scale: Scales | None = None,
) -> Json:
    """Each column's role. Where they make no deck, `problem` says why, so that a tap can mend it."""
    reading = _reading(content, decimal, sheet, roles, scale)
    table, problem = reading.table, list[Words]()
    try:
        outcome = {"summary": summary(reading.deck())}
    except KibitzError as error:
        problem = [(f"{error.field}: " if error.field else "the file ", *error.words)]
        outcome = {"problem": _sentences(problem)[0]}
    columns = []
    for entry in reading.columns():
        column = table.columns[entry.number - 1]
        samples = [cell.text[:40] for cell in column.filled[:SAMPLES]]
        columns.append(to_json(entry) | {"samples": samples, "words": scale_words(column)})
    doubts = [word for words in (*problem, *table.remarks.warnings) for word in words]
    return outcome | {
        "columns": columns,
        "notes": _sentences(table.remarks.notes),
        "warnings": _sentences(table.remarks.warnings),
        "sheet": table.sheet,
        "sheets": table.sheets,
        "asks_decimal": Option("decimal") in doubts,
    }


@command
def read_upload(
    content: Content | None = None,
    decimal: Mark | None = None,
    sheet: str | None = None,
    roles: Picks | None = None,
    scale: Scales | None = None,
) -> Json:
    """A deck file's bytes, in base64. Without them, the built-in deck."""
    deck, notes = built_in_deck(), []
    if content is not None:
        reading = _reading(content, decimal, sheet, roles, scale)
        deck = reading.deck()
        notes = _sentences([reading.table.remarks.notes[0], *((text,) for text in columns_left_out(reading.columns()))])
    return {"deck": deck.to_json(), "notes": notes, "report": to_json(report_on(deck, "numbers"))}
