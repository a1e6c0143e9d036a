"""Every benchmark case: each game's own, and the making of each kind of puzzle."""

from functools import partial

from kibitz.bench.engine_cases import engine_cases
from kibitz.games import kits
from kibitz.kit.benchmark import Case, Done
from kibitz.kit.puzzle import GRADES, AnyKind, Grade, Size
from kibitz.puzzles.catalogue import generate, kinds

SIZES = (Size(5, 5), Size(7, 5))


def _puzzle(kind: AnyKind, grade: Grade, size: Size | None, seed: int) -> Done:
    """With its steps, as `puzzle` answers."""
    _ = generate(kind, grade, seed, size=size).steps
    return Done()


def _puzzles(kind: AnyKind, grade: Grade, size: Size | None) -> Case:
    name, work = f"{grade}, {size}" if size else grade, partial(_puzzle, kind, grade, size)
    return Case(f"puzzles, {kind.name}", name, "positions", lambda: range(15), work, long=True)


CASES = (
    *(case for kit in kits() for case in (*kit.benchmarks(), *engine_cases(kit.engine))),
    *(
        _puzzles(kind, grade, size)
        for kind in kinds().values()
        for size in (None, *(SIZES if kind.sizes else ()))
        for grade in GRADES
    ),
)
