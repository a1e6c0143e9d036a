"""The best run of placements from one hand, proven by a kernel."""

from typing import NamedTuple

from kibitz.kernels.entries import load
from kibitz.kernels.quartex.layout import CELL_MASK, CELL_SHIFT, FACE_MASK, unpack_face
from kibitz.kernels.quartex.packing import pack, pack_cell
from kibitz.kernels.quartex.runs import FINISHED, Run, search_runs
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement, beside, chips_first
from kibitz_models.quartex.rules import QuartexPosition

STEPS_A_SLICE = 100_000


class BestRun(NamedTuple):
    """With `is_only`, no other set of placements scores as much."""

    score: int
    moves: list[Placement]
    is_only: bool


def _unpacked(position: QuartexPosition, packed: list[int]) -> list[Placement]:
    """Each lies beside the board or an earlier one."""
    near, moves = list(position.board.frontier), []
    for move in packed:
        cell = next(cell for cell in near if pack_cell(cell) == (move >> CELL_SHIFT) & CELL_MASK)
        moves.append(Placement(unpack_face(move & FACE_MASK), cell))
        near += beside(cell)
    return moves


def warm_up() -> None:
    load(search_runs)


def best_run_so_far(position: QuartexPosition, tiles: int | None, deadline: Deadline) -> tuple[BestRun, bool]:
    """Of up to so many tiles, or of the whole hand; and whether it is proven."""
    run, table = Run(limit=rules.longest_run(position, tiles)), pack(position)
    search_runs(table, run, 0)
    while run.depth != FINISHED and not deadline.expired:
        search_runs(table, run, STEPS_A_SLICE)
    moves = chips_first(position.board, sorted(_unpacked(position, run.best_moves[: run.best_size].tolist())))
    if (score := rules.score_after_run(position, moves)) != run.best:
        raise RuntimeError(f"the rules score this plan {score}, and the kernel does not")
    return BestRun(score, moves, run.ways == 1), run.depth == FINISHED


def best_run(position: QuartexPosition, tiles: int | None, deadline: Deadline) -> BestRun:
    best, is_proven = best_run_so_far(position, tiles, deadline)
    if not is_proven:
        raise OutOfTimeError
    return best
