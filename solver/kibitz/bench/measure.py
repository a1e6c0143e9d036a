"""Times the cases, and keeps a run in a form that a later one can be compared with."""

from statistics import fmean, median
from time import perf_counter
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from kibitz.kit.benchmark import Case
from kibitz_models.schema import Schema


class Figure(Schema):
    """`median` and `slow` (the 95th percentile) are seconds for one input. `score` is the mean result."""

    group: str
    name: str
    unit: str
    rate: Annotated[float, Field(gt=0)]
    median: float
    slow: float
    score: float | None = None
    reach: float | None = None  # Of the score's 95% interval.
    change: float | None = None  # In rate, since the run that it was compared with.
    faults: list[str] | None = None  # A stored run may have them.


class Run(Schema):
    version: Literal[1] = 1
    machine: str
    figures: list[Figure]


def compared(figure: Figure, before: Run) -> Figure:
    old = next((old for old in before.figures if (old.group, old.name) == (figure.group, figure.name)), None)
    return figure.model_copy(update={"change": old and figure.rate / old.rate - 1})


def measure(case: Case, seconds: float) -> Figure:
    """Goes through the inputs until the time is used, and takes each input's median."""
    inputs = case.inputs()
    if not case.long:
        case.run(inputs[0])  # Compiles, loads and imports. In a long case the median leaves that out.
    times: list[list[float]] = [[] for _ in inputs]
    end = perf_counter() + seconds
    while not times[0] or perf_counter() < end:
        results = []
        for given, taken in zip(inputs, times, strict=True):
            started = perf_counter()
            results.append(case.run(given))
            taken.append(perf_counter() - started)
    each, scores = list(map(median, times)), [done.score for done in results if done.score is not None]
    return Figure(
        group=case.group,
        name=case.name,
        unit=case.unit,
        rate=sum(done.amount for done in results) / sum(each),
        median=median(each),
        slow=float(np.quantile(each, 0.95, method="inverted_cdf")),
        score=round(fmean(scores), 3) if scores else None,
        reach=results[0].reach and round(results[0].reach, 3),
    )
