"""The best run of placements as a player meets it, in a puzzle or on the page: proven by a kernel."""

from typing import NamedTuple

from kibitz.kernels.quartex.layout import CELL_MASK, CELL_SHIFT, FACE_MASK, unpack_face
from kibitz.kernels.quartex.packing import pack, pack_cell
from kibitz.kernels.quartex.runs import FINISHED, Run, search_runs
from kibitz_models.deadline import Deadline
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


def best_run(position: QuartexPosition, tiles: int | None, deadline: Deadline) -> BestRun:
    """Of up to so many tiles, or of the whole hand."""
    run, table = Run(limit=rules.longest_run(position, tiles)), pack(position)
    while run.depth != FINISHED:
        deadline.check()
        search_runs(table, run, STEPS_A_SLICE)
    moves = chips_first(position.board, sorted(_unpacked(position, run.best_moves[: run.best_size].tolist())))
    if (score := rules.score_after_run(position, moves)) != run.best:
        raise RuntimeError(f"the rules score this plan {score}, and the kernel does not")
    return BestRun(score, moves, run.ways == 1)
