"""`kibitz bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.kit.cli import AsJson, report, without_effect
from kibitz.kit.guard import folder_of
from kibitz_models.errors import KibitzError, in_file, unknown
from kibitz_models.files import read_json
from kibitz_models.progress import report_progress

if TYPE_CHECKING:
    from kibitz.bench.measure import Figure, Run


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


def bench(
    context: typer.Context,
    only: Annotated[
        str,
        typer.Option(help="Run only the groups whose name holds this text, and their slow cases too."),
    ] = "",
    seconds: Annotated[float, typer.Option(min=0, max=600, help="The least time for each case.")] = 1.5,
    compare: Annotated[Path | None, typer.Option(help="An earlier run, saved with --json.")] = None,
    instances: Annotated[
        Path | None,
        typer.Option(help="Write the problems, with Kibitz's answers, to this folder instead."),
        folder_of("*.jsonl"),
    ] = None,
    solver: Annotated[
        str | None,
        typer.Option(help="Time and check your own solver instead: 'engine:COMMAND' or python:FILE.py:FUNCTION."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed and strength on this machine. It takes a few minutes."""
    from kibitz.bench.measure import Run, compared, describe_machine
    from kibitz.cli import own_solver

    if instances or solver is not None:
        without_effect(context, "with --instances or --solver, which take each problem once", "seconds")
    if instances and solver is None:
        without_effect(context, "with --instances, which measures nothing", "compare")
    before = None
    if compare:
        stored = read_json(compare)
        with in_file(compare):
            before = Run.read(stored)
    if instances:
        written = list(map(str, own_solver.write_instances(only, instances)))
        if solver is None:
            report({"files": written}, as_json, lambda _: print(*written, sep="\n"))
            return
    figures = _measured(only, seconds) if solver is None else own_solver.time_solver(only, solver)
    run = Run(machine=describe_machine(), figures=[compared(new, before) if before else new for new in figures])
    if as_json:
        print(run.model_dump_json(indent=1, exclude_none=True))
    elif solver is None:
        _print_run(run, with_change=before is not None)
    else:
        own_solver.show_comparison(run.figures)
    if any(figure.faults for figure in figures):
        raise typer.Exit(1)
