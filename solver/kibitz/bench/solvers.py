"""Writes the benchmark's problems out, and times a solver on them, checking each answer."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from kibitz.batch.program import NoAnswerError, Program
from kibitz.bench.measure import Figure, timed_figure
from kibitz.kit.benchmark import Problem
from kibitz_models.errors import KibitzError, quoted
from kibitz_models.files import parse_json
from kibitz_models.saving import check_not_there, make_folder, write_atomically
from kibitz_models.schema import Json

ANSWERS = ".answers.jsonl"
Solver = Callable[[Json], object]


class ProgramSolver(Program):
    def __call__(self, request: Json) -> object:
        try:
            return parse_json(self.exchange(json.dumps(request)).decode(errors="replace"), "its answer")
        except (NoAnswerError, KibitzError) as error:
            self.close()
            raise NoAnswerError(str(error)) from None


def file_name(group: str) -> str:
    return re.sub(r"\W+", "-", group.casefold())


def requests_of(problem: Problem) -> list[Json]:
    return [{"id": number, **request} for number, request in enumerate(problem.requests())]


def _lines(entries: Iterable[object]) -> str:
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def write_instances(problems: Sequence[Problem], ours: Solver, folder: Path) -> list[Path]:
    """Each problem's requests, and beside them our answers. Returns the first file of each."""
    files = {folder / f"{file_name(problem.group)}.jsonl": requests_of(problem) for problem in problems}
    for path, requests in files.items():
        if not path.is_file() or path.read_bytes() != _lines(requests).encode():
            check_not_there([path, path.with_suffix(ANSWERS)], "holds something else")
    make_folder(folder)
    for path, requests in files.items():
        write_atomically(path, _lines(requests))
        write_atomically(path.with_suffix(ANSWERS), _lines(map(ours, requests)))
    return list(files)


class Timed(NamedTuple):
    answer: object
    seconds: float


def timed_answers(solver: Solver, requests: Sequence[Json]) -> Iterator[Timed]:
    """Each request is asked once, so that remembering answers gains nothing. A failure is the last answer."""
    for request in requests:
        own_copy, started = json.loads(json.dumps(request)), perf_counter()
        try:
            answer = solver(own_copy)
        except NoAnswerError as failure:
            yield Timed(failure, perf_counter() - started)
            return
        yield Timed(answer, perf_counter() - started)


def _fault(problem: Problem, request: Json, answer: object, right: object) -> str | None:
    field = problem.field
    if isinstance(answer, NoAnswerError):
        return f"{answer}, so the rest were not asked"
    if not isinstance(answer, dict):
        return f"{quoted(answer)} is not a dict or JSON object"
    if field not in answer or answer.get("id", request["id"]) != request["id"]:
        return f"{quoted(answer)} gives no `{field}` for this request"
    try:
        replayed = problem.replay(request, answer)
    except KibitzError as error:
        return str(error)
    if replayed not in (None, answer[field]):
        return f"it gives the {field} {quoted(answer[field])}, but by the rules its answer has {quoted(replayed)}"
    return None if answer[field] == right else f"it gives the {field} {quoted(answer[field])}, not {quoted(right)}"


def figure_of(problem: Problem, name: str, timed: Sequence[Timed], right: Sequence[object]) -> Figure:
    checked = zip(requests_of(problem), timed, right, strict=False)
    faults = ((request["id"], _fault(problem, request, given.answer, value)) for request, given, value in checked)
    each = [given.seconds for given in timed[1:] or timed]
    figure = timed_figure(problem.group, name, "positions", len(each), each)
    return figure.model_copy(update={"faults": [f"id {number}: {fault}" for number, fault in faults if fault]})


def compare(problem: Problem, ours: Solver, theirs: Solver) -> list[Figure]:
    requests = requests_of(problem)
    reference = list(timed_answers(ours, requests))
    right = [given.answer.get(problem.field) if isinstance(given.answer, dict) else None for given in reference]
    tried = list(timed_answers(theirs, requests))
    return [figure_of(problem, "Kibitz", reference, right), figure_of(problem, "yours", tried, right)]
