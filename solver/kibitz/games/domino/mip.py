"""Domino grouping as a mixed-integer program for SCIP, to set beside CP-SAT and the kernel."""

from collections.abc import Sequence

from ortools.linear_solver import pywraplp

from kibitz_models.domino.scoring import ScoreTable, by_suit, price
from kibitz_models.domino.tiles import Domino


def mip_score(hand: Sequence[Domino], table: ScoreTable) -> int:
    """For tables under which a suit is never worth splitting, such as the standard one."""
    solver, suits = pywraplp.Solver.CreateSolver("SCIP"), by_suit(hand)
    joins = {(tile, suit): solver.BoolVar("") for tile in hand for suit in tile.suits}
    singles = [solver.BoolVar("") for _ in range(len(hand) + 1)]
    points = [-table.cost(count) * chosen for count, chosen in enumerate(singles)]
    for tile in hand:
        solver.Add(sum(joins[tile, suit] for suit in tile.suits) <= 1)
    for suit, tiles in suits.items():
        sizes = {size: solver.BoolVar("") for size in range(2, len(tiles) + 1)}
        solver.Add(solver.Sum(sizes.values()) <= 1)
        solver.Add(sum(joins[tile, suit] for tile in tiles) == sum(size * chosen for size, chosen in sizes.items()))
        points += [table.points(size) * chosen for size, chosen in sizes.items()]
    solver.Add(sum(singles) == 1)
    solver.Add(sum(count * chosen for count, chosen in enumerate(singles)) + sum(joins.values()) == len(hand))
    solver.Maximize(sum(points))
    if solver.Solve() != solver.OPTIMAL:
        raise RuntimeError("SCIP found no optimum")
    parts = ([tile for tile in tiles if joins[tile, suit].solution_value() > 0.5] for suit, tiles in suits.items())
    return price(hand, parts, table).score
