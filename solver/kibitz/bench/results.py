"""A contest of solvers, summed up for each family."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from kibitz.bench.judging import Jury, Verdict
from kibitz.bench.runs import Contest

PENALTY = 2  # In PAR-2, a run that decides nothing counts as so many times the limit.


@dataclass(frozen=True)
class Standing:
    """Of one solver in one family. `problems` leaves out those that it cannot express, and so do the means."""

    family: str
    solver: str
    problems: int
    solved: int
    par2: float | None
    build_seconds: float | None
    statuses: dict[str, int]


@dataclass(frozen=True)
class Results:
    limit: float
    memory: int
    machines: list[str]
    versions: dict[str, str]
    table: list[Standing]
    disagreements: list[str]
    runs: list[Verdict]


def _standing(verdicts: list[Verdict], limit: float) -> Standing:
    tried = [verdict for verdict in verdicts if verdict.status != "unsupported"]
    charged = [verdict.seconds if verdict.is_solved else PENALTY * limit for verdict in tried]
    return Standing(
        family=verdicts[0].family,
        solver=verdicts[0].solver,
        problems=len(tried),
        solved=sum(verdict.is_solved for verdict in tried),
        par2=round(fmean(charged), 6) if tried else None,
        build_seconds=round(fmean(verdict.build_seconds for verdict in tried), 6) if tried else None,
        statuses=dict(Counter(verdict.status for verdict in verdicts)),
    )


def results_of_contest(contest: Contest) -> Results:
    limits, finished = contest.limits, contest.finished()
    versions = {entrant.name: entrant.version for entrant in contest.entrants}
    verdicts, alarms, groups = list[Verdict](), list[str](), dict[tuple[str, str], list[Verdict]]()
    for instance, runs in finished:
        jury = Jury(instance, runs, contest.reference.name, limits.seconds)
        verdicts += sorted(jury.verdicts(), key=lambda verdict: list(versions).index(verdict.solver))
        alarms += jury.alarms()
    for verdict in verdicts:
        groups.setdefault((verdict.family, verdict.solver), []).append(verdict)
    families = list(dict.fromkeys(family for family, _ in groups))
    table = [_standing(groups[family, solver], limits.seconds) for family in families for solver in versions]
    machines = list(dict.fromkeys(run.machine for _, runs in finished for run in runs.values()))
    return Results(limits.seconds, limits.megabytes, machines, versions, table, alarms, verdicts)
