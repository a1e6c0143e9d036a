"""Plays games in this process, on local workers or on Dask."""

import secrets
from collections.abc import Callable, Collection, Generator, Iterable
from functools import partial
from typing import TypeVar

from kibitz.arena.kept import begin_run, close_programs
from kibitz.arena.players import Entrant, is_users_code, portable
from kibitz.batch.pool import Cluster, results_of
from kibitz.games import package_of, register
from kibitz.kit import AnyKit

Result = TypeVar("Result")


def cluster_for(entrants: Collection[Entrant], workers: int | None, scheduler: str | None = None) -> Cluster:
    """Unless workers are asked for, a function plays here, where its state, its prints and a debugger are."""
    workers = workers or (1 if any(map(callable, entrants)) and not scheduler else None)
    return Cluster(workers, scheduler, isolates=any(map(is_users_code, entrants)))


def sent_to(cluster: Cluster, entrant: Entrant) -> Entrant:
    return entrant if cluster.is_this_process else portable(entrant)


def _run(package: str, run: str, job: Callable[[], Result]) -> Result:
    register(package)  # The script that registered it does not run on a worker.
    begin_run(run)
    return job()


def spread(jobs: Iterable[Callable[[], Result]], kit: AnyKit, cluster: Cluster) -> Generator[Result, None, None]:
    """Each job's result, in order. Close the generator to drop those that remain."""
    try:
        yield from results_of(partial(_run, package_of(kit), secrets.token_hex(8)), jobs, cluster, imports_script=False)
    finally:
        close_programs()
