"""A file of many requests, each known by its `id`."""

from pathlib import Path
from typing import NamedTuple

from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.files import read_json_objects
from kibitz_models.places import Line, Place, place_text
from kibitz_models.schema import Json, in_lower_case


class Entry(NamedTuple):
    place: Place
    fields: Json


def entries_by_id(path: Path) -> dict[str, Entry]:
    """One with no `id` goes by its line, or else by its place in the list, counted from 1."""
    entries: dict[str, Entry] = {}
    for number, (place, given) in enumerate(read_json_objects(path), 1):
        fields = in_lower_case(given)
        name = str(fields.get("id", place[-1].number if isinstance(place[-1], Line) else number))
        if name in entries:
            raise UnreadableError((*place, "id"), f"{quoted(name)} is also that of {place_text(entries[name].place)}")
        entries[name] = Entry(place, fields)
    return entries
