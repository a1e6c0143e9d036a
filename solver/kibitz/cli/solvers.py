"""`kibitz bench --solver`: runs a contest of solvers, and shows its results."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import typer

from kibitz.batch.pool import Cluster
from kibitz.bench.entrants import Entrant, entrant_of
from kibitz.bench.results import Results, Standing, results_of_contest
from kibitz.bench.runs import Contest
from kibitz.cli.entrants import read_entrants
from kibitz.kit.cli import report
from kibitz.show.terminal import console, error_console, print_table, progress_bar
from kibitz_models.errors import counted, relocated
from kibitz_models.saving import make_folder
from kibitz_models.words import printable

FAILURES = ("crashed", "nonsense", "memory")
MOST_ALARMS = 20


def read_solvers(texts: list[str]) -> list[Entrant]:
    with relocated(lambda _: ("--solver",)):
        return [entrant_of(name, solver) for name, solver in read_entrants(texts, "SOLVER").items()]


def _row(standing: Standing, is_first: bool) -> list[str]:
    names = [printable(standing.family) * is_first, printable(standing.solver)]
    if standing.par2 is None:
        return [*names, "", "", "", "cannot express it"]
    rest = (status for status in (*FAILURES, "wrong", "disputed", "unsupported") if status in standing.statuses)
    remarks = ", ".join(f"{standing.statuses[status]} {status}" for status in rest)
    building = f"{standing.build_seconds:.3f}" if standing.build_seconds else ""
    return [*names, f"{standing.solved}/{standing.problems}", f"{standing.par2:.4f}", building, remarks]


def _show(results: Results) -> None:
    console.print(*results.machines, sep="\n", style="bold")
    for name, version in results.versions.items():
        if name != version:
            console.print(printable(f"{name}: {version}"))
    console.print(f"Each run had {results.limit:g} s, {results.memory:,} MB and one thread.\n")
    columns = {"family": "wrap", "solver": "wrap", "solved": "right", "PAR-2 s": "right", "build s": "right"}
    firsts = [index % len(results.versions) == 0 for index in range(len(results.table))]
    print_table(columns | {"": "wrap"}, map(_row, results.table, firsts))
    console.print(f"\nPAR-2 is the mean time, with an unsolved problem counted as {2 * results.limit:g} s.")
    if any(standing.problems and "unsupported" in standing.statuses for standing in results.table):
        console.print("A row with unsupported problems leaves them out, so it does not compare with the others.")
    for name, count in Counter(run.solver for run in results.runs if run.is_solved and not run.confirmed_by).items():
        console.print(printable(f"No other solver confirmed {counted(count, 'proof')} of {name}."))
    for run in {(run.solver, run.status): run for run in results.runs[::-1] if run.status in FAILURES}.values():
        console.print(printable(f"{run.solver}, {run.status}, first on {run.instance}: {run.note}"))


def _sound(alarms: Sequence[str]) -> None:
    sys.stdout.flush()
    errors = error_console()
    errors.print(f"DISAGREEMENT: {counted(len(alarms), 'answer')} wrong or disputed", style="bold red")
    for alarm in alarms[:MOST_ALARMS]:
        errors.print(printable(alarm), soft_wrap=True)
    if alarms[MOST_ALARMS:]:
        errors.print(f"and {len(alarms) - MOST_ALARMS} more, which --json and --out list")


def hold(contest: Contest, out: Path | None, cluster: Cluster, as_json: bool) -> None:
    if out:
        make_folder(out)
    with suppress(KeyboardInterrupt), progress_bar():
        contest.run(out, cluster)
    results = results_of_contest(contest)
    if results.runs:
        report(results, as_json, _show)
        if out:
            from kibitz.bench.report import write_reports

            write_reports(results, out)
    if results.disagreements:
        _sound(results.disagreements)
    if not contest.is_finished:
        print("kibitz: stopped early" + ("; the same command goes on from here" if out else ""), file=sys.stderr)
        raise KeyboardInterrupt
    if results.disagreements:
        raise typer.Exit(1)
