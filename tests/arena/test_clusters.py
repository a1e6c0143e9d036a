"""A Dask cluster that outlives a match, or that is broken."""

import logging
import sys
from types import SimpleNamespace

import pytest
from distributed import KilledWorker, LocalCluster

import kibitz
from kibitz.batch import dask
from kibitz.batch.pool import Cluster, results_of
from support import run_here

BOT = """import json, sys
for line in sys.stdin:
    open({mark!r}, "w").close()
    print(json.dumps({{"moves": [{{"move": "wall"}}]}}), flush=True)
"""


def local_cluster(workers):
    addresses = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, processes=False, **addresses)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(1) as running:
        yield running


def test_a_program_that_was_edited_between_matches_is_started_afresh(cluster, tmp_path):
    for version in ("old", "new"):
        (tmp_path / "bot.py").write_text(BOT.format(mark=str(tmp_path / version)))
        player = f"engine:{sys.executable} {tmp_path / 'bot.py'}"
        run_here("arena", "random", player, "--game", "domino", "--games", 2, "--scheduler", cluster.scheduler_address)
        assert (tmp_path / version).exists()


def fail(error):
    raise error


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (KilledWorker("job", SimpleNamespace(address="a worker"), 3), "Dask workers died again and again"),
        (ModuleNotFoundError("No module named 'kibitz'"), "cannot load the work"),
    ],
)
def test_what_dask_raises_becomes_one_line(cluster, error, expected):
    with pytest.raises(kibitz.KibitzError, match=expected):
        list(results_of(fail, [error], Cluster(scheduler=cluster.scheduler_address)))


@pytest.mark.parametrize("source", ["distributed.client", "distributed.batched", "tornado.application"])
def test_dask_logs_no_tracebacks_of_its_own_while_it_works_for_us(cluster, source):
    log = logging.getLogger(source)
    with dask.dask_workers(cluster.scheduler_address):
        assert not log.isEnabledFor(logging.CRITICAL)
    assert log.isEnabledFor(logging.CRITICAL)


def test_a_cluster_with_no_workers_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(dask, "IDLE_SECONDS", 0.1)
    with local_cluster(0) as empty:
        done = run_here("arena", "random", "random", "--scheduler", empty.scheduler_address)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "the cluster has had no workers" in done.stderr
