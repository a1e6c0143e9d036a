"""`kibitz bench --instances` and `--solver`: the problems for a user's own solver."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from kibitz.api.requests import ask
from kibitz.arena.functions import faults_as
from kibitz.arena.importing import function_at
from kibitz.batch.program import NoAnswerError, dismiss, split_command
from kibitz.bench import solvers
from kibitz.bench.measure import Figure
from kibitz.games import kits
from kibitz.kit.benchmark import Problem
from kibitz.show.terminal import console, print_table, progress_bar
from kibitz_models.errors import KibitzError, located, unknown
from kibitz_models.progress import report_progress
from kibitz_models.schema import Json
from kibitz_models.words import printable

PATIENCE = 60.0
FAULTS_SHOWN = 3


def _problems(only: str) -> list[Problem]:
    every = {solvers.file_name(problem.group): problem for kit in kits() for problem in kit.problems()}
    if not (chosen := [problem for name, problem in every.items() if solvers.file_name(only) in name]):
        raise KibitzError("--only", unknown("group", only, every))
    return chosen


def write_instances(only: str, folder: Path) -> list[Path]:
    return solvers.write_instances(_problems(only), ask, folder)


def _guarded(function: Any) -> solvers.Solver:
    def solve(request: Json) -> object:
        # Standard output may be holding JSON.
        with faults_as(lambda fault: NoAnswerError(f"raised {fault}")), redirect_stdout(sys.stderr):
            return function(request)

    return solve


@contextmanager
def _ours_and_theirs(solver: str) -> Iterator[tuple[solvers.Solver, solvers.Solver]]:
    """Kibitz is called in the same way as the user's solver, so that both pay for a pipe or neither does."""
    kind, _, rest = solver.partition(":")
    if kind.casefold() == "python":
        with located("--solver"):
            function = function_at(rest)
        yield _guarded(ask), _guarded(function)
        return
    with located("--solver"):
        program = solvers.ProgramSolver(split_command(rest if kind.casefold() == "engine" else solver), PATIENCE)
    engine = solvers.ProgramSolver([sys.executable, "-m", "kibitz", "engine"], PATIENCE)
    try:
        yield engine, program
    finally:
        dismiss([engine, program])


def time_solver(only: str, solver: str) -> list[Figure]:
    problems, figures = _problems(only), []
    with _ours_and_theirs(solver) as (ours, theirs), progress_bar():
        for done, problem in enumerate(problems, 1):
            figures += solvers.compare(problem, ours, theirs)
            report_progress(done, len(problems), problem.group)
    return figures


def show_comparison(figures: list[Figure]) -> None:
    """A solver with a wrong answer gets no time, since it did not do the same work."""
    pairs = list(zip(figures[::2], figures[1::2], strict=True))
    rows = (
        (
            ours.group,
            f"{1000 / ours.rate:,.2f}",
            *(("", "") if theirs.faults else (f"{1000 / theirs.rate:,.2f}", f"{theirs.rate / ours.rate:.3g}x")),
            f"{len(theirs.faults)} wrong" if theirs.faults else "all right",
            *([] if theirs.change is None else [f"{theirs.change:+.0%}"]),
        )
        for ours, theirs in pairs
    )
    columns = {"problem": "wrap", "Kibitz ms": "right", "your ms": "right", "your speed": "right", "answers": "left"}
    print_table(columns | ({"change": "right"} if any(figure.change is not None for figure in figures) else {}), rows)
    for figure in figures:
        for fault in (figure.faults or [])[:FAULTS_SHOWN]:
            console.print(printable(f"{figure.group}, {figure.name}, {fault}"))
