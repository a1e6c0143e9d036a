"""A book, a sheet or a column of panels as it is being made. Only the server prints."""

import base64
import io
from pathlib import Path
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import Field

from kibitz.api.books import check_book, printed
from kibitz.api.panels import panel_files, panel_pairs
from kibitz.api.puzzles import open_puzzle
from kibitz.command import Route, Seed, command
from kibitz.puzzles.design import read_design
from kibitz.puzzles.mix import read_mix
from kibitz.web.puzzles import making_puzzles
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json

MOST_IN_A_BOOK = 60  # So that the largest can be printed well within a request's time.


@command
def next_for_a_book(
    kinds: Annotated[list[str], Field(min_length=1, max_length=20)],
    grade: str,
    count: Annotated[int, Field(ge=1, le=MOST_IN_A_BOOK)],
    seed: Seed,
    seen: Annotated[list[str], Field(max_length=MOST_IN_A_BOOK)],
    design: Json,
    size: str | None = None,
) -> Json:
    """One puzzle a request, so that the page can show progress and nobody holds a core for long."""
    if count < (least := len(set(kinds))):
        raise KibitzError("count", f"{least} kinds need at least {least} puzzles: choose more Puzzles, or fewer Kinds")
    mix = read_mix(kinds, grade, count, size, seed)
    if not seen:
        check_book(count, mix.largest(), read_design(design))
    with making_puzzles():
        made = mix.unlike(set(seen), len(seen))
    # It stays cached with its steps, which leaves the last request only the printing.
    puzzle = open_puzzle(made.puzzle_id)
    return {"puzzle_id": puzzle.puzzle_id, "likeness": puzzle.likeness, "rating": puzzle.rating}


@command
def print_a_book(
    puzzle_ids: Annotated[list[str], Field(min_length=1, max_length=MOST_IN_A_BOOK)],
    design: Json,
    panels: Literal["svg", "pdf", "png"] | None = None,
) -> Json:
    """A PDF, or with `panels` a zip file of them."""
    puzzles, chosen = list(map(open_puzzle, puzzle_ids)), read_design(design)
    if not panels:
        return {"file": base64.b64encode(printed(puzzles, chosen)).decode()}
    with ZipFile(stored := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in panel_files(puzzles, panel_pairs(Path(f"puzzle.{panels}"), len(puzzles)), chosen):
            archive.writestr(path.name, content)
    return {"file": base64.b64encode(stored.getvalue()).decode()}


BOOK_QUESTIONS = [Route("book-puzzle", next_for_a_book), Route("book", print_a_book)]
