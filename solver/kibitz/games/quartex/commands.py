"""The commands for Quartex alone: `plan`, `perft` and `fill`."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from kibitz.command import Route, Seconds, Seed, command
from kibitz.games.position import PositionInput, reading
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.fill.problem import MAX_TILES, FillProblem, Turn, read_problem
from kibitz_models.quartex.rules import run_ceiling
from kibitz_models.schema import Count, ListOrText, any_case


@dataclass(frozen=True)
class Plan:
    """`feasible` means that time ran out: then no plan scores over `bound`."""

    status: Literal["optimal", "feasible"]
    score: int
    moves: list[str]
    bound: int
    seconds: float


@dataclass(frozen=True)
class Perft:
    leaves: int


@dataclass(frozen=True)
class Fill:
    """`placements` leaves out the fixed tiles. Unless `count_exact`, `count` is how many were found in the time.

    `optimal` is for a `FillModel` that was given an objective: whether the filling is proven best.
    """

    status: Literal["solved", "impossible", "unknown"]
    placements: list[str]
    seconds: float
    count: int | None = None
    count_exact: bool | None = None
    optimal: bool | None = None


def find_plan(position: PositionInput, tiles: int | None, seconds: float) -> tuple[Plan, list[Placement]]:
    """The answer, and its moves as values."""
    from kibitz.games.quartex import planning

    with best_so_far_on_interrupt(), reading(position, only="quartex") as state:
        planning.warm_up()
        deadline = Deadline(seconds)
        best, is_proven = planning.best_run_so_far(state, tiles, deadline)
    moves, spent = list(map(str, best.moves)), round(deadline.elapsed, 4)
    if is_proven:
        return Plan("optimal", best.score, moves, best.score, spent), best.moves
    return Plan("feasible", best.score, moves, run_ceiling(state), spent), best.moves


@command
def plan(
    position: PositionInput,
    *,
    tiles: Count | None = None,
    seconds: Seconds = 30.0,
) -> Plan:
    """The mover's best run of placements, with no draws and nobody else moving."""
    answer, _ = find_plan(position, tiles, seconds)
    return answer


@command
def perft(position: PositionInput, depth: Annotated[int, Field(ge=0, le=1000)]) -> Perft:
    """The number of move sequences of this length. The bag must be empty."""
    from kibitz.games.quartex import counting

    with reading(position, only="quartex") as state:
        leaves = counting.perft(state, depth, Deadline())
    if leaves is None:
        raise KibitzError("depth", "the count was stopped before it finished: try a smaller depth")
    return Perft(leaves)


class Filled(NamedTuple):
    answer: Fill
    problem: FillProblem
    placements: list[Placement]


def find_filling(
    shape: list[str] | str,
    tiles: list[str] | str | None,
    fixed: list[str] | None,
    points: list[str] | None,
    turn: Turn,
    torus: bool,
    count: bool,
    seconds: float,
    seed: int,
) -> Filled:
    problem = read_problem(shape, tiles, fixed or [], turn, torus, points or [])
    with best_so_far_on_interrupt():
        from kibitz.games.quartex import filling

        filling.warm_up(count)
        deadline = Deadline(seconds)
        found = filling.fill(problem, seed, deadline, counting=count)
    answer = Fill(
        status="solved" if found.count else "impossible" if found.complete else "unknown",
        placements=list(map(str, found.first or [])),
        seconds=round(deadline.elapsed, 4),
        count=found.count if count else None,
        count_exact=found.complete if count else None,
    )
    return Filled(answer, problem, found.first or [])


@command
def fill(
    shape: ListOrText,
    *,
    tiles: ListOrText | None = None,
    fixed: Annotated[list[str], Field(max_length=MAX_TILES)] | None = None,
    points: Annotated[list[str], Field(max_length=MAX_TILES)] | None = None,
    turn: Annotated[Turn, any_case] = "flip",
    torus: bool = False,
    count: bool = False,
    seconds: Seconds = 30.0,
    seed: Seed = 0,
) -> Fill:
    """Cover a shape with corner-matching tiles, or prove that it cannot be done.

    `tiles` are those still to lay, besides the `fixed` ones. By default they are the 55, less the fixed ones.
    """
    return find_filling(shape, tiles, fixed, points, turn, torus, count, seconds, seed).answer


ROUTES = [Route("plan", plan), Route("perft", perft), Route("fill", fill)]
