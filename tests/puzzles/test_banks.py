import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from kibitz.api import banks
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster
from kibitz_models.errors import KibitzError
from support import COMMAND, run, run_here

COUNT = 70
BANK = ["puzzle", "quartex-fill", "--grade", "easy", "--count", str(COUNT), "--bank"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def whole_bank(tmp_path_factory):
    path = tmp_path_factory.mktemp("bank") / "whole.jsonl"
    assert f"{COUNT}/{COUNT}" in run(*BANK, path, "--workers", 1).stderr
    return path.read_text()


def wait_for_lines(path, count, process):
    while not path.exists() or path.read_text().count("\n") < count:
        assert process.poll() is None
        time.sleep(0.005)


def test_a_killed_bank_resumes_with_nothing_lost_and_nothing_twice(tmp_path, whole_bank):
    path = tmp_path / "bank.jsonl"
    with subprocess.Popen([*COMMAND, *BANK, path], **QUIET) as process:
        wait_for_lines(path, 10, process)
        process.kill()
    path.write_bytes(path.read_bytes()[:-30])
    assert run(*BANK, path).returncode == 0
    assert path.read_text() == whole_bank
    assert len({json.loads(line)["likeness"] for line in whole_bank.splitlines()}) == COUNT
    assert len(run("puzzle", "--bank", path, "--count", 7).stdout.split()) == 7
    assert "this bank holds easy quartex-fill" in run("puzzle", "domino-groups", "--bank", path).stderr


def test_a_bank_keeps_to_its_size_and_joined_banks_rise(tmp_path):
    hard, easy, joined = (tmp_path / f"{name}.jsonl" for name in ("hard", "easy", "joined"))
    order = ["puzzle", "quartex-points", "--count", 2, "--workers", 1]
    for path in (hard, easy):
        assert run_here(*order, "--size", "3x3", "--grade", path.stem, "--bank", path).returncode == 0
    assert "holds puzzles of size 3x3" in run_here(*order, "--grade", "easy", "--bank", easy).stderr
    joined.write_text(hard.read_text() + easy.read_text())
    listed = run_here("puzzle", "--bank", joined, "--grade", "rising").stdout.split()
    assert [puzzle_id[:3] for puzzle_id in listed] == ["Q1E", "Q1E", "Q1H", "Q1H"]


def test_repeats_are_left_out_and_a_dry_well_is_reported(monkeypatch):
    monkeypatch.setattr("kibitz.games.domino.puzzle.RECIPES", {"easy": (4, 4, 2)})
    monkeypatch.setattr(banks, "MOST_REPEATS_IN_A_ROW", 30)
    with pytest.raises(KibitzError, match=r"after \d puzzles, only repeats"):
        list(banks.grow_bank("domino-groups", "easy", 0, 9, None, Cluster(workers=1)))


def test_a_journal_keeps_other_writers_out_and_other_files_whole(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes")
    assert run(*BANK, path).returncode == 2
    with Journal(path):
        assert "another run" in run(*BANK, path).stderr
    assert path.read_text() == "my notes"


def test_dask_gives_the_same_results_with_a_worker_killed(tmp_path, whole_bank):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    dask = Path(sys.executable).with_name("dask")
    address = f"tcp://127.0.0.1:{port}"
    path = tmp_path / "bank.jsonl"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **QUIET))
            stack.callback(process.kill)
            return process

        start(dask, "scheduler", "--port", str(port), *local)
        workers = [start(dask, "worker", address, "--nthreads", "1", "--no-nanny", *local) for _ in range(2)]
        from distributed import Client

        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        banking = start(*COMMAND, *BANK, path, "--scheduler", address)
        wait_for_lines(path, 10, banking)
        workers[0].kill()
        assert path.read_text().count("\n") < COUNT
        assert (banking.wait(240), path.read_text()) == (0, whole_bank)

        match = ["arena", "kibitz", "greedy", "--game", "domino", "--games", 8, "--playouts", 50, "--out"]
        run(*match, tmp_path / "there", "--scheduler", address)
        run(*match, tmp_path / "here", "--workers", 1)
        assert (tmp_path / "there" / "games.csv").read_text() == (tmp_path / "here" / "games.csv").read_text()


@pytest.mark.parametrize(("line_end", "last"), [("\r", ""), ("\r\n", "\r\n"), ("\n", "")])
def test_a_bank_with_other_line_ends_grows_without_loss(tmp_path, whole_bank, line_end, last):
    lines, path = whole_bank.splitlines(), tmp_path / "bank.jsonl"
    path.write_bytes((line_end.join(lines[:3]) + last).encode())
    assert len(list(banks.grow_bank("quartex-fill", "easy", 0, 5, path, Cluster(workers=1)))) == 5
    assert path.read_text().splitlines() == lines[:5]


def test_a_bank_in_utf_16_is_read_but_not_mixed(tmp_path, whole_bank):
    path = tmp_path / "bank.jsonl"
    path.write_text(whole_bank, "utf-16")
    assert len(list(banks.ids_in_bank(path))) == COUNT
    with pytest.raises(KibitzError, match="UTF-16"):
        list(banks.grow_bank("quartex-fill", "easy", 0, COUNT + 1, path, Cluster(workers=1)))
    assert path.read_text("utf-16") == whole_bank
