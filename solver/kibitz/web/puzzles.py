"""A puzzle as it is being solved."""

from collections.abc import Iterator
from contextlib import contextmanager

from kibitz.api.puzzles import Entries, described_step, find_puzzle, open_puzzle
from kibitz.command import Seed, command, to_json
from kibitz.kit.puzzle import Grade, Reasoning, UnfinishedError
from kibitz.puzzles import catalogue
from kibitz.puzzles.climb import a_little_above
from kibitz.puzzles.panel import example_picture
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, located
from kibitz_models.schema import Count, Json

EXAMPLE_WIDTH = 9.0
_NONE_FOUND = {
    "grade": "no such puzzle was found: try again, or choose another Grade or Size",
    "count": "there are too few different puzzles like these: choose fewer Puzzles, or other Kinds",
}


@contextmanager
def making_puzzles() -> Iterator[None]:
    """A search that finds none is told of by the page's labels. One that was stopped refuses nothing."""
    try:
        yield
    except KibitzError as error:
        Deadline().check()
        if error.field in _NONE_FOUND:
            raise KibitzError(error.field, _NONE_FOUND[error.field]) from None
        raise


@command
def puzzle_example(kind: str) -> Json:
    return {"svg": example_picture(catalogue.kind_named(kind), EXAMPLE_WIDTH).svg(margin=0.03)}


@command
def puzzle_to_solve(
    kind: str | None = None,
    grade: Grade | None = None,
    seed: Seed | None = None,
    puzzle_id: str | None = None,
    day: str | None = None,
    size: str | None = None,
    above: Count | None = None,
) -> Json:
    """As `puzzle`, without what would give it away. Or one of the kind whose rating is a little `above` another's."""
    with making_puzzles():
        if above is not None and kind:
            found = a_little_above(above, catalogue.kind_named(kind), grade or "easy", seed or 0)
        else:
            found = find_puzzle(kind, grade, seed, puzzle_id, day, size)
    named = {"puzzle_id": found.puzzle_id, "kind": found.kind.name, "grade": found.grade, "rating": found.rating}
    return named | {"task": found.task, "rules": found.kind.rules, "request": found.kind.request(found.content)}


@command
def puzzle_table(puzzle_id: str, attempt: Entries) -> Json:
    puzzle = open_puzzle(puzzle_id)
    with located("attempt"):
        return puzzle.kind.page_facts(puzzle.content, attempt)


@command
def puzzle_verdict(puzzle_id: str, attempt: Entries) -> Json:
    fault = open_puzzle(puzzle_id).fault_in(attempt)
    why = fault.words if fault else ()
    named = described_step(Reasoning("", why))
    verdict = {"correct": fault is None, "is_unfinished": isinstance(fault, UnfinishedError), "why": why}
    return verdict | {"pieces": named.pieces, "cells": named.cells, "points": named.points}


@command
def puzzle_hints(puzzle_id: str, attempt: Entries, hints: Count) -> Json:
    steps = open_puzzle(puzzle_id).hints(attempt, hints + 1)
    told = [to_json(described_step(step)) | {"words": step.words} for step in steps[:hints]]
    return {"steps": told, "has_more": len(steps) > hints}
