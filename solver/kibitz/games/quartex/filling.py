"""`fill`: annealing finds, and CP-SAT proves. They take turns by work done, so a seed repeats. Counting follows."""

from contextlib import suppress
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from kibitz.games.quartex.annealing import Annealer, repeats_of
from kibitz.games.quartex.backtracking import Backtracker
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.fill.problem import MAX_CHOICES, Fillings, FillProblem, read_problem
from kibitz_models.quartex.fill.transfer import transfer_count

if TYPE_CHECKING:
    from kibitz_models.quartex.fill.model import CoverModel

FIRST_SLICES = 4
WORK_A_SLICE = 0.002  # CP-SAT's deterministic seconds for each slice of annealing.
CHOICES_A_SLICE = 40  # A large model is dear to build, so annealing gets a longer start.
SECONDS_TO_CHECK = 4e-5  # For each cell of a filling, which is checked by the rules and written.
SECONDS_TO_MODEL = 5e-5  # For each choice. CP-SAT heeds no clock while it takes a model in.
LISTABLE = 10_000  # CP-SAT lists only some thousands of boards a second.
LARGEST_COUNT = 10**4000  # Python refuses to write or read a number of over 4,300 digits.


@cache
def warm_up(counting: bool) -> None:
    problem = read_problem("2x2", ["YRBP"], [], "flip", False)
    Annealer(problem, 0, Deadline()).run(1, Deadline())
    if counting:
        Backtracker(problem, Deadline()).run(Deadline())


def _can_model(problem: FillProblem, deadline: Deadline) -> bool:
    return problem.choices <= min(MAX_CHOICES, deadline.remaining / SECONDS_TO_MODEL)


def _model_of(problem: FillProblem, deadline: Deadline) -> "CoverModel":
    from kibitz_models.quartex.fill.model import CoverModel  # CP-SAT is slow to import, and often not needed.

    return CoverModel(problem, deadline)


def _find(problem: FillProblem, seed: int, deadline: Deadline) -> Fillings:
    annealers = [Annealer(problem, seed, deadline, repeat) for repeat in (*repeats_of(problem), None)]
    model = None
    for slices in (FIRST_SLICES * 2**turn for turn in count()):
        for annealer, share in zip(annealers, (1, 4), strict=False):
            if board := annealer.run(slices // share, deadline):
                return Fillings(board, 1, complete=False)
        if deadline.expired:
            break
        if problem.choices <= slices * CHOICES_A_SLICE and _can_model(problem, deadline):
            model = model or _model_of(problem, deadline)
            found = model.search(deadline, 1, random_seed=seed % 2**31, max_deterministic_time=slices * WORK_A_SLICE)
            if found.count or found.complete:
                return found
    raise OutOfTimeError


def _count(problem: FillProblem, deadline: Deadline) -> tuple[int, bool]:
    """The fillings found, and whether they are all."""
    if (total := transfer_count(problem, deadline)) is not None:
        return min(total, LARGEST_COUNT), total <= LARGEST_COUNT
    search = Backtracker(problem, deadline)
    search.run(deadline.share(1 / 4))
    if not search.finished and search.found < LISTABLE and _can_model(problem, deadline):
        # Few fillings among many dead ends are where CP-SAT, which learns from each, does better.
        with suppress(OutOfTimeError):
            listed = _model_of(problem, deadline).search(deadline.share(2 / 3), LISTABLE)
            if listed.complete:
                return listed.count, True
    search.run(deadline)
    return search.found, search.finished


def fill(problem: FillProblem, seed: int, deadline: Deadline, *, counting: bool) -> Fillings:
    if len(problem.tiles) < len(problem.open_cells):
        return Fillings(None, 0, complete=True)
    if not problem.open_cells:
        return Fillings([], 1, complete=True)
    found = Fillings(None, 0, complete=False)
    deadline = deadline.sooner(SECONDS_TO_CHECK * len(problem.open_cells))
    with suppress(OutOfTimeError):
        problem.build_graph(deadline)
        found = _find(problem, seed, deadline)
        if counting and found.count:
            total, complete = _count(problem, deadline)
            found = Fillings(found.first, max(total, 1), complete)
    if found.first is not None:
        problem.check_filling(found.first)
    return found
