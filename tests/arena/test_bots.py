"""Users' bots that change, hang or raise, and the folders that they play into."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

import kibitz
from kibitz import KibitzError
from kibitz.arena.spreading import cluster_for
from kibitz.batch import pool
from support import COMMAND, run_here

play = partial(kibitz.tournament, game="domino", games=2, playouts=1)
ARENA = ["arena", "--game", "domino", "--playouts", "1"]
BOT = """
import functools, json, sys
import kibitz
import helping

FIRST, ORDER, seen = 0, {"step": [1]}, []

@functools.cache
def picked(count):
    return FIRST * count

def making(shift):
    def inner(view, step=1):
        import lately
        seen.append(view)
        moves = kibitz.moves(view).moves[:: step * ORDER["step"][0]]
        return moves[picked(len(moves)) + helping.offset() + lately.OFFSET + shift].move
    return inner

class Player:
    def __init__(self, depth):
        self.depth = depth
    def think(self, view):
        return choose(view)
    def __call__(self, view):
        return self.think(view)

choose = making(0)
player = Player(3)
bound = functools.partial(choose, step=+1)
GAMES = 2
if __name__ == "__main__":
    for line in sys.stdin:
        print(line, file=open(sys.argv[1], "a"))
        print(json.dumps({"moves": [{"move": choose(json.loads(line)["position"])}]}), flush=True)
"""
FILES = {"bot.py": BOT, "helping.py": "def offset(): return 0", "lately.py": "OFFSET = 0", "log.txt": ""}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    forget_modules()


def forget_modules():
    for name in ("helping", "lately"):
        sys.modules.pop(name, None)


def function(name):
    forget_modules()
    exec(Path("bot.py").read_text(), names := {"__name__": "my_script"})
    return names[name]


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


@pytest.mark.parametrize(
    ("name", "change", "part"),
    [
        ("choose", ("bot.py", "view, step=1", "view, step=-1"), "default arguments"),
        ("choose", ("bot.py", "FIRST * count", "FIRST * count - 1"), "picked > function > code"),
        ("choose", ("bot.py", "seen = 0,", "seen = -1,"), "FIRST"),
        ("choose", ("bot.py", "[1]}", "[-1]}"), "ORDER"),
        ("choose", ("bot.py", "making(0)", "making(-1)"), "shift"),
        ("choose", ("helping.py", "0", "-1"), "helping.offset > code"),
        ("choose", ("lately.py", "0", "-1"), "lately.py"),
        ("player", ("bot.py", "Player(3)", "Player(4)"), "depth"),
        ("player", ("bot.py", "return choose(view)", "return bound(view)"), "think > code"),
        ("bound", ("bot.py", "step=+1", "step=-1"), "arguments"),
    ],
)
def test_a_folder_refuses_a_function_that_has_changed(name, change, part):
    play({"mine": function(name), "r": "random"}, out="league")
    edit(*change)
    with pytest.raises(KibitzError, match=rf"^entrants.mine: .*{part} has changed.*another folder.*delete league"):
        play({"mine": function(name), "r": "random"}, out="league", games=4)
    Path("league/fingerprints.json").unlink()
    assert play({"mine": function(name), "r": "random"}, out="league", games=4).games == 4


def test_neither_a_functions_memory_nor_the_rest_of_its_script_is_a_change():
    entrants = {"mine": function("player"), "r": "random"}
    assert [play(entrants, out="league", games=games).games for games in (2, 4)] == [2, 4]
    edit("bot.py", "GAMES = 2", "GAMES = 6")
    assert play(entrants | {"mine": function("player")}, out="league", games=6).games == 6


@pytest.mark.parametrize("entrant", ["python:bot.py:choose", f"engine:{sys.executable} bot.py log.txt"])
def test_a_match_refuses_a_file_that_has_changed_but_not_a_log(entrant):
    command = [*ARENA, entrant, "random", "--workers", 1, "--out", "match", "--games"]
    assert [run_here(*command, games).returncode for games in (2, 4)] == [0, 0]
    for name in ("lately.py", "bot.py"):
        edit(name, "= 0", "= -1")
        assert f"challenger: {name} has changed since" in run_here(*command, 6).stderr
        edit(name, "= -1", "= 0")
    assert run_here(*command, 4).returncode == 0


def test_every_program_gets_the_history():
    run_here(*ARENA, f"engine:{sys.executable} bot.py log.txt", "random", "--games", 2, "--workers", 1)
    assert json.loads(Path("log.txt").read_text().split("\n\n")[2])["history"][0] == {"seat": 0, "move": "wall"}
    assert "engine:COMMAND" in run_here(*ARENA, "engine+history:./bot", "random").stderr


@pytest.mark.parametrize("reports", [True, False])
def test_a_folder_remembers_its_sequential_test(reports):
    command = [*ARENA, "keeper", "random", "--games", 400, "--workers", 1, "--out", "match", "--json"]
    tested = json.loads(run_here(*command, "--sprt", 200).stdout)
    if not reports:  # As after a kill.
        Path("match/summary.json").unlink()
    assert (json.loads(run_here(*command).stdout), tested["verdict"]) == (tested, "stronger")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(
            ("arena random random --out mine", name)
            for name in ("games.csv", "summary.json", "win-rate.png", "records/deal-0000-seat-0.json")
        ),
        *(("arena random random greedy --out mine", name) for name in ("standings.csv", "ratings.png")),
        ("bench --only plan --instances mine", "plan.jsonl"),
        ("bench --only plan --instances mine", "plan.answers.jsonl"),
        ("bench --only plan --solver kibitz --out mine", "runs.csv"),
        ("puzzle quartex-points --panel mine/week.svg", "week-answer.svg"),
    ],
)
def test_a_users_own_file_in_the_folder_is_not_replaced(command, name):
    (own := Path("mine", name)).parent.mkdir(parents=True)
    own.write_text("mine")
    done = run_here(*command.split())
    assert (done.returncode, done.stderr.startswith(f"kibitz: {own}: is a file that")) == (2, True)
    assert [(path, path.read_text()) for path in Path("mine").rglob("*") if path.is_file()] == [(own, "mine")]


def test_nor_does_python_replace_it():
    Path("games.csv").write_text("mine")
    with pytest.raises(KibitzError, match="no tournament wrote"):
        play({"a": "random", "b": "greedy"}, out=".")


BAD_BOTS = """
import asyncio, itertools, os, time
def cancelled(view): raise asyncio.CancelledError
class Odd(Exception):
    def __str__(self): return self.missing
