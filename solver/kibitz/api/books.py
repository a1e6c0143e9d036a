"""Books and sheets: a mix of puzzles, made on all cores, and printed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.api.puzzles import open_puzzle
from kibitz.batch.pool import Cluster, results_of
from kibitz.command import Seed, command
from kibitz.kit.puzzle import AnyKind
from kibitz.puzzles.catalogue import Proven
from kibitz.puzzles.design import Design, read_design
from kibitz.puzzles.mix import Mix, read_mix
from kibitz_models.errors import KibitzError
from kibitz_models.progress import report_progress
from kibitz_models.saving import FileUse, check_files, write_atomically
from kibitz_models.schema import ListOrText

MOST_PRINTED = 1000


def _summary(puzzle: Proven) -> tuple[str, str, int]:
    return puzzle.puzzle_id, puzzle.likeness, puzzle.rating


def _drawn(mix: Mix, draw: int) -> tuple[str, str, int]:
    return _summary(mix.draw(draw))


def _unlike(mix: Mix, cluster: Cluster) -> Iterator[tuple[str, int]]:
    seen: set[str] = set()
    with closing(results_of(partial(_drawn, mix), range(mix.count), cluster, imports_script=False)) as made:
        for place, summary in enumerate(made):
            puzzle_id, likeness, rating = _summary(mix.unlike(seen, place)) if summary[1] in seen else summary
            seen.add(likeness)
            report_progress(len(seen), mix.count, "puzzles")
            yield puzzle_id, rating


def make_mix(mix: Mix, cluster: Cluster) -> Iterator[str]:
    """The IDs, in the book's order. No two puzzles are alike."""
    made = _unlike(mix, cluster)
    for puzzle_id, _ in sorted(made, key=lambda rated: rated[1]) if mix.is_rising else made:
        yield puzzle_id


@command
def make_puzzles(
    kinds: ListOrText,
    grade: str = "medium",
    *,
    count: Annotated[int, Field(ge=1, le=10**6)],
    size: str | None = None,
    seed: Seed = 0,
    workers: Annotated[int, Field(ge=1)] | None = None,
) -> list[str]:
    """The IDs of so many puzzles, no two alike. With the grade `rising`, they climb by rating."""
    names = kinds.replace(",", " ").split() if isinstance(kinds, str) else kinds
    if not names:
        raise KibitzError("kinds", "name at least one kind of puzzle")
    return list(make_mix(read_mix(names, grade, count, size, seed), Cluster(workers)))


def check_count(count: int) -> None:
    if not 0 < count <= MOST_PRINTED:
        raise KibitzError("count", f"1 to {MOST_PRINTED:,} puzzles can be printed at once")


def check_book(count: int, contents: Iterable[tuple[AnyKind, Any]], design: Design) -> None:
    """`contents` are the puzzles' own, or the largest that they could have, so that none need be made first."""
    from kibitz.puzzles.book import check_layout

    check_count(count)
    check_layout(contents, design)


def printed(puzzles: Sequence[Proven], design: Design) -> bytes:
    from kibitz.puzzles.book import book_pdf

    return book_pdf(puzzles, design)


def write_book(
    puzzle_ids: list[str],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    title: str | None = None,
    author: str | None = None,
    link: str | None = None,
    sheet: bool = False,
    per_page: int | None = None,
    cutouts: bool = True,
    steps: bool = True,
) -> None:
    """A PDF of these puzzles on `a4`, `letter`, `a5` or `6x9` paper. A `sheet` has no cover, examples or steps."""
    check_files([FileUse(Path(path), "write")])
    layout = {"paper": paper, "sheet": sheet, "per_page": per_page, "cutouts": cutouts, "steps": steps}
    design = read_design({"title": title, "author": author, "link": link, **layout})
    check_count(len(puzzle_ids))
    puzzles = list(map(open_puzzle, puzzle_ids))
    check_book(len(puzzles), ((puzzle.kind, puzzle.content) for puzzle in puzzles), design)
    write_atomically(Path(path), printed(puzzles, design))
