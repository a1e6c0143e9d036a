"""Whole runs of `kibitz bench --solver`: with real peers, and with solvers that misbehave."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest
from PIL import Image

from kibitz.bench import entrants
from support import COMMAND, EXAMPLES, need_program, run, run_here

# It answers as its request's id says, and logs each request with its own process and those that it starts.
PROGRAM = """
import json, os, subprocess, sys, threading, time

def log(*words):
    with open(sys.argv[1], "a") as file:
        print(*words, file=file)

for line in sys.stdin:
    name, reply = json.loads(line)["id"], '{"status": "impossible"}'
    log(name, os.getpid(), os.environ["OMP_NUM_THREADS"])
    if name == "practice":
        time.sleep(float(os.environ.get("START_UP", 0)))
    if name in ("hangs", "escapes") and not os.path.exists("go on"):
        leave = "import subprocess as s; print(s.Popen(['sleep', '600'], start_new_session=True, stdout=-3).pid)"
        log("stray", int(subprocess.check_output([sys.executable, "-c", leave])), 1)
        time.sleep(600 * (name == "hangs"))
    if name == "crashes":
        os.abort()
    if name == "grows":
        kept = b"x" * 300 * 2**20
        time.sleep(600)
    print({"babbles": "Welcome!" + "," * 300_000, "declines": '{"status": "unsupported"}'}.get(name, reply), flush=True)
"""
FUNCTION = """
import ctypes, numpy

def solve(request):
    print("thinking")
    if request["id"] in ("segfaults", "practice"):
        ctypes.string_at(0)
    if request["id"] == "raises":
        raise ValueError("no idea")
    return {"status": "impossible", "extra": numpy.int64(1)} if request["id"] == "right" else {1, 2}
