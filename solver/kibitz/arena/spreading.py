"""Plays games in this process, on local workers or on Dask."""

import secrets
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import TypeVar

from kibitz.arena.outside import begin_run, close_programs
from kibitz.arena.players import Entrant, portable
from kibitz.batch.pool import Cluster, results_of
from kibitz.games import kits, register
from kibitz.kit import AnyKit

Result = TypeVar("Result")


def cluster_for(entrants: Iterable[Entrant], workers: int | None, scheduler: str | None = None) -> Cluster:
    """Unless workers are asked for, a function plays here, where its state, its prints and a debugger are."""
    return Cluster(workers or (1 if any(map(callable, entrants)) and not scheduler else None), scheduler)


def sent_to(cluster: Cluster, entrant: Entrant) -> Entrant:
    return entrant if cluster.is_this_process else portable(entrant)


def _package_of(kit: AnyKit) -> str:
    return type(kit).__module__.removesuffix(".kit")


def _run(package: str, run: str, job: Callable[[], Result]) -> Result:
    if package not in map(_package_of, kits()):  # The script that registered it does not run on a worker.
        register(package)
    begin_run(run)
    return job()


def spread(jobs: Iterable[Callable[[], Result]], kit: AnyKit, cluster: Cluster) -> Generator[Result, None, None]:
    """Each job's result, in order. Close the generator to drop those that remain."""
    try:
        yield from results_of(
            partial(_run, _package_of(kit), secrets.token_hex(8)), jobs, cluster, imports_script=False
        )
    finally:
        close_programs()
