"""A contest's results as CSV, JSON and a cactus plot."""

import json
from dataclasses import astuple, fields, replace
from itertools import cycle
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from kibitz.bench import REPORT_NAMES
from kibitz.bench.judging import Verdict
from kibitz.bench.results import Results, Standing
from kibitz.command import to_json
from kibitz.show.picture import FAINT
from kibitz.show.reports import csv_bytes, png_bytes, short_label
from kibitz_models.saving import write_atomically

MOST_COLUMNS = 3
SHORTEST_SHOWN = 1e-4
MARKERS = "osD^vPX"


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, dict):
        return "; ".join(f"{count} {status}" for status, count in value.items())
    return "; ".join(value) if isinstance(value, list) else value


def _csv(rows: list[Verdict] | list[Standing]) -> bytes:
    return csv_bytes([[field.name for field in fields(rows[0])], *(map(_cell, astuple(row)) for row in rows)])


def _draw_family(axes: Axes, results: Results, family: str) -> list[Line2D]:
    """Each solver's times, shortest first. So a line that stays low and reaches far is a good one."""
    runs, lines = [run for run in results.runs if run.family == family], []
    for solver, marker in zip(results.versions, cycle(MARKERS)):
        times = sorted(max(run.seconds, SHORTEST_SHOWN) for run in runs if run.solver == solver and run.is_solved)
        lines += axes.plot(range(1, len(times) + 1), times, marker=marker, markersize=4, linewidth=1.2)
    axes.axhline(results.limit, color=FAINT, linestyle="--", linewidth=1)
    problems = len(runs) // len(lines)
    axes.set(yscale="log", xlim=(0, problems + 0.5), ylim=(min(SHORTEST_SHOWN, results.limit) / 1.5, 2 * results.limit))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: f"{seconds:g}"))
    if unable := [short_label(row.solver) for row in results.table if row.family == family and not row.problems]:
        axes.annotate(f"cannot: {', '.join(unable)}", (0.97, 0.03), xycoords=axes, ha="right", parse_math=False)
    axes.grid(color=FAINT, alpha=0.2)
    axes.set_title(short_label(family), parse_math=False)
    return lines


def _cactus_plot(results: Results) -> bytes:
    families = list(dict.fromkeys(standing.family for standing in results.table))
    columns = min(len(families), MOST_COLUMNS)
    rows = -(-len(families) // columns)
    figure = Figure(figsize=(max(3.4 * columns, 6.4), 1 + 3 * rows), dpi=120, layout="constrained")
    for place, family in enumerate(families, 1):
        lines = _draw_family(figure.add_subplot(rows, columns, place), results, family)
    labels = list(map(short_label, results.versions))
    legend = figure.legend(lines, labels, loc="outside upper center", ncols=2 * columns, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    figure.supxlabel("problems solved")
    figure.supylabel(f"seconds for each, up to {results.limit:g}")
    return png_bytes(figure)


def write_reports(results: Results, folder: Path) -> None:
    summary = to_json(replace(results, runs=[]))
    del summary["runs"]
    as_json = f"{json.dumps(summary, indent=2)}\n".encode()
    contents = _csv(results.runs), _csv(results.table), as_json, _cactus_plot(results)
    for name, content in zip(REPORT_NAMES, contents, strict=True):
        write_atomically(folder / name, content)