"""
IMPOSSIBLE = {"command": "fill", "shape": "2x1", "tiles": "YYYY RRRR"}


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def arguments(folder, *names, name="mine"):
    """For the program on impossible fills with these ids, whose answers are known."""
    (folder / "solver.py").write_text(PROGRAM)
    (folder / "own.jsonl").write_text("".join(json.dumps(IMPOSSIBLE | {"id": name}) + "\n" for name in names))
    known = (json.dumps({"id": name, "status": "impossible", "proven": True}) + "\n" for name in names)
    (folder / "own.answers.jsonl").write_text("".join(known))
    solver = f"{name}=engine:{shlex.quote(sys.executable)} solver.py log.txt"
    return ["bench", "--problems", "own.jsonl", "--solver", solver, "--out", "results"]


def logged(folder):
    path = folder / "log.txt"
    return [line.split() for line in path.read_text().splitlines()] if path.exists() else []


def survivors(folder):
    return [pid for _, pid, _ in logged(folder) if psutil.pid_exists(int(pid))]


def wait_until(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def test_real_peers_agree_with_kibitz_in_every_family(tmp_path):
    need_program("minizinc")
    solvers = ["kibitz", "cpsat", "scip", "highs", "cadical", "minizinc:gecode"]
    run_here("bench", "--instances", tmp_path, "--count", 1, "--seed", 4)
    requests = [path.read_text() for path in sorted(tmp_path.glob("*.jsonl")) if "answers" not in path.name]
    requests.append(json.dumps({"command": "fill", "shape": "2x2", "tiles": "YYRR YYRR YYRR YRBP"}))
    (tmp_path / "all.jsonl").write_text("".join(requests))
    options = [word for solver in solvers for word in ("--solver", solver)]
    done = run("bench", "--problems", "all.jsonl", *options, "--limit", 100, "--out", "results", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    rows = rows_of(tmp_path / "results" / "runs.csv")
    assert list(rows[0])[:6] == ["family", "instance", "solver", "status", "seconds", "correct"]
    unable = {(row["family"], row["solver"]) for row in rows if row["status"] == "unsupported"}
    assert unable == {
        ("all-count", "scip"),
        ("all-count", "highs"),
        ("all-plan", "cadical"),
        ("all-grouping", "cadical"),
    }
    assert Counter(row["correct"] for row in rows) == {"true": 38, "": 4}
    assert {row["status"] for row in rows if row["instance"] == "7"} == {"impossible"}
    assert all((float(row["build_seconds"]) > 0) == (row["solver"] != "kibitz") for row in rows if row["correct"])
    summary = json.loads((tmp_path / "results" / "summary.json").read_text())
    assert ("CaDiCaL" in summary["versions"]["cadical"], " GB" in summary["machines"][0]) == (True, True)
    assert all(row["solved"] == row["problems"] for row in summary["table"])
    assert Image.open(tmp_path / "results" / "cactus.png").width > 600
    assert "cannot express it" in done.stdout


def test_no_peer_claims_a_proof_when_its_time_runs_out(tmp_path):
    need_program("minizinc")
    (tmp_path / "hard.jsonl").write_text('{"command": "fill", "shape": "3x3", "count": true}')
    options = ["--solver", "cpsat", "--solver", "cadical", "--solver", "minizinc:gecode", "--limit", 0.3, "--json"]
    done = run("bench", "--problems", tmp_path / "hard.jsonl", *options)
    statuses = [row["status"] for row in json.loads(done.stdout)["runs"]]
    assert (done.returncode, [status in ("timeout", "unknown") for status in statuses]) == (0, [True] * 3)


def test_the_manuals_example_is_checked_without_kibitz_being_entered():
    solver = f"python:{EXAMPLES / 'my_solver.py'}:solve"
    done = run("bench", "--only", "grouping", "--count", 1, "--solver", solver, "--limit", 100, "--json")
    [row] = json.loads(done.stdout)["runs"]
    assert (done.returncode, row["solver"], row["correct"], row["confirmed_by"]) == (
        0,
        solver,
        True,
        ["the known answer"],
    )


def test_a_program_that_misbehaves_loses_that_run_alone_and_leaves_no_process(tmp_path):
    names = ["hangs", "crashes", "babbles", "grows", "declines", "escapes", "right"]
    options = [*arguments(tmp_path, *names, name="@$x$"), "--limit", 3, "--memory", 200]
    done = run(*options, cwd=tmp_path)
    assert (done.returncode, survivors(tmp_path)) == (0, [])
    assert {threads for _, _, threads in logged(tmp_path)} == {"1"}
    assert len({pid for _, pid, _ in logged(tmp_path)}) == len(names) + 2
    rows = rows_of(tmp_path / "results" / "runs.csv")
    assert [row["status"] for row in rows] == [
        "timeout",
        "crashed",
        "nonsense",
        "memory",
        "unsupported",
        "impossible",
        "impossible",
    ]
    [total] = rows_of(tmp_path / "results" / "table.csv")
    par2 = (4 * 2 * 3 + sum(float(row["seconds"]) for row in rows[-2:])) / 6
    assert (total["solver"], total["problems"], total["solved"]) == ("'@$x$", "6", "2")
    assert float(total["par2"]) == pytest.approx(par2, abs=1e-5)
    assert ",,...' is not a dict or a JSON object" in " ".join(done.stdout.split())
    assert "does not compare with the others" in " ".join(done.stdout.split())
    assert run(*options, cwd=tmp_path).stdout == done.stdout


def test_a_function_that_misbehaves_loses_that_run_alone(tmp_path):
    arguments(tmp_path, "segfaults", "raises", "returns a set", "right")
    (tmp_path / "mine.py").write_text(FUNCTION)
    done = run("bench", "--problems", "own.jsonl", "--solver", "python:mine.py:solve", "--json", cwd=tmp_path)
    rows = json.loads(done.stdout)["runs"]
    assert [row["status"] for row in rows] == ["crashed", "crashed", "nonsense", "impossible"]
    assert rows[1]["note"] == "raised ValueError: no idea (mine.py, line 9)"
    assert "failed on the practice request" in rows[3]["note"]


def test_starting_up_is_not_held_to_the_limit(tmp_path):
    slow = os.environ | {"START_UP": "2.6"}
    run(*arguments(tmp_path, "right"), "--limit", 1.5, "--patience", 100, cwd=tmp_path, env=slow)
    assert [row["correct"] for row in rows_of(tmp_path / "results" / "runs.csv")] == ["true"]


def test_a_false_claim_is_reported_loudly(tmp_path):
    options = arguments(tmp_path, "a")
    (tmp_path / "own.jsonl").write_text('{"id": "b", "command": "fill", "shape": "2x1"}')
    done = run(*options, cwd=tmp_path)
    assert (done.returncode, rows_of(tmp_path / "results" / "runs.csv")[0]["correct"]) == (1, "false")
    assert "DISAGREEMENT" in done.stderr
    assert "own, b: mine is wrong: it says that it is impossible, but the known answer shows" in done.stderr


@pytest.mark.parametrize(("workers", "stop"), [(1, signal.SIGKILL), (2, signal.SIGKILL), (1, signal.SIGINT)])
def test_a_run_that_is_stopped_leaves_no_process_and_goes_on(workers, stop, tmp_path):
    options = [*arguments(tmp_path, "first", "hangs"), "--limit", "500", "--workers", str(workers)]
    journal = tmp_path / "results" / "runs.jsonl"
    with subprocess.Popen([*COMMAND, *options], cwd=tmp_path, start_new_session=True) as command:
        wait_until(lambda: "stray" in str(logged(tmp_path)) and journal.exists() and journal.read_text())
        os.killpg(command.pid, stop)
    assert command.returncode == (130 if stop == signal.SIGINT else -stop)
    wait_until(lambda: not survivors(tmp_path))
    (tmp_path / "go on").touch()
    assert run(*options, cwd=tmp_path).returncode == 0
    assert [row["correct"] for row in rows_of(tmp_path / "results" / "runs.csv")] == ["true", "true"]
    assert Counter(name for name, _, _ in logged(tmp_path)) == {"practice": 6, "first": 1, "hangs": 2, "stray": 1}


def test_a_stored_run_is_used_only_for_the_same_solver_request_and_limits(tmp_path):
    def runs_made(*more):
        assert run_here(*options, "--workers", 1, *more, cwd=tmp_path).returncode == 0
        return sum(name == "a" for name, _, _ in logged(tmp_path))

    options = arguments(tmp_path, "a")
    assert (runs_made(), runs_made(), runs_made("--limit", 20), runs_made()) == (1, 1, 2, 2)
    (tmp_path / "solver.py").write_text(PROGRAM + "# Edited.")
    assert (runs_made(), runs_made()) == (3, 3)
    (tmp_path / "own.jsonl").write_text(json.dumps(IMPOSSIBLE | {"id": "a", "shape": "1x2"}))
    assert runs_made() == 4


def test_a_dask_cluster_makes_the_runs():
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", dashboard_address=None
    ) as dask:
        done = run(
            "bench",
            "--solver",
            "kibitz",
            "--only",
            "count",
            "--count",
            1,
            "--json",
            "--scheduler",
            dask.scheduler_address,
        )
        assert dask.scheduler.n_tasks == 1
    assert [row["correct"] for row in json.loads(done.stdout)["runs"]] == [True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--solver cpsatt", "--solver: unknown solver 'cpsatt'; did you mean 'cpsat'?"),
        ("--solver cadical", 'run pip install ".[peers]"'),
        ("--solver minizinc:gecode", "apt-get install minizinc"),
        ("--solver kibitz,cpsat", "give --solver once for each"),
        (f"--solver engine:{EXAMPLES / 'my_solver.py'}", "is not executable"),
        ("--solver engine:nowhere", "--solver: there is no program 'nowhere' to run"),
        ("--solver python:nowhere.py:solve", "--solver: there is no file 'nowhere.py'"),
        ("--solver a=kibitz --solver a=cpsat", "--solver: two are named 'a'"),
        ("--solver kibitz --only double-6", "--only: unknown family 'double-6'; choose from plan, fill-open"),
        ("--solver kibitz --limit nan", "it should be over 0"),
    ],
)
def test_what_is_missing_or_mistaken_is_named(options, message, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("kibitz_models.extras.find_spec", lambda _: None)
    done = run_here("bench", *options.split())
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_solver_that_minizinc_lacks_is_named_with_those_that_it_has():
    need_program("minizinc")
    with pytest.raises(entrants.KibitzError, match=r"MiniZinc has no solver 'nothing'\. It has .*gecode"):
        entrants.entrant_of("name", "minizinc:nothing")
