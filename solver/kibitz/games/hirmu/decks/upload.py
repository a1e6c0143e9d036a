"""A deck file that the page sends: a preview of its reading, and then the deck. The reader loads with the first."""

from typing import Annotated

from pydantic import Base64Bytes, Strict

from kibitz.command import command, to_json
from kibitz.games.hirmu.decks.questions import QuestionError
from kibitz.games.hirmu.decks.report import report_on
from kibitz_models.errors import KibitzError
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.schema import Json
from kibitz_models.words import Option, Words, as_sentence

SAMPLES = 3
MAX_SCALE = 12  # A column with more different words is not offered as a scale.
Content = Annotated[Base64Bytes, Strict(False)]


def _sentence(words: Words) -> str:
    """The page has controls in place of options."""
    return as_sentence(tuple(word for word in words if not isinstance(word, Option)))


@command
def preview_upload(content: Content, choices: Json) -> Json:
    """Each column's role. Where they make no deck, `problem` says why, and `answers` are the ways to settle it."""
    from kibitz.games.hirmu.decks.reading import Reading, summary

    reading = None
    try:
        reading = Reading(content, choices)
        outcome: Json = {"summary": summary(reading.deck())}
    except QuestionError as doubt:
        answers = [(_sentence((way.label,))[:-1], way.choices or {way.option: way.value}) for way in doubt.answers]
        outcome = {"problem": _sentence((doubt.cause,)), "answers": answers}
    except KibitzError as error:
        if not reading:
            raise
        outcome = {"problem": _sentence((f"{error.field}: " if error.field else "the file ", *error.words))}
    if not reading:
        return outcome
    table, columns = reading.table, []
    for entry in reading.columns():
        column = table.columns[entry.number - 1]
        words = {cell.text.casefold(): cell.text for cell in column.cells if cell.text.strip("-")}
        scale = list(words.values()) if 1 < len(words) <= MAX_SCALE and not column.quantities else []
        columns.append(to_json(entry) | {"samples": [c.text[:40] for c in column.filled[:SAMPLES]], "words": scale})
    said = {"notes": list(map(_sentence, table.notes)), "warnings": list(map(_sentence, table.warnings))}
    file = {"sheet": table.sheet, "sheets": table.sheets, "across": table.is_across, "encoding": reading.encoding}
    return outcome | said | file | {"columns": columns}


@command
def read_upload(content: Content | None = None, choices: Json | None = None) -> Json:
    """A deck file's bytes, in base64. Without them, the built-in deck."""
    deck, notes = built_in_deck(), []
    if content is not None:
        from kibitz.games.hirmu.decks.reading import columns_left_out, read_deck_bytes

        read = read_deck_bytes(content, choices)
        deck, notes = read.deck, [read.notes[0], *(_sentence((text,)) for text in columns_left_out(read.columns))]
    return {"deck": deck.to_json(), "notes": notes, "report": to_json(report_on(deck, "numbers"))}
