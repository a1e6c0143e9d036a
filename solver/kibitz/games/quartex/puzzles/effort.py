"""The work of a deduction in a fill or a pencil puzzle."""

from kibitz.games.quartex.puzzles.deductions import Home, SharedCorner, WhatIf, homes, points_to_suppose, shared_corners
from kibitz.games.quartex.puzzles.worked import Made, Trial
from kibitz.kit.puzzle import work_of

ONLY_TILE, ONLY_PLACE, SHARED_CORNER, WHAT_IF, EACH_FORCED_TILE, GUESS = 1, 2, 3, 16, 4, 40


def work_and_weight(made: Made) -> tuple[float, int]:
    """The solver looks through the cells or points that are left, for one at which such a deduction can be made."""
    notes = made.before
    unknown = sum(not notes.is_known(point) for point in notes.symbols)
    match made.deduction:
        case Home(by_place=by_place):
            cells = {home.cell for home in homes(notes)}
            return work_of(ONLY_PLACE if by_place else ONLY_TILE, len(notes.open_cells), len(cells)), 0
        case SharedCorner():
            points = {notes.points_of[shared.cell][shared.corner] for shared in shared_corners(notes)}
            return work_of(SHARED_CORNER, unknown, len(points)), 1
        case WhatIf(forced=tuple(forced)):
            return work_of(WHAT_IF + EACH_FORCED_TILE * len(forced), unknown, points_to_suppose(notes, len(forced))), 2
        case WhatIf() | Trial():
            return work_of(GUESS, unknown), 2
