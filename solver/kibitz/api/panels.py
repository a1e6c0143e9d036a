"""Panels and their answers as files: one pair, or a numbered column."""

import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from kibitz.api.books import check_count
from kibitz.api.puzzles import open_puzzle
from kibitz.puzzles.catalogue import Proven
from kibitz.puzzles.design import Design, read_design
from kibitz.puzzles.panel import FORMATS, panel
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError
from kibitz_models.places import File
from kibitz_models.progress import report_progress
from kibitz_models.saving import FileUse, check_files, check_not_there, write_atomically


class Pair(NamedTuple):
    number: int | None
    puzzle: Path
    answer: Path

    @property
    def paths(self) -> tuple[Path, Path]:
        return self.puzzle, self.answer


def _format_of(path: Path) -> str:
    if (ending := path.suffix.casefold()[1:]) not in FORMATS:
        raise KibitzError(File(path), "is no name for a panel: give one that ends in .svg, .pdf or .png")
    return ending


def panel_pairs(path: Path, count: int | None) -> list[Pair]:
    """With a count, they are numbered."""

    def pair(number: int | None, stem: str) -> Pair:
        return Pair(number, path.with_stem(stem), path.with_stem(f"{stem}-answer"))

    _format_of(path)
    if count is None:
        return [pair(None, path.stem)]
    check_count(count)
    return [pair(number, f"{path.stem}-{number:0{max(len(str(count)), 2)}}") for number in range(1, count + 1)]


def check_pairs(pairs: Sequence[Pair], others: Sequence[FileUse] = ()) -> None:
    check_files([*others, *(FileUse(path, "write", "--panel") for pair in pairs for path in pair.paths)])
    for number, puzzle, answer in pairs:
        if not number and not puzzle.exists():
            check_not_there([answer], f"is no answer to {puzzle}")


def check_reprint(pairs: Sequence[Pair], puzzle_ids: Sequence[str]) -> None:
    """A numbered file may be of a column that is in print, so only the same puzzle replaces it. Each holds its ID."""
    for pair, puzzle_id in zip_longest(pairs, puzzle_ids):
        for path in pair.paths if pair.number else ():
            if not (puzzle_id and path.is_file() and puzzle_id.encode() in path.read_bytes()):
                check_not_there([path], "holds something other than the new puzzle")


def panel_files(puzzles: Sequence[Proven], pairs: Sequence[Pair], design: Design) -> Iterator[tuple[Path, bytes]]:
    for puzzle, pair in Deadline().watching(zip(puzzles, pairs, strict=True)):
        form = _format_of(pair.puzzle)
        both = [panel(puzzle, design, form, solved=solved, number=pair.number) for solved in (False, True)]
        yield from zip(pair.paths, both, strict=True)
        if pair.number:
            report_progress(pair.number, len(pairs), "panels")


def save_panels(puzzles: Sequence[Proven], pairs: Sequence[Pair], design: Design) -> None:
    check_reprint(pairs, [puzzle.puzzle_id for puzzle in puzzles])
    for path, content in panel_files(puzzles, pairs, design):
        write_atomically(path, content)


def write_panels(
    puzzle_ids: list[str],
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    author: str | None = None,
    link: str | None = None,
) -> list[Path]:
    """For `week.png`: `week-01.png`, `week-01-answer.png` and so on. It may also end in `.svg` or `.pdf`."""
    design = read_design({"title": title, "author": author, "link": link})
    pairs = panel_pairs(Path(path), len(puzzle_ids))
    check_pairs(pairs)
    save_panels(list(map(open_puzzle, puzzle_ids)), pairs, design)
    return [target for pair in pairs for target in pair.paths]
