"""The files that `kibitz puzzle` prints."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kibitz.api.books import check_book, printed
from kibitz.api.panels import Pair, check_pairs, check_reprint, panel_pairs, save_panels
from kibitz.api.puzzles import open_puzzle
from kibitz.kit.puzzle import AnyKind
from kibitz.puzzles.design import Design
from kibitz.puzzles.panel import panel
from kibitz.show.terminal import progress_bar
from kibitz_models.saving import FileUse, write_atomically


@dataclass(frozen=True)
class Printing:
    design: Design
    pdf: Path | None
    panel: Path | None
    svg: Path | None
    bank: Path | None
    is_numbered: bool
    is_svg_solved: bool

    def _pairs(self, count: int) -> list[Pair]:
        return panel_pairs(self.panel, count if self.is_numbered else None) if self.panel else []

    def check(self, count: int, contents: Iterable[tuple[AnyKind, Any]], *, are_new: bool = False) -> None:
        """Refuses a layout that cannot fit, and panels that would replace other files."""
        if self.pdf:
            check_book(count, contents, self.design)
        bank = [FileUse(self.bank.parent, "folder"), FileUse(self.bank, "keep", "--bank")] if self.bank else []
        check_pairs(self._pairs(count), bank + ([FileUse(self.pdf, "write", "--pdf")] if self.pdf else []))
        if are_new:
            check_reprint(self._pairs(count), [])

    def check_made(self, ids: list[str]) -> None:
        self.check(len(ids), ((puzzle.kind, puzzle.content) for puzzle in map(open_puzzle, ids)))

    def write(self, ids: list[str]) -> str:
        """Says what was written."""
        if not (self.pdf or self.panel or self.svg):
            return ""
        puzzles, written = list(map(open_puzzle, ids)), []
        if self.svg:
            write_atomically(self.svg, panel(puzzles[0], self.design, "svg", solved=self.is_svg_solved))
        if pairs := self._pairs(len(ids)):
            with progress_bar():
                save_panels(puzzles, pairs, self.design)
            first, last = pairs[0], pairs[-1]
            written = [
                f"{first.puzzle} to {last.puzzle}, each with its answer"
                if pairs[1:]
                else f"{first.puzzle} and {first.answer}"
            ]
        if self.pdf:
            write_atomically(self.pdf, printed(puzzles, self.design))
            written.append(str(self.pdf))
        return " and ".join(written)
