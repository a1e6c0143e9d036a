"""Books and sheets: a mix of puzzles, made on all cores, and printed."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.api.puzzles import open_puzzle
from kibitz.batch.pool import Cluster, results_of
from kibitz.puzzles.mix import Mix
from kibitz_models.errors import KibitzError
from kibitz_models.progress import report_progress
from kibitz_models.saving import FileUse, check_files, write_atomically

if TYPE_CHECKING:
    from kibitz.puzzles.book import Design

MOST_IN_A_BOOK = 1000


def _id_and_likeness(mix: Mix, draw: int) -> tuple[str, str]:
    puzzle = mix.draw(draw)
    return puzzle.puzzle_id, puzzle.likeness


def make_mix(mix: Mix, cluster: Cluster) -> Iterator[str]:
    """The IDs, in the book's order. No two puzzles are alike."""
    seen: set[str] = set()
    with closing(results_of(partial(_id_and_likeness, mix), range(mix.count), cluster)) as made:
        for place, (puzzle_id, likeness) in enumerate(made):
            if likeness in seen:
                other = mix.unlike(seen, place)
                puzzle_id, likeness = other.puzzle_id, other.likeness
            seen.add(likeness)
            report_progress(len(seen), mix.count, "puzzles")
            yield puzzle_id


def design_for(count: int, title: str | None, paper: str, sheet: bool) -> "Design":
    """Refuses what cannot be printed, before any puzzle is made."""
    from kibitz.puzzles.book import read_design

    if not 0 < count <= MOST_IN_A_BOOK:
        raise KibitzError("count", f"a book holds 1 to {MOST_IN_A_BOOK:,} puzzles")
    return read_design(title, paper, sheet)


def printed(puzzle_ids: list[str], title: str | None, paper: str, sheet: bool) -> bytes:
    from kibitz.puzzles.book import book_pdf

    design = design_for(len(puzzle_ids), title, paper, sheet)
    return book_pdf(list(map(open_puzzle, puzzle_ids)), design)


def write_book(
    puzzle_ids: list[str],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    title: str | None = None,
    sheet: bool = False,
) -> None:
    """A PDF of these puzzles on `a4`, `letter` or `a5` paper. A `sheet` has no cover, examples or worked steps."""
    check_files([FileUse(Path(path), "write")])
    write_atomically(Path(path), printed(puzzle_ids, title, paper, sheet))
