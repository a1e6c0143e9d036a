"""Maps a function over jobs on local cores or a Dask cluster. Results come in the order of the jobs."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import TypeVar

from kibitz.search.query import core_count
from kibitz_models.errors import KibitzError
from kibitz_models.extras import require

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_AHEAD = 16  # For each worker. A bounded window keeps memory flat, however many jobs there are.
CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Cluster:
    workers: int | None = None  # By default, a process for each core.
    scheduler: str | None = None

    @property
    def local_workers(self) -> int:
        return self.workers or core_count()

    @property
    def is_this_process(self) -> bool:
        return self.local_workers == 1 and not self.scheduler


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow_parent() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A worker that is spawned meanwhile does not run the user's script again, which may have no guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def _local(workers: int) -> Iterator[tuple[Executor, int]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool, workers
    except BrokenExecutor:
        raise KibitzError(
            "workers", "a worker process died: unless your own code ended it, run the same command to go on"
        ) from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()  # Jobs that were started ahead are no longer wanted.
        pool.shutdown()


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
    require("distributed", "cluster", "scheduler")
    from distributed import Client

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise KibitzError("scheduler", f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
        except CancelledError:
            raise KibitzError("scheduler", "the connection was lost; run the same command to go on") from None


def results_of(
    function: Callable[[Job], Result], jobs: Iterable[Job], cluster: Cluster, *, imports_script: bool = True
) -> Generator[Result, None, None]:
    """Close the generator to drop the jobs that remain. Local workers import the main script, unless told not to."""
    if cluster.is_this_process:
        yield from map(function, jobs)
        return
    with _dask(cluster.scheduler) if cluster.scheduler else _local(cluster.local_workers) as (executor, width):
        waiting = iter(jobs)
        running: deque[Future[Result]] = deque()
        while True:
            for job in islice(waiting, JOBS_AHEAD * width - len(running)):
                with nullcontext() if imports_script or cluster.scheduler else _script_hidden():
                    running.append(executor.submit(function, job))
            if not running:
                return
            yield running.popleft().result()
