"""A worked solution: of all that a solver could note, the deductions that lead somewhere."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from kibitz.games.quartex.puzzles.deductions import Deduction, easiest
from kibitz.games.quartex.puzzles.notes import Notes
from kibitz_models.quartex.board import Placement

Progress = Callable[[Notes], set[Hashable]]


class Trial(NamedTuple):
    """Taken from the answer, where no deduction applies. Anyone can write the ID of such a puzzle."""

    placement: Placement

    def apply(self, notes: Notes) -> None:
        notes.lay(self.placement)

    def found_in(self, notes: Notes) -> "Trial | None":
        return self if self.placement.cell in notes.open_cells else None


Step = Deduction | Trial


class Made(NamedTuple):
    deduction: Step
    before: Notes
    after: Notes


def tiles_laid(notes: Notes) -> set[Hashable]:
    return {cell for cell in notes.homes if cell not in notes.open_cells}


def tiles_and_points(notes: Notes) -> set[Hashable]:
    return tiles_laid(notes).union(filter(notes.is_known, notes.symbols))


def _replayed(notes: Notes, deductions: Sequence[Step]) -> list[Made]:
    """Those that hold when they are made in turn."""
    made = []
    for earlier in deductions:
        if deduction := earlier.found_in(notes):
            deduction.apply(after := notes.copy())
            made.append(Made(deduction, notes, after))
            notes = after
    return made


def worked(told: Notes, answer: Sequence[Placement], progress: Progress) -> Iterator[Made]:
    """A deduction that makes no progress is kept back until one that does depends on it."""
    noted, placements = told.copy(), {placement.cell: placement for placement in answer}
    spare: list[Step] = []
    while noted.open_cells:
        last = easiest(noted) or Trial(placements[noted.tightest_cell()])
        last.apply(noted)
        goal = progress(noted)
        if goal <= progress(told):
            spare.append(last)
            continue
        needed = _leading_to(goal, told, spare, last, progress)
        spare = [deduction for deduction in spare if deduction not in needed]
        for made in _replayed(told, [*needed, last]):
            yield made
            told = made.after


def _leading_to(goal: set[Hashable], notes: Notes, spare: list[Step], last: Step, progress: Progress) -> list[Step]:
    def is_enough(some: list[Step]) -> bool:
        made = _replayed(notes, [*some, last])
        return bool(made) and goal <= progress(made[-1].after)

    needed, run = spare, len(spare)
    while run:  # Leaves out ever shorter runs, the latest first, until no single one can go.
        for start in reversed(range(0, len(needed), run)):
            if is_enough(fewer := needed[:start] + needed[start + run :]):
                needed = fewer
        run //= 2
    return needed
