"""`fill`: annealing and dives find, and the exact search proves. They take turns by work done, so a seed repeats.

CP-SAT, which learns from each dead end, joins them on what is still undecided after some seconds. Counting follows.
"""

import random
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from kibitz.games.quartex.annealing import Annealer, repeats_of
from kibitz.games.quartex.backtracking import Backtracker
from kibitz.games.quartex.proving import MOST_CELLS, Prover
from kibitz.kernels.entries import load
from kibitz.kernels.quartex.anneal import anneal
from kibitz.kernels.quartex.exact_fill import find_fillings, start_search
from kibitz.kernels.quartex.fillings import count_fillings
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.fill.problem import MAX_CHOICES, Fillings, FillProblem
from kibitz_models.quartex.fill.transfer import transfer_count

if TYPE_CHECKING:
    from kibitz_models.quartex.fill.model import CoverModel

WORK_A_SLICE = 0.001  # CP-SAT's deterministic seconds for each slice of annealing.
SLICES_BEFORE_CP_SAT = 512
DIVING_SHARE = 2
SHARE_BESIDE_A_PROOF = 16  # The others get one slice for so many of an exact search that is on course.
CHOICES_A_SLICE = 40  # A large model is dear to build, so the others get a longer start.
SECONDS_TO_CHECK = 4e-5  # For each cell of a filling, which is checked by the rules and written.
SECONDS_TO_MODEL = 5e-5  # For each choice. CP-SAT heeds no clock while it takes a model in.
FEW_FILLINGS = 100_000
LARGEST_COUNT = 10**4000  # Python refuses to write or read a number of over 4,300 digits.


def warm_up(counting: bool) -> None:
    load(anneal, start_search, find_fillings, *[count_fillings] * counting)


def _prover(problem: FillProblem) -> Prover | None:
    return Prover(problem) if len(problem.open_cells) <= MOST_CELLS else None


def _can_model(problem: FillProblem, deadline: Deadline) -> bool:
    return problem.choices <= min(MAX_CHOICES, deadline.remaining / SECONDS_TO_MODEL)


def _model_of(problem: FillProblem, deadline: Deadline) -> "CoverModel":
    from kibitz_models.quartex.fill.model import CoverModel  # CP-SAT is slow to import, and often not needed.

    return CoverModel(problem, deadline)


def _find(problem: FillProblem, seed: int, deadline: Deadline) -> Fillings:
    annealers = [Annealer(problem, seed, deadline, repeat) for repeat in (*repeats_of(problem), None)]
    prover, chooser = _prover(problem), random.Random(seed)
    diver = model = None
    for turn in count():
        if prover:
            found = prover.search(deadline, 1, 2**turn)
            if found.count or found.complete:
                return found
        slices = 2**turn // (SHARE_BESIDE_A_PROOF if prover and prover.is_on_course else 1)
        for annealer, share in zip(annealers, (1, 4), strict=False):
            if board := annealer.run(slices // share, deadline):
                return Fillings(board, 1, complete=False)
        if deadline.expired:
            break
        if prover and (board := (diver := diver or Prover(problem)).dive(deadline, DIVING_SHARE * slices, chooser)):
            return Fillings(board, 1, complete=False)
        is_late = problem.choices <= slices * CHOICES_A_SLICE and (slices >= SLICES_BEFORE_CP_SAT or not prover)
        if is_late and _can_model(problem, deadline):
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
    search.run(deadline.share(1 / 100))
    found = 0
    # Backtracking is far the quicker where fillings are many, and the exact search where dead ends are.
    if not search.finished and search.found < FEW_FILLINGS and (prover := _prover(problem)):
        listed = prover.search(deadline.share(2 / 3))
        if listed.complete:
            return listed.count, True
        found = listed.count
    search.run(deadline)
    return max(search.found, found), search.finished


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
