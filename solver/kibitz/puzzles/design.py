"""What an editor chooses about printed puzzles, and what of it can be printed."""

import unicodedata
from typing import Annotated, NamedTuple

from pydantic import Field

from kibitz.puzzles.links import read_site
from kibitz_models.errors import KibitzError, unknown
from kibitz_models.schema import Json, Schema

LONGEST_NAME = 120
MM = 72 / 25.4  # In points.


class Paper(NamedTuple):
    """In millimetres. The inner margin is on the side of the binding."""

    width: float
    height: float
    margin: float
    inner_margin: float


PAPERS = {
    "a4": Paper(210, 297, 18, 18),
    "letter": Paper(215.9, 279.4, 18, 18),
    "a5": Paper(148, 210, 13, 13),
    "6x9": Paper(152.4, 228.6, 12.7, 19.1),
}


class Design(Schema):
    """A panel has only the first three."""

    title: str | None = None
    author: str | None = None
    link: str | None = None
    paper: str = "a4"
    sheet: bool = False
    per_page: Annotated[int, Field(ge=1)] | None = None
    cutouts: bool = True
    steps: bool = True


def _read_name(text: str | None, field: str) -> str | None:
    if not (name := unicodedata.normalize("NFC", " ".join((text or "").split()))):
        return None
    from kibitz.show.pdf import unprintable

    if len(name) > LONGEST_NAME:
        raise KibitzError(field, f"the {field} is over the limit of {LONGEST_NAME} characters")
    if character := unprintable(name):
        named = f"{character!r} (U+{ord(character):04X})"
        raise KibitzError(field, f"{named} cannot be printed: the {field} can be in Latin, Greek or Cyrillic letters")
    return name


def read_design(choices: Json) -> Design:
    given = Design.read(choices)
    if (paper := given.paper.casefold().replace("\N{MULTIPLICATION SIGN}", "x")) not in PAPERS:
        raise KibitzError("paper", unknown("paper", given.paper, PAPERS))
    names = {"title": _read_name(given.title, "title"), "author": _read_name(given.author, "author")}
    return given.model_copy(
        update=names | {"paper": paper, "link": None if given.link is None else read_site(given.link)}
    )