def odd(view): raise Odd
def leaves(view): os._exit(0)
def stuck(view):
    print(os.getpid(), file=open("pids.txt", "a"), flush=True)
    time.sleep(300)
def deaf(view): sum(itertools.count())
if __name__ == "__main__":
    stuck(input())
"""


@pytest.mark.parametrize(
    ("name", "workers", "cause"),
    [
        ("cancelled", 1, "raised CancelledError (bad.py, line 3)"),
        ("odd", 1, "raised Odd (bad.py, line 6)"),
        ("odd", 2, "raised Odd (bad.py, line 6)"),
        ("leaves", 2, "crashed"),
        ("deaf", 2, "gave no answer in"),
    ],
)
def test_a_bad_function_forfeits(name, workers, cause):
    Path("bad.py").write_text(BAD_BOTS)
    patience = ["--patience", 0.3] * (name == "deaf")
    done = run_here(*ARENA, f"python:bad.py:{name}", "greedy", "--games", 2, "--workers", workers, *patience, "--json")
    [forfeit] = json.loads(done.stdout)["forfeited"]
    assert (forfeit["games"], forfeit["cause"][: len(cause)]) == (2, cause)


def test_on_one_core_too_a_bot_plays_on_a_worker(monkeypatch):
    monkeypatch.setattr(pool, "core_count", lambda: 1)
    assert [cluster_for([entrant], None).is_this_process for entrant in ("python:bot.py:choose", "random")] == [
        False,
        True,
    ]


def is_running(pid):
    with suppress(ProcessLookupError, FileNotFoundError):
        os.kill(pid, 0)
        return sys.platform != "linux" or Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


@pytest.mark.parametrize(
    ("entrant", "workers", "ending"),
    [
        (f"engine:{sys.executable} bad.py", 1, signal.SIGINT),
        (f"engine:{sys.executable} bad.py", 2, signal.SIGINT),
        (f"engine:{sys.executable} bad.py", 1, signal.SIGTERM),
        ("python:bad.py:stuck", 1, signal.SIGINT),
        ("python:bad.py:stuck", 2, signal.SIGINT),
    ],
)
def test_one_signal_ends_a_match_and_its_stuck_bot(entrant, workers, ending):
    Path("bad.py").write_text(BAD_BOTS)
    command = [*COMMAND, *ARENA, f"sleepy={entrant}", "greedy", "--workers", str(workers), "--patience", "300"]
    usual_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background run inherits an ignored one.
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=usual_ctrl_c) as match:
        while len(pids := Path("pids.txt").read_text().split() if Path("pids.txt").exists() else []) < workers:
            assert match.poll() is None
            time.sleep(0.05)
        match.send_signal(ending)
        said = match.communicate(timeout=100)[1]
    assert (match.returncode, "Traceback" in said) == (130 if ending == signal.SIGINT else -ending, False)
    assert [pid for pid in pids if is_running(int(pid))] == []
    is_here = entrant.startswith("python") and workers == 1
    assert ("while sleepy was thinking" in said and "(bad.py, line 10)" in said) == is_here
