"""A book as it is being made. Only the server prints."""

import base64
from typing import Annotated

from pydantic import Field

from kibitz.api.books import design_for, printed
from kibitz.api.puzzles import open_puzzle
from kibitz.command import Route, Seed, command
from kibitz.puzzles.mix import read_mix
from kibitz.web.puzzles import making_puzzles
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json

MOST_IN_A_BOOK = 48  # So that the largest can be printed well within a request's time.


@command
def next_for_a_book(
    kinds: Annotated[list[str], Field(min_length=1, max_length=20)],
    grade: str,
    count: Annotated[int, Field(ge=1, le=MOST_IN_A_BOOK)],
    seed: Seed,
    seen: Annotated[list[str], Field(max_length=MOST_IN_A_BOOK)],
    title: str,
    paper: str,
    size: str | None = None,
) -> Json:
    """One puzzle a request, so that the page can show progress and nobody holds a core for long."""
    design_for(count, title, paper, sheet=False)
    if count < (least := len(set(kinds))):
        raise KibitzError("count", f"{least} kinds need at least {least} puzzles: choose more Puzzles, or fewer Kinds")
    mix = read_mix(kinds, grade, count, size, seed)
    with making_puzzles():
        puzzle = mix.unlike(set(seen), len(seen))
    _ = open_puzzle(puzzle.puzzle_id).steps  # They stay cached, which leaves the last request only the typesetting.
    return {"puzzle_id": puzzle.puzzle_id, "likeness": puzzle.likeness}


@command
def print_a_book(
    puzzle_ids: Annotated[list[str], Field(max_length=MOST_IN_A_BOOK)], title: str, paper: str, sheet: bool
) -> Json:
    return {"pdf": base64.b64encode(printed(puzzle_ids, title, paper, sheet)).decode()}


BOOK_QUESTIONS = [Route("book-puzzle", next_for_a_book), Route("book", print_a_book)]
