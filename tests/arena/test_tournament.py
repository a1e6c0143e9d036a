import csv
import json
import random
import shlex
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

import kibitz
from kibitz import KibitzError
from support import code_blocks

BOT = """
import random
import kibitz

def choose(view):
    print("thinking")
    return random.choice(kibitz.moves(view).moves).move

def broken(view):
    return {}["key"]
"""
play = partial(kibitz.tournament, game="domino", games=4, playouts=1)


def any_move(view):
    return random.choice(kibitz.moves(view).moves).move


ENTRANTS = {"mine": any_move, "k": "keeper", "r": "random"}


@pytest.fixture(scope="module")
def whole():
    return play(ENTRANTS, games=8)


@pytest.fixture
def bot(tmp_path, monkeypatch):
    (tmp_path / "my_own_bot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_standings_and_the_cross_table_agree(whole):
    assert (whole.standings[0].name, whole.games, whole.complete) == ("k", 8, True)
    assert [p.share for p in whole.standings] == sorted((p.share for p in whole.standings), reverse=True)
    assert whole.cross_table["k"]["r"] > 0.8
    for placing in whole.standings:
        row = whole.cross_table[placing.name]
        assert placing.share == pytest.approx(sum(row.values()) / 2, abs=1e-4)
        assert placing.interval[0] <= placing.share <= placing.interval[1]
        assert placing.elo_interval[0] < placing.elo < placing.elo_interval[1]
        assert [share + whole.cross_table[rival][placing.name] for rival, share in row.items()] == [1, 1]
    assert json.loads(json.dumps(kibitz.to_json(whole), allow_nan=False))["cross_table"] == whole.cross_table


def test_with_three_seats_each_side_plays_alone_in_turn_and_equals_get_a_half():
    result = play({"a": "keeper", "b": "keeper"}, players=3, workers=1)
    assert (result.games, result.cross_table) == (6, {"a": {"b": 0.5}, "b": {"a": 0.5}})
    assert [placing.elo for placing in result.standings] == [0, 0]


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu"])
def test_a_stateful_callable_plays_here_and_sees_only_its_view(game):
    class Watcher(list):
        def __call__(self, view):
            self.append(view)
            return any_move(view)

    watcher, stream = Watcher(), random.getstate()
    play({"w": watcher, "r": "random"}, game=game, games=2)
    assert {view.to_move for view in watcher} == {0, 1}
    assert all(view == view.view(view.to_move) for view in watcher)
    assert isinstance(watcher[0].to_json()["players"][1]["hand"], int)
    assert random.getstate() == stream


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError: division by zero (test_tournament.py, line"),
        (lambda view: sys.exit(3), "raised SystemExit: 3"),
        (lambda view: view.play("nonsense"), "raised UnreadableError"),
        (lambda view: None, "returned None, not a move as text"),
        (lambda view: kibitz.moves(view).moves[0], "returned a value of type Move"),
        (lambda view: "keep", "moved illegally: this is the draw phase"),
    ],
)
def test_a_faulty_function_forfeits_and_the_user_is_told_why(function, cause):
    with pytest.warns(RuntimeWarning, match="bug forfeited 6 games"):
        result = play({"r": "random", "bug": function}, players=3)
    (forfeit,), last = result.forfeits, result.standings[-1]
    assert (last.name, last.share, last.forfeits) == ("bug", 0, 6)
    assert cause in forfeit.cause
    assert cause in " ".join(str(result).split())


def test_dask_gives_the_same_result(whole):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **local) as cluster:
        assert play(ENTRANTS, games=8, scheduler=cluster.scheduler_address) == whole


def test_a_script_with_no_guard_runs_once_and_its_closures_reach_workers(tmp_path, whole):
    script = """
import json, random, kibitz
print("started")
def making(pick):
    return lambda view: pick(kibitz.moves(view).moves).move
entrants = {"mine": making(lambda moves: random.choice(moves)), "k": "keeper", "r": "random"}
print(json.dumps(kibitz.to_json(kibitz.tournament(entrants, game="domino", games=8, playouts=1, workers=2).standings)))
"""
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert done.stdout.splitlines() == ["started", json.dumps(kibitz.to_json(whole.standings))], done.stderr


