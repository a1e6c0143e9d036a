"""Units and directions that a table gives in its headings, or in columns of their own."""

from dataclasses import replace

from kibitz.games.hirmu.decks import directions, headings
from kibitz.games.hirmu.decks.table import Table, with_unit
from kibitz.games.hirmu.decks.units import is_known_unit

SIDE_NOTE = "describes the numbers beside it"


def take_side_notes(table: Table) -> None:
    """Such a column belongs to the numbers that it names, or else to those before it."""
    for column in (column for column in table.columns if not column.stated or column.stated[0] == "highest"):
        for mark in directions.marks_in(column.heading):
            column.heading = column.heading.replace(mark, "").replace("()", "").replace("[]", "").strip()
            column.hear("heading", mark.strip(" ,;"))
        words, numeric = directions.words_in(column.heading), [other for other in table.columns if other.quantities]
        is_units = any(word in headings.UNIT for word in words) and any(map(is_known_unit, column.words))
        is_direction = directions.is_spoken_of(column.heading) and any(map(directions.in_text, column.words))
        named = [other for other in numeric if headings.plain(other.heading) in map(headings.plain, words)]
        owners = named[:1] or [other for other in numeric if other.number < column.number][-1:]
        for owner in owners if (is_units or is_direction) and not column.quantities else ():
            column.stated = "ignored", SIDE_NOTE
            for word in column.words if is_direction else ():
                owner.hear(column.heading, word)
            cells = [
                with_unit(cell, unit.text * is_units) for cell, unit in zip(owner.cells, column.cells, strict=True)
            ]
            table.columns[owner.number - 1] = replace(owner, cells=cells)
