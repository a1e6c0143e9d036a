"""Runs each solver on each problem, and keeps every run in a journal, so that none is made twice."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Literal, NamedTuple

from kibitz.arena.fingerprints import Parts
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.batch.program import python_command, split_command
from kibitz.bench import JOURNAL_NAME
from kibitz.bench.claims import claim_of
from kibitz.bench.entrants import KIBITZ, Entrant, entrant_of
from kibitz.bench.host import serve
from kibitz.bench.instances import Instance
from kibitz.bench.keeper import BUILD_SECONDS, Outcome, Trial, outcome_of
from kibitz.bench.machine import describe_machine
from kibitz_models.errors import located
from kibitz_models.files import MAX_VALUES
from kibitz_models.progress import report_progress
from kibitz_models.schema import Json, Schema

REFERENCE = ""  # The name under which Kibitz finds the known answers, where it is no entrant.


class Limits(NamedTuple):
    seconds: float
    megabytes: int
    patience: float


class Run(Schema):
    """`key` is a digest of the solver, its version, the request and the limits. `files` has those of a user's files."""

    version: Literal[1] = 1
    instance: str
    solver: str
    key: str
    files: Parts
    machine: str
    ending: Literal["answered", "timeout", "memory", "crashed"]
    seconds: float
    build_seconds: float
    answer: str
    note: str


class _Job(NamedTuple):
    instance: str
    entrant: Entrant
    request: Json
    practice: Json | None  # None if the solver cannot express the problem.
    limits: Limits

    @property
    def key(self) -> str:
        facts = self.instance, self.entrant.name, self.entrant.version, self.request, self.limits
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _outcome(job: _Job) -> Outcome:
    entrant, limits = job.entrant, job.limits
    if job.practice is None:
        return Outcome("answered", 0.0, answer='{"status": "unsupported"}')
    start_up = limits.patience if entrant.is_users else BUILD_SECONDS
    practice = json.dumps({"id": "practice", **job.practice, "seconds": limits.patience})
    request = json.dumps(job.request | {"seconds": limits.seconds})
    is_hosted = entrant.kind != "engine"
    command = python_command(serve, entrant.kind, entrant.detail) if is_hosted else split_command(entrant.detail)
    return outcome_of(Trial(command, is_hosted, practice, request, start_up, limits.seconds, limits.megabytes))


def _run(job: _Job) -> Run:
    before, outcome, after = job.entrant.fingerprint(), _outcome(job), job.entrant.fingerprint()
    if outcome.answer.count(",") > MAX_VALUES // 2:  # No answer has so many, and the journal could not be read.
        outcome = outcome._replace(answer=outcome.answer[:100])
    # A file that the run itself changed, such as a log, is no part of the solver.
    files = {name: digest for name, digest in before.items() if after.get(name) == digest or name.endswith(".py")}
    facts = {"instance": job.instance, "solver": job.entrant.name, "key": job.key, "machine": describe_machine()}
    return Run.read(facts | {"files": files} | outcome._asdict())


def is_settled(instance: Instance) -> bool:
    """Whether its known answer is proven."""
    known = instance.known
    return known is not None and known.get("proven") is not False and claim_of(instance.problem.goal, known).is_exact


class Contest:
    """`runs` has, for each instance, the runs so far by the solver's name."""

    def __init__(self, instances: Sequence[Instance], entrants: Sequence[Entrant], limits: Limits) -> None:
        self.instances, self.entrants, self.limits = instances, entrants, limits
        self.runs: list[dict[str, Run]] = [{} for _ in instances]
        self.reference = next((each for each in entrants if each.kind == KIBITZ), entrant_of(REFERENCE, KIBITZ))
        self._jobs = [(index, job) for index, instance in enumerate(instances) for job in self._jobs_for(instance)]

    def _jobs_for(self, instance: Instance) -> list[_Job]:
        needs_reference = self.reference.name == REFERENCE and not is_settled(instance)
        jobs = []
        for entrant in (self.reference, *self.entrants) if needs_reference else self.entrants:
            practice = instance.problem.practice if instance.problem.goal in entrant.goals else None
            jobs.append(_Job(instance.name, entrant, instance.request, practice, self.limits))
        return jobs

    def _waiting(self) -> list[tuple[int, _Job]]:
        return [(index, job) for index, job in self._jobs if job.entrant.name not in self.runs[index]]

    @property
    def is_finished(self) -> bool:
        return not self._waiting()

    def finished(self) -> list[tuple[Instance, dict[str, Run]]]:
        """The instances that every solver has had, so that a contest that was stopped is still fair."""
        unfinished = {index for index, _ in self._waiting()}
        return [
            pair for index, pair in enumerate(zip(self.instances, self.runs, strict=True)) if index not in unfinished
        ]

    def _resume(self, journal: Journal) -> None:
        files, stored = {entrant.name: entrant.fingerprint().items() for entrant in self.entrants}, {}
        for place, entry in journal.entries():
            with located(*place):
                run = Run.read(entry)
            if run.files.items() <= files.get(run.solver, run.files.items()):
                stored[run.key] = run
        for index, job in self._jobs:
            if job.key in stored:
                self.runs[index][job.entrant.name] = stored[job.key]

    def run(self, folder: Path | None, cluster: Cluster) -> None:
        with Journal(folder / JOURNAL_NAME) if folder else nullcontext() as journal:
            if journal:
                self._resume(journal)
            if not (waiting := self._waiting()):
                return
            done = len(self._jobs) - len(waiting)
            with closing(results_of(_run, (job for _, job in waiting), cluster, imports_script=False)) as runs:
                for (index, job), run in zip(waiting, runs, strict=True):
                    if journal:
                        journal.add(run.model_dump())
                    self.runs[index][run.solver], done = run, done + 1
                    report_progress(done, len(self._jobs), f"{job.instance} {job.entrant.name or 'known answer'}")
