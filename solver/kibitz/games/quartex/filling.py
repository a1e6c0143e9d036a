"""`fill`: annealing finds, and CP-SAT proves and counts. They take turns by work done, so a seed repeats."""

from contextlib import suppress
from functools import cache
from itertools import count

from kibitz.games.quartex.annealing import Annealer, repeats_of
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.fill.model import MAX_CHOICES, Fillings, FillModel
from kibitz_models.quartex.fill.problem import FillProblem, read_problem

FIRST_SLICES = 4
WORK_A_SLICE = 0.002  # CP-SAT's deterministic seconds for each slice of annealing.
CHOICES_A_SLICE = 40  # A large model is dear to build, so annealing gets a longer start.


@cache
def warm_up() -> None:
    Annealer(read_problem("2x2", ["YRBP"], [], "flip", False), 0).run(1, Deadline())


def _is_modest(problem: FillProblem) -> bool:
    return len(problem.open_cells) * len(problem.faces) <= MAX_CHOICES


def _find(problem: FillProblem, seed: int, deadline: Deadline) -> Fillings:
    annealers = [Annealer(problem, seed, repeat) for repeat in (*repeats_of(problem), None)]
    model = None
    for slices in (FIRST_SLICES * 2**turn for turn in count()):
        for annealer, share in zip(annealers, (1, 4), strict=False):
            if board := annealer.run(slices // share, deadline):
                return Fillings(board, 1, complete=False)
        if deadline.expired:
            break
        if _is_modest(problem) and slices * CHOICES_A_SLICE >= len(problem.open_cells) * len(problem.faces):
            model = model or FillModel(problem, deadline)
            found = model.search(deadline, 1, random_seed=seed % 2**31, max_deterministic_time=slices * WORK_A_SLICE)
            if found.count or found.complete:
                return found
    raise OutOfTimeError


def fill(problem: FillProblem, seed: int, deadline: Deadline, *, counting: bool) -> Fillings:
    if len(problem.tiles) < len(problem.open_cells):
        return Fillings(None, 0, complete=True)
    if not problem.open_cells:
        return Fillings([], 1, complete=True)
    found = Fillings(None, 0, complete=False)
    with suppress(OutOfTimeError):
        found = _find(problem, seed, deadline)
        if counting and found.count and _is_modest(problem):
            every = FillModel(problem, deadline).search(deadline, None)
            found = Fillings(found.first, max(every.count, 1), every.complete)
    if found.first is not None:
        problem.check_filling(found.first)
    return found