def test_a_killed_tournament_resumes_and_a_longer_one_extends_it(tmp_path, whole):
    play(ENTRANTS, out=tmp_path, records=True)
    journal, records = tmp_path / "games.jsonl", {path: path.read_text() for path in tmp_path.glob("records/*/*")}
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:-1])[:-20])
    max(records).unlink()
    assert play(ENTRANTS, games=8, out=tmp_path, records=True) == whole
    assert {path: path.read_text() for path in records} == records
    assert (len(records), len(list(tmp_path.glob("records/*/*")))) == (12, 24)
    assert json.loads((tmp_path / "summary.json").read_text()) == kibitz.to_json(whole)
    assert (tmp_path / "ratings.png").read_bytes().startswith(b"\x89PNG")


def test_ctrl_c_gives_the_whole_rounds_so_far_even_inside_a_hint(whole):
    calls = []

    def interrupted(view):
        calls.append(view)
        if len(calls) == 400:
            signal.raise_signal(signal.SIGINT)
            kibitz.hint(view, playouts=10**9)
        return any_move(view)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background run inherits an ignored one.
    try:
        with pytest.warns(kibitz.KibitzWarning, match="Ctrl-C came while mine was thinking"):
            result = play(ENTRANTS | {"mine": interrupted}, games=1000)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (result.complete, len(calls)) == (False, 400)
    assert result.standings == play(ENTRANTS, games=result.games).standings


def test_a_folder_refuses_other_settings_by_name(tmp_path, command_line):
    entrants = {"a": lambda view: kibitz.moves(view).moves[0].move, "b": "random"}
    play(entrants, games=2, out=tmp_path / "t", options={"lead": 1})
    journal = (tmp_path / "t" / "games.jsonl").read_text()
    for others, change, message in [
        (entrants, {"seed": 1}, "seed: that tournament was played with 0"),
        (entrants, {"options": {}}, "options.lead: that tournament was played with 1"),
        (entrants | {"b": "keeper"}, {}, "entrants.b: that tournament was played with 'random'"),
        (entrants | {"c": "keeper"}, {}, "entrants.c: that tournament was played without it"),
        (entrants | {"a": lambda view: kibitz.moves(view).moves[-1].move}, {}, "entrants.a: that tournament"),
        (dict(reversed(entrants.items())), {}, "order: that tournament"),
    ]:
        with pytest.raises(KibitzError, match=message):
            play(others, out=tmp_path / "t", **{"options": {"lead": 1}} | change)
    match = ["arena", "random", "random", "--game", "domino", "--games", 2, "--workers", 1, "--out"]
    with pytest.raises(KibitzError, match="holds a tournament, not a match"):
        command_line(*match, tmp_path / "t")
    assert (tmp_path / "t" / "games.jsonl").read_text() == journal
    command_line(*match, tmp_path / "m")
    with pytest.raises(KibitzError, match="holds a match, not a tournament"):
        play(entrants, out=tmp_path / "m")


