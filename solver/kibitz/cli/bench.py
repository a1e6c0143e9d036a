"""`kibitz bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.bench import JOURNAL_NAME, REPORT_NAMES
from kibitz.cli.options import PLAYERS_FILES, Scheduler, Workers
from kibitz.kit.cli import AsJson, report, without_effect
from kibitz.kit.guard import folder_of
from kibitz_models.errors import KibitzError, in_file, unknown
from kibitz_models.files import read_json
from kibitz_models.progress import report_progress
from kibitz_models.saving import check_not_there

if TYPE_CHECKING:
    from kibitz.bench.measure import Figure, Run

_SOLVERS = (
    "kibitz, cpsat, scip, highs, cadical, minizinc:NAME, python:FILE.py:FUNCTION or 'engine:COMMAND'. "
    "NAME=SOLVER gives it a short name. Repeat it."
)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _print_run(run: "Run", with_change: bool) -> None:
    from kibitz.show.terminal import console, print_table

    baselines: dict[str, float] = {}
    rows = []
    for figure in run.figures:
        if figure.group not in baselines:
            baselines[figure.group] = figure.rate
            rows.append([f"{figure.group} ({figure.unit})"])
        row = [f"  {figure.name}", _figure(figure.rate), f"{_figure(figure.rate / baselines[figure.group])}x"]
        row.append(f"{figure.median:.3f}/{figure.slow:.3f}" if figure.unit == "positions" else "")
        row.append("" if figure.score is None else f"{figure.score:.1f}")
        row[-1] += "" if figure.reach is None else f"% ± {figure.reach:.1f}"
        if with_change:
            row.append("new" if figure.change is None else f"{figure.change:+.0%}")
        rows.append(row)
    console.print(run.machine, style="bold")
    headings = ["a second", "ratio", "median/p95 s", "score", *(["change"] if with_change else [])]
    print_table({"case": "wrap"} | dict.fromkeys(headings, "right"), rows)


def _measured(only: str, seconds: float) -> list["Figure"]:
    from kibitz.bench.cases import CASES
    from kibitz.bench.measure import measure
    from kibitz.show.terminal import progress_bar

    cases = [case for case in CASES if only.casefold() in case.group and (only or not case.long)]
    if not cases:
        raise KibitzError("--only", unknown("group", only, (case.group for case in CASES)))
    figures = []
    with progress_bar():
        for case in cases:
            figures.append(measure(case, seconds))
            report_progress(len(figures), len(cases), case.group)
    return figures


def _time_cases(only: str, seconds: float, compare: Path | None, as_json: bool) -> None:
    from kibitz.bench.machine import describe_machine
    from kibitz.bench.measure import Run, compared

    before = None
    if compare:
        stored = read_json(compare)
        with in_file(compare):
            before = Run.read(stored)
    figures = _measured(only, seconds)
    run = Run(machine=describe_machine(), figures=[compared(new, before) if before else new for new in figures])
    if as_json:
        print(run.model_dump_json(indent=1, exclude_none=True))
    else:
        _print_run(run, with_change=before is not None)


def _above_zero(seconds: float) -> float:
    if not 0 < seconds <= 86_400:
        raise typer.BadParameter("it should be over 0, and at most 86400")
    return seconds


def bench(
    context: typer.Context,
    solver: Annotated[list[str] | None, typer.Option(help=_SOLVERS), PLAYERS_FILES] = None,
    problems: Annotated[
        Path | None, typer.Option(help="A file of your own requests, one a line, in place of the graded set.")
    ] = None,
    instances: Annotated[
        Path | None,
        typer.Option(help="Write the graded set to this folder, with its known answers."),
        folder_of("*.jsonl"),
    ] = None,
    only: Annotated[
        str, typer.Option(help="Only the families, or the groups of timed cases, whose name holds this text.")
    ] = "",
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The seed of the graded set.")] = 0,
    count: Annotated[int, typer.Option(min=1, max=1000, help="Problems of each family.")] = 10,
    limit: Annotated[float, typer.Option(callback=_above_zero, help="Seconds for each run.")] = 10.0,
    memory: Annotated[int, typer.Option(min=1, help="Megabytes for each run.")] = 2048,
    patience: Annotated[
        float, typer.Option(callback=_above_zero, help="Seconds that your own solver may take to start up.")
    ] = 10.0,
    out: Annotated[
        Path | None,
        typer.Option(help="A folder for runs.csv, the table and the plot. Runs that it has are not made again."),
        folder_of(JOURNAL_NAME, *REPORT_NAMES),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seconds: Annotated[float, typer.Option(min=0, max=600, help="The least time for each timed case.")] = 1.5,
    compare: Annotated[Path | None, typer.Option(help="Earlier timed cases, saved with --json.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compare solvers on graded problems. With no --solver, time Kibitz's own searches, which takes a few minutes."""
    is_contest = bool(solver or problems or out)
    if not is_contest:
        without_effect(context, "without --solver", "memory", "patience", "workers", "scheduler")
    if not is_contest and not instances:
        without_effect(context, "without --solver or --instances", "seed", "count", "limit")
        _time_cases(only, seconds, compare, as_json)
        return
    without_effect(context, "on solvers, which have --limit and are compared in one run", "seconds", "compare")
    if problems and not instances:
        without_effect(context, "with --problems", "only", "seed", "count")

    from kibitz.batch.pool import Cluster
    from kibitz.bench.instances import graded, read_instances, write_instances
    from kibitz.bench.runs import Contest, Limits
    from kibitz.cli.solvers import hold, read_solvers
    from kibitz.show.terminal import progress_bar

    entrants = read_solvers(solver or ["kibitz"])
    if out and not (out / JOURNAL_NAME).exists():
        check_not_there((out / name for name in REPORT_NAMES), "no benchmark wrote")
    chosen = read_instances(problems) if problems else graded(only, seed, count)
    if instances:
        with progress_bar():
            files = list(map(str, write_instances(graded(only, seed, count) if problems else chosen, instances, limit)))
        if not is_contest:
            report({"files": files}, as_json, lambda _: print(*files, sep="\n"))
            return
    hold(Contest(chosen, entrants, Limits(limit, memory, patience)), out, Cluster(workers, scheduler), as_json)
