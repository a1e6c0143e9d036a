"""A puzzle as it is being solved, and a book as it is being made."""

import base64
from typing import Annotated

from pydantic import Field

from kibitz.api.books import design_for, printed
from kibitz.api.puzzles import Entries, described_step, find_puzzle, open_puzzle
from kibitz.command import Seed, command, to_json
from kibitz.kit.puzzle import Grade
from kibitz.puzzles import catalogue
from kibitz.puzzles.mix import read_mix
from kibitz.puzzles.panel import example_picture
from kibitz.show.picture import Picture
from kibitz_models.errors import located
from kibitz_models.schema import Count, Json

MOST_IN_A_BOOK = 48  # So that the largest can be printed well within a request's time.
EXAMPLE_WIDTH = 9.0


def example(name: str) -> Picture:
    return example_picture(catalogue.kind_named(name), EXAMPLE_WIDTH)


@command
def puzzle_to_solve(
    kind: str | None = None,
    grade: Grade | None = None,
    seed: Seed | None = None,
    puzzle_id: str | None = None,
    day: str | None = None,
    size: str | None = None,
) -> Json:
    """As `puzzle`, without what would give it away."""
    found = find_puzzle(kind, grade, seed, puzzle_id, day, size)
    named = {"puzzle_id": found.puzzle_id, "kind": found.kind.name, "grade": found.grade}
    return named | {"task": found.task, "rules": found.kind.rules, "request": found.kind.request(found.content)}


@command
def puzzle_table(puzzle_id: str, attempt: Entries) -> Json:
    puzzle = open_puzzle(puzzle_id)
    with located("attempt"):
        return puzzle.kind.page_facts(puzzle.content, attempt)


@command
def puzzle_verdict(puzzle_id: str, attempt: Entries) -> Json:
    fault = open_puzzle(puzzle_id).fault_in(attempt)
    return {"correct": fault is None, "why": fault.words if fault else ()}


@command
def puzzle_hints(puzzle_id: str, attempt: Entries, hints: Count) -> Json:
    steps = open_puzzle(puzzle_id).hints(attempt, hints + 1)
    told = [to_json(described_step(step)) | {"words": step.words} for step in steps[:hints]]
    return {"steps": told, "has_more": len(steps) > hints}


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
    puzzle = read_mix(kinds, grade, count, size, seed).unlike(set(seen), len(seen))
    _ = open_puzzle(puzzle.puzzle_id).steps  # They stay cached, which leaves the last request only the typesetting.
    return {"puzzle_id": puzzle.puzzle_id, "likeness": puzzle.likeness}


@command
def print_a_book(
    puzzle_ids: Annotated[list[str], Field(max_length=MOST_IN_A_BOOK)], title: str, paper: str, sheet: bool
) -> Json:
    return {"pdf": base64.b64encode(printed(puzzle_ids, title, paper, sheet)).decode()}
