"""A Dask cluster that outlives a match, or that is broken."""

import sys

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


@pytest.fixture(scope="module")
def cluster():
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1", "protocol": "tcp://"}
    with LocalCluster(n_workers=1, processes=False, **options) as running:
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
        (KilledWorker("job", None, 3), "Dask workers died again and again"),
        (ModuleNotFoundError("No module named 'kibitz'"), "cannot load the work"),
    ],
)
def test_what_dask_raises_becomes_one_line(cluster, error, expected):
    with pytest.raises(kibitz.KibitzError, match=expected):
        list(results_of(fail, [error], Cluster(scheduler=cluster.scheduler_address)))


def test_a_cluster_with_no_workers_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(dask, "IDLE_SECONDS", 0.1)
    with LocalCluster(
        n_workers=0, processes=False, dashboard_address=None, host="127.0.0.1", protocol="tcp://"
    ) as empty:
        done = run_here("arena", "random", "random", "--scheduler", empty.scheduler_address)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "the cluster has had no workers" in done.stderr
