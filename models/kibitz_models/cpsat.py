"""Runs CP-SAT so that it repeats itself, can be interrupted, and never overstates what it knows."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Protocol

from ortools.sat.python import cp_model

from kibitz_models.deadline import Deadline

POLL_SECONDS = 0.02


class Solution(Protocol):
    def value(self, expression: cp_model.LinearExprT) -> int: ...


@dataclass(frozen=True)
class Outcome:
    """`proven` with `found` is an optimum; `proven` without it means that there is no solution."""

    solver: cp_model.CpSolver
    found: bool
    proven: bool

    @property
    def bound(self) -> int:
        """No solution beats this. It means something only once one is found."""
        return math.floor(self.solver.best_objective_bound + 1e-6)


def add_rules(model: cp_model.CpModel, *rules: Callable[[], None]) -> None:
    """Each rule's constraints are named after it, so that an exported file reads as the model does."""
    constraints = model.proto.constraints
    for rule in rules:
        first = len(constraints)
        rule()
        for index in range(first, len(constraints)):
            constraints[index].name = rule.__name__.lstrip("_")


def solve(
    model: cp_model.CpModel,
    deadline: Deadline,
    callback: cp_model.CpSolverSolutionCallback | None = None,
    **parameters: float,
) -> Outcome:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # Several workers race, and ties would fall differently each run.
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = deadline.remaining
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    # Python sees Ctrl-C only while this thread is outside native code.
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model, callback)
        try:
            while not running.done() and not deadline.stopped:
                wait([running], POLL_SECONDS)
        finally:
            while not running.done():
                solver.stop_search()
                wait([running], POLL_SECONDS)
    status = running.result()
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"invalid model: {model.validate()}")
    return Outcome(
        solver,
        found=status in (cp_model.OPTIMAL, cp_model.FEASIBLE),
        proven=status in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
    )