@pytest.mark.parametrize(
    ("entrants", "change", "message"),
    [
        (["greedy", "random"], {}, "entrants: should map each name"),
        ({"a": "greedy"}, {}, "entrants: a tournament takes 2 to 100, not 1"),
        ({"a": "greedy", 2: "random"}, {}, "entrants: each needs a name"),
        ({"a": "greedy", "b": 3}, {}, "entrants.b: should be a player's name or a function, not int"),
        ({"a": "greedy", "b": "gredy"}, {}, "entrants.b: unknown player 'gredy'; did you mean 'greedy'"),
        ({"a": "greedy", "b": "zzz"}, {"game": "hirmu"}, "choose from random, greedy, kibitz, kibitz:beginner"),
        (ENTRANTS, {"games": 0}, "games: should be greater"),
        (ENTRANTS, {"players": 0}, "players: this game takes"),
        (ENTRANTS, {"seconds": 1}, "not both"),
        (ENTRANTS, {"records": True}, "records: are saved in the folder"),
        (ENTRANTS, {"options": {"laed": 1}}, "options.laed: unknown field"),
        (ENTRANTS, {"game": "jungle-speed"}, "game: Jungle Speed is a race"),
        ({"a": partial(max, threading.Lock()), "b": "random"}, {"workers": 2}, "entrants.a: max cannot be copied"),
    ],
)
def test_bad_input_names_its_place(entrants, change, message):
    with pytest.raises(KibitzError, match=message):
        play(entrants, **change)


def test_names_stay_text_and_the_tables_fit_a_terminal(tmp_path):
    names = ["<script>alert(1)</script>", "=1+1", "../\x1b[31m$x$", "long " * 30, *"abcdefg"]
    with pytest.warns(RuntimeWarning):  # Forfeits make short games.
        result = play(dict.fromkeys(names, lambda view: "<b>"), games=2, out=tmp_path / "t")
    assert max(map(len, str(result).splitlines())) <= 80
    assert "\x1b" not in str(result)
    page = result._repr_html_()
    assert ("<script>" in page, "<b>" in page, "&lt;script&gt;" in page) == (False, False, True)
    for name in ("games.csv", "standings.csv"):
        cells = {cell for row in csv.reader((tmp_path / "t" / name).read_text().splitlines()) for cell in row}
        assert cells & {"=1+1", "'=1+1"} == {"'=1+1"}


def test_the_command_line_takes_functions_programs_short_names_and_twins(bot, command_line):
    script = 'import sys\nfor line in sys.stdin: x=1; print(\'{"moves": [{"move": "wall"}]}\', flush=True)'
    program = "engine:" + shlex.join([sys.executable, "-c", script])
    entrants = ["mine=python:my_own_bot.py:choose", "python:my_own_bot:broken", "keeper", "keeper", program]
    printed = command_line("arena", *entrants, "--game", "domino", "--games", 2, "--workers", 1, "--json")
    result = json.loads(printed.out)
    assert result["settings"]["order"] == ["mine", "python:my_own_bot:broken", "keeper", "keeper #2", program]
    assert result["cross_table"]["keeper"]["keeper #2"] == 0.5
    assert [forfeit["name"] for forfeit in result["forfeits"]] == ["python:my_own_bot:broken", program]
    assert "raised KeyError: 'key' (my_own_bot.py, line 10)" in printed.err


def test_a_match_names_a_function_and_the_cause_of_its_forfeits(bot, command_line):
    printed = command_line("arena", "mine=python:my_own_bot.py:broken", "random", "--games", 2, "--workers", 1).out
    assert printed.startswith("mine against random, 2 games")
    assert "mine forfeited 2 games. For example, it raised KeyError" in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("greedy random flat --sprt 50", "--sprt: tests one player against one other"),
        ("a=greedy a=random", "two are named 'a'"),
        ("=greedy random", "as NAME=PLAYER"),
        ("--records", "--records: needs --out"),
        ("python:my_own_bot.py", "write python:FILE.py:FUNCTION"),
        ("python:my_own_bot.py:chose", "did you mean 'choose'"),
        ("python:none.py:choose", "there is no file 'none.py'"),
        ("python:no_such_module:choose", "No module named 'no_such_module'"),
        ("greedy random flat --out my_own_bot.py", "cannot be made a folder"),
    ],
)
def test_the_command_line_refuses(bot, command_line, arguments, message):
    with pytest.raises(KibitzError, match=message):
        command_line("arena", *arguments.split())


def test_the_manuals_tournament(capsys):
    exec(code_blocks("docs/arena.md", "python")[0].replace("games=200", "games=2"), {})
    assert "2 games a pairing" in capsys.readouterr().out
