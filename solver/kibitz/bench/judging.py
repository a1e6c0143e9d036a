"""Checks every answer to one problem: by the rules, against the known answer, and against the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kibitz.bench.claims import Claim, claim_of, floor_of, in_words
from kibitz.bench.instances import Instance
from kibitz.bench.runs import REFERENCE, Run, is_settled
from kibitz_models.errors import KibitzError, UnreadableError, quoted
from kibitz_models.files import parse_json
from kibitz_models.schema import Json

NEARLY_ALL = 0.9  # A solver that gives up after this share of its time has run out of it.
STORED = "the known answer"


@dataclass(frozen=True)
class Verdict:
    """A row of `runs.csv`. `correct` is None where nothing was decided, or nothing could check it."""

    family: str
    instance: str
    solver: str
    status: str
    seconds: float
    correct: bool | None
    build_seconds: float
    value: int | None
    confirmed_by: list[str]
    note: str

    @property
    def is_solved(self) -> bool:
        return self.status in ("optimal", "solved", "impossible")


class _Reading(NamedTuple):
    claim: Claim
    floor: int | None = None
    note: str = ""


def _answer_in(run: Run, request: Json) -> Json:
    text = run.answer.strip()
    try:
        answer = parse_json(text, "")
    except KibitzError:
        answer = None
    if not isinstance(answer, dict):
        raise UnreadableError("", f"{quoted(text)} is not a dict or a JSON object")
    if answer.get("id", request.get("id")) != request.get("id"):
        raise UnreadableError("id", f"{quoted(answer['id'])} is not this request's")
    if "error" in answer:
        raise UnreadableError("error", str(answer["error"])[:200])
    return answer


def _read(instance: Instance, run: Run, limit: float) -> _Reading:
    if run.ending != "answered":
        return _Reading(Claim(run.ending), note=run.note)
    try:
        answer = _answer_in(run, instance.request)
        claim = claim_of(instance.problem.goal, answer)
    except KibitzError as error:
        return _Reading(Claim("nonsense"), note=str(error))
    try:
        floor = floor_of(instance.problem, answer, claim)
    except KibitzError as error:
        return _Reading(Claim("wrong"), note=f"its answer breaks the rules: {error}")
    is_late = run.seconds > limit if claim.is_exact else claim.status == "unknown" and run.seconds > NEARLY_ALL * limit
    note = str(answer.get("reason", run.note))[:200]
    return _Reading(claim._replace(status="timeout") if is_late else claim, floor, note)


def _contradicts(claim: Claim, exact: Claim) -> bool:
    if claim.value is None or exact.value is None:
        return False
    return claim.value > exact.value or (claim.is_exact and claim.value < exact.value)


class Jury:
    """What the rules prove comes first, and then the known answer. Of other claims that clash, none is believed."""

    def __init__(self, instance: Instance, runs: Mapping[str, Run], reference: str, limit: float) -> None:
        self._instance, self._runs, problem = instance, runs, instance.problem
        self._readings: dict[str | None, _Reading] = {name: _read(instance, run, limit) for name, run in runs.items()}
        if instance.known:  # Under None, which is no solver's name.
            claim = claim_of(problem.goal, instance.known)._replace(is_exact=is_settled(instance))
            self._readings[None] = _Reading(claim, floor_of(problem, instance.known, claim))
        for name in self._readings:
            self._check_by_floors(name)
        self._known = [name for name in (None, reference) if name in self._exact()][:1]
        for name in self._readings:
            if fault := self._against(name, self._known):
                self._strike(name, "wrong", fault)
        clashing = {name: self._against(name, self._exact()) for name in self._exact()}
        for name in (name for name, fault in clashing.items() if fault):
            self._strike(name, "disputed", clashing[name])

    def _exact(self) -> list[str | None]:
        return [name for name, reading in self._readings.items() if reading.claim.is_exact]

    def _says(self, name: str | None) -> str:
        return in_words(self._instance.problem.goal, self._readings[name].claim)

    def _strike(self, name: str | None, status: str, fault: str) -> None:
        self._readings[name] = _Reading(Claim(status), self._readings[name].floor, fault)

    def _check_by_floors(self, name: str | None) -> None:
        claim = self._readings[name].claim
        for other, (_, floor, _) in self._readings.items():
            if claim.is_exact and floor is not None and _contradicts(shown := Claim("", floor), claim):
                proven = in_words(self._instance.problem.goal, shown)
                fault = f"it says that {self._says(name)}, but {other or STORED} shows by the rules that {proven}"
                self._strike(name, "wrong", fault)
                return

    def _against(self, name: str | None, others: list[str | None]) -> str:
        for other in others:
            if _contradicts(self._readings[name].claim, self._readings[other].claim):
                return f"it says that {self._says(name)}, but {other or STORED} says that {self._says(other)}"
        return ""

    def _confirmers(self, name: str) -> list[str]:
        claim, floor, _ = self._readings[name]
        if not claim.is_exact:
            return []
        by_rules = ["the rules"] * (self._instance.problem.goal == "any" and floor is not None)
        return [*by_rules, *dict.fromkeys(other or STORED for other in self._exact() if other != name)]

    def _verdict(self, name: str, run: Run) -> Verdict:
        (claim, _, note), confirmers = self._readings[name], self._confirmers(name)
        is_right = claim.is_exact and claim.status != "timeout" and bool(confirmers or name in self._known)
        correct = True if is_right else False if claim.status == "wrong" else None
        seconds, building = round(run.seconds, 6), round(run.build_seconds, 6)
        family, instance = self._instance[:2]
        return Verdict(family, instance, name, claim.status, seconds, correct, building, claim.value, confirmers, note)

    def verdicts(self) -> list[Verdict]:
        return [self._verdict(name, run) for name, run in self._runs.items() if name != REFERENCE]

    def alarms(self) -> list[str]:
        return [
            f"{self._instance.family}, {self._instance.name}: {name or STORED} is {claim.status}: {note}"
            for name, (claim, _, note) in self._readings.items()
            if claim.status in ("wrong", "disputed")
        ]
