"""The problems that solvers are given: the graded set, or a user's own file."""

import json
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kibitz.api.request_files import entries_by_id
from kibitz.api.requests import ask, routed
from kibitz.bench.claims import claim_of, floor_of
from kibitz.command import arguments_of
from kibitz.games import kits
from kibitz.kit.benchmark import GRADES, Family, Problem
from kibitz.search.interrupts import ending_on_interrupt
from kibitz_models.errors import KibitzError, located, unknown
from kibitz_models.progress import report_progress
from kibitz_models.saving import check_not_there, check_same_or_not_there, make_folder, write_atomically
from kibitz_models.schema import Json

ANSWERS = ".answers.jsonl"
GRADE_STEP = 3  # So the first four problems span the grades, and the first ten have them all.


class Instance(NamedTuple):
    family: str
    name: str
    request: Json
    problem: Problem
    known: Json | None


def problem_of(request: Json) -> Problem:
    route, fields = routed({name: value for name, value in request.items() if name != "id"})
    makers = {command: make for kit in kits() for command, make in kit.problems().items()}
    if route.function not in makers:
        raise KibitzError("command", "solvers are compared on a `score` of one hand, a `plan` or a `fill`")
    return makers[route.function](arguments_of(route.function, **fields))


def _drawn(family: Family, seed: int, number: int) -> Instance:
    grade, repeat = number * GRADE_STEP % GRADES, number // GRADES
    name = f"{family.name}-s{seed}-g{grade + 1:02}-{repeat + 1}"
    request, planted = family.draw(grade, number + repeat, random.Random(name))
    return Instance(family.name, name, {"id": name} | request, problem_of(request), planted)


def graded(only: str, seed: int, count: int) -> list[Instance]:
    """So many of each family whose name holds `only`, from the lowest grade up."""
    every = {family.name: family for kit in kits() for family in kit.families()}
    if not (families := [family for name, family in every.items() if only.casefold() in name]):
        raise KibitzError("--only", unknown("family", only, every))
    numbers = sorted(range(count), key=lambda number: number * GRADE_STEP % GRADES)
    return [_drawn(family, seed, number) for family in families for number in numbers]


def read_instances(path: Path) -> list[Instance]:
    """The file gives its name to the family, and to one for each kind if it has several."""
    stem = "input" if str(path) == "-" else path.stem
    answers = path.parent / f"{path.stem}{ANSWERS}"
    requests, known = entries_by_id(path), entries_by_id(answers) if answers.is_file() else {}
    instances = []
    for name, (place, request) in requests.items():
        with located(*place):
            problem = problem_of(request)
        answer = None
        if name in known:
            place, answer = known[name]
            with located(*place):
                floor_of(problem, answer, claim_of(problem.goal, answer))
        instances.append(Instance(stem, name, request, problem, answer))
    if len({instance.problem.kind for instance in instances}) == 1:
        return instances
    return [instance._replace(family=f"{stem}-{instance.problem.kind}") for instance in instances]


def _known_answer(instance: Instance, seconds: float) -> Json:
    answer = instance.known or ask(instance.request | {"seconds": seconds})
    lasting = {name: value for name, value in answer.items() if name != "seconds"}
    return {"id": instance.name, "proven": claim_of(instance.problem.goal, answer).is_exact} | lasting


def _lines(entries: Iterable[Json]) -> str:
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def write_instances(instances: Sequence[Instance], folder: Path, seconds: float) -> list[Path]:
    """A file of requests for each family, with one of known answers beside it. Returns the first kind."""
    files: dict[Path, list[Instance]] = {}
    for instance in instances:
        files.setdefault(folder / f"{instance.family}.jsonl", []).append(instance)
    requests = {path: _lines(instance.request for instance in own) for path, own in files.items()}
    for path, text in requests.items():
        check_same_or_not_there(path, text)
        check_not_there([] if path.exists() else [path.with_suffix(ANSWERS)], "holds something else")
    make_folder(folder)
    answers: list[Json] = []
    for path, own in files.items():
        with ending_on_interrupt():
            for instance in own:
                answers.append(_known_answer(instance, seconds))
                report_progress(len(answers), len(instances), instance.name)
        write_atomically(path, requests[path])
        write_atomically(path.with_suffix(ANSWERS), _lines(answers[-len(own) :]))
    return list(files)
