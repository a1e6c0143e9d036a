"""Jobs on a Dask cluster. Whatever is wrong with the cluster is said in one line."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

from kibitz_models.errors import KibitzError
from kibitz_models.extras import require

Result = TypeVar("Result")

CONNECT_SECONDS = 10
IDLE_SECONDS = 15.0  # Long enough for a worker that was killed to be started again.
_DASK_LOGS = ("distributed", "distributed.client", "tornado.application")  # Dask gives each a level of its own.
_GO_ON = "run the same command to go on"


class DaskWorkers:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.executor = client.get_executor(pure=False)
        self.count = max(self._threads(), 1)

    def _threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:  # What a closed client raises depends on how far its closing has got.
            raise CancelledError from error

    def result_of(self, future: Future[Result]) -> Result:
        last_staffed = monotonic()
        while not wait([future], timeout=1).done:
            if self._threads():
                last_staffed = monotonic()
            elif monotonic() - last_staffed > IDLE_SECONDS:
                way_on = f"start some with `dask worker {self._address}`, and {_GO_ON}"
                raise KibitzError("scheduler", f"the cluster has had no workers for {IDLE_SECONDS:g} s: {way_on}")
        return future.result()


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Whichever part of Dask first finds a connection closed logs a traceback."""
    usual = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
    for log in usual:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in usual.items():
            log.setLevel(level)


@contextmanager
def dask_workers(address: str) -> Iterator[DaskWorkers]:
    require("distributed", "cluster", "scheduler")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise KibitzError("scheduler", f"no Dask scheduler answers at {address}: {error}") from None
    with _without_dask_logs(), client:
        try:
            yield DaskWorkers(client, address)
        except CancelledError:
            raise KibitzError("scheduler", f"the connection was lost; {_GO_ON}") from None
        except KilledWorker:
            cause = "Dask workers died again and again on one job: see their logs for the cause"
            raise KibitzError("scheduler", f"{cause}, and {_GO_ON}") from None
        except (ImportError, RuntimeError) as error:
            if not isinstance(missing := error.__cause__ or error, ImportError) and "deserializ" not in str(error):
                raise
            cause = str(missing).strip().partition("\n")[0]
            raise KibitzError(
                "scheduler", f"the cluster cannot load the work ({cause}): install this Kibitz on all of it"
            ) from None
