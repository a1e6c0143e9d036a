"""General solvers on Kibitz's models. Each function builds the model of a request, and returns what solves it."""

import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ortools.linear_solver.python import model_builder
from ortools.sat.python import cp_model

from kibitz.api.exports import model_of
from kibitz.bench.timing import Solve, timed
from kibitz.kit.benchmark import Goal
from kibitz_models import cpsat
from kibitz_models.deadline import Deadline
from kibitz_models.schema import Json

# By default each stops within 0.01% of the optimum, which proves nothing.
MIP_SETTINGS = {"scip": "limits/gap = 0", "highs": "mip_rel_gap=0\nthreads=1\noutput_flag=false"}
_FOUND, _FINISHED = "----------", ("==========", "=====UNSATISFIABLE=====")


class _Values(NamedTuple):
    """Another solver's solution, by the index of each variable."""

    values: Sequence[float]

    def value(self, expression: cp_model.LinearExprT) -> int:
        flat = cp_model.FlatIntExpr(expression)  # type: ignore[arg-type]
        return flat.offset + sum(by * round(self.values[v.index]) for v, by in zip(flat.vars, flat.coeffs, strict=True))


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def _answer(goal: Goal, working: Json | None, is_proven: bool) -> Json:
    if working is None:
        return {"status": "impossible" if is_proven else "unknown"}
    return {"status": "solved" if goal == "any" else "optimal" if is_proven else "feasible"} | working


def by_cpsat(request: Json, goal: Goal) -> Solve:
    model, counter = model_of(request), _Counter() if goal == "count" else None
    settings = model.settings() | {"enumerate_all_solutions": goal == "count"}

    def solve() -> tuple[Json, float]:
        outcome, seconds = timed(lambda: cpsat.solve(model.model, Deadline(request["seconds"]), counter, **settings))
        if counter:
            return {"count": counter.count, "count_exact": outcome.proven}, seconds
        return _answer(goal, model.working(outcome.solver) if outcome.found else None, outcome.proven), seconds

    return solve


def by_mip(name: str, request: Json, goal: Goal) -> Solve:
    model, program, solver = model_of(request), model_builder.Model(), model_builder.Solver(name)
    program.import_from_mps_string(model.export("mps"))
    solver.set_solver_specific_parameters(MIP_SETTINGS[name])
    solver.set_time_limit_in_seconds(request["seconds"])

    def solve() -> tuple[Json, float]:
        status, seconds = timed(lambda: solver.solve(program).name)
        working = None
        if status in ("OPTIMAL", "FEASIBLE"):
            working = model.working(_Values(list(map(solver.value, program.get_variables()))))
        return _answer(goal, working, status in ("OPTIMAL", "INFEASIBLE")), seconds

    return solve


def by_cadical(request: Json, goal: Goal) -> Solve:
    """It heeds no clock, so it is ended from outside."""
    from pysat.formula import CNF
    from pysat.solvers import Cadical195

    model = model_of(request)
    solver = Cadical195(bootstrap_with=CNF(from_string=model.export("cnf")))
    deciding = [variable.index for variable in model.deciding]

    def count() -> Json:
        found = 0
        while solver.solve():
            found, literals = found + 1, solver.get_model()
            solver.add_clause([-literals[index] for index in deciding if literals[index] > 0])
        return {"count": found}

    def solve() -> tuple[Json, float]:
        found, seconds = timed(solver.solve)
        working = model.working(_Values([literal > 0 for literal in solver.get_model()])) if found else None
        return _answer(goal, working, is_proven=True), seconds

    return (lambda: timed(count)) if goal == "count" else solve


def _minizinc(folder: Path, *arguments: str, given: str = "") -> str:
    done = subprocess.run(["minizinc", *arguments], cwd=folder, input=given, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr.rpartition("Error")[2] or done.stdout)
    return done.stdout


def by_minizinc(name: str, request: Json, goal: Goal) -> Solve:
    """Flattening counts as building. The time is the solver's own figure, which leaves out its start."""
    folder = Path(tempfile.mkdtemp())  # The keeper removes it.
    (folder / "model.mzn").write_text(model_of(request).export("mzn"))
    _minizinc(folder, "--solver", name, "--compile", "model.mzn")
    flat, milliseconds = folder / "model.fzn", max(round(1000 * request["seconds"]), 1)
    options = ["--solver", name, flat.name, "--statistics", "--solver-time-limit", str(milliseconds)]
    if goal == "count":
        options += ["--all-solutions", "--non-unique"]
        if name.casefold().endswith("gecode"):  # It tells solutions apart without printing them, which is far quicker.
            flat.write_text(re.sub(r":: *output_array\(.*?\)", "", flat.read_text()))

    def solve() -> tuple[Json, float]:
        said, seconds = timed(lambda: _minizinc(folder, *options))
        seconds = float([seconds, *re.findall(r"^%%%mzn-stat: solveTime=(.+)", said, re.MULTILINE)][-1])
        lines = Counter(said.splitlines())
        is_proven = any(end in lines for end in _FINISHED)
        if goal == "count":
            return {"count": lines[_FOUND], "count_exact": is_proven}, seconds
        found = re.findall(r"^\{.*", _minizinc(folder, "--ozn-file", "model.ozn", given=said), re.MULTILINE)
        return _answer(goal, json.loads(found[-1]) if found else None, is_proven), seconds

    return solve


def build(kind: str, detail: str, request: Json, goal: Goal) -> Solve:
    if kind == "minizinc":
        return by_minizinc(detail, request, goal)
    if kind in MIP_SETTINGS:
        return by_mip(kind, request, goal)
    return by_cpsat(request, goal) if kind == "cpsat" else by_cadical(request, goal)
