"""Maps a function over jobs on local cores or a Dask cluster. Results come in the order of the jobs."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import TypeVar

from kibitz.batch.dask import dask_workers
from kibitz.search.query import core_count
from kibitz_models.cautions import caution
from kibitz_models.errors import KibitzError

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_AHEAD = 16  # For each worker. A bounded window keeps memory flat, however many jobs there are.
MOST_WORKERS_ON_WINDOWS = 61


@dataclass(frozen=True)
class Cluster:
    workers: int | None = None  # By default, a process for each core.
    scheduler: str | None = None
    isolates: bool = False  # Whether the default is a worker even on one core, as for users' bots that may hang.

    def __post_init__(self) -> None:
        if self.workers and self.scheduler:
            caution("the number of workers has no effect with a scheduler, whose own workers do the work")

    @property
    def local_workers(self) -> int:
        wanted = self.workers or core_count()
        return min(wanted, MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else wanted

    @property
    def is_this_process(self) -> bool:
        return (self.workers == 1 if self.isolates else self.local_workers == 1) and not self.scheduler


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow_parent() -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # Which also ends the programs that it started.

    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A worker that is spawned meanwhile does not run the user's script again, which may have no guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@dataclass(frozen=True)
class _LocalWorkers:
    executor: Executor
    count: int

    def result_of(self, future: Future[Result]) -> Result:
        return future.result()


@contextmanager
def _local_workers(workers: int) -> Iterator[_LocalWorkers]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield _LocalWorkers(pool, workers)
    except BrokenExecutor:
        raise KibitzError(
            "workers", "a worker process died: unless your own code ended it, run the same command to go on"
        ) from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()  # Jobs that were started ahead are no longer wanted.
        pool.shutdown()


def results_of(
    function: Callable[[Job], Result], jobs: Iterable[Job], cluster: Cluster, *, imports_script: bool = True
) -> Generator[Result, None, None]:
    """Close the generator to drop the jobs that remain. Local workers import the main script, unless told not to."""
    if cluster.is_this_process:
        yield from map(function, jobs)
        return
    with dask_workers(cluster.scheduler) if cluster.scheduler else _local_workers(cluster.local_workers) as workers:
        waiting = iter(jobs)
        running: deque[Future[Result]] = deque()
        while True:
            for job in islice(waiting, JOBS_AHEAD * workers.count - len(running)):
                with nullcontext() if imports_script or cluster.scheduler else _script_hidden():
                    running.append(workers.executor.submit(function, job))
            if not running:
                return
            yield workers.result_of(running.popleft())
