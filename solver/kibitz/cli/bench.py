"""`kibitz bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.kit.cli import AsJson
from kibitz_models.errors import KibitzError, in_file, unknown
from kibitz_models.files import read_json
from kibitz_models.progress import report_progress

if TYPE_CHECKING:
    from kibitz.bench.measure import Run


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


def bench(
    only: Annotated[
        str,
        typer.Option(help="Run only the groups whose name holds this text, and their slow cases too."),
    ] = "",
    seconds: Annotated[float, typer.Option(min=0, max=600, help="The least time for each case.")] = 1.5,
    compare: Annotated[Path | None, typer.Option(help="An earlier run, saved with --json.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure speed and strength on this machine. It takes a few minutes."""
    from kibitz.bench.cases import CASES
    from kibitz.bench.measure import Run, compared, describe_machine, measure
    from kibitz.show.terminal import progress_bar

    before = None
    if compare:
        stored = read_json(compare)
        with in_file(compare):
            before = Run.read(stored)
    cases = [case for case in CASES if only.casefold() in case.group and (only or not case.long)]
    if not cases:
        raise KibitzError("--only", unknown("group", only, (case.group for case in CASES)))
    figures = []
    with progress_bar():
        for case in cases:
            figure = measure(case, seconds)
            figures.append(compared(figure, before) if before else figure)
            report_progress(len(figures), len(cases), case.group)
    run = Run(machine=describe_machine(), figures=figures)
    if as_json:
        print(run.model_dump_json(indent=1, exclude_none=True))
    else:
        _print_run(run, with_change=before is not None)
