"""Every benchmark case: each game's own, and the making of each kind of puzzle."""

from functools import partial

from kibitz.games import kits
from kibitz.kit.benchmark import Case, Done
from kibitz.kit.puzzle import GRADES, AnyKind, Grade
from kibitz.puzzles.catalogue import generate, kinds


def _puzzle(kind: AnyKind, grade: Grade, seed: int) -> Done:
    generate(kind, grade, seed)
    return Done()


CASES = (
    *(case for kit in kits() for case in kit.benchmarks()),
    *(
        Case(f"puzzles, {name}", grade, "positions", lambda: range(15), partial(_puzzle, kind, grade), long=True)
        for name, kind in kinds().items()
        for grade in GRADES
    ),
)
