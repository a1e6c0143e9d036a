import csv
import json
import random
import shlex
import subprocess
import sys
import time

import pytest

from kibitz.arena.games import Settings
from kibitz.arena.match import Match
from kibitz.arena.statistics import Standing, elo_of
from kibitz.batch.pool import Cluster
from kibitz.batch.program import words_of
from kibitz.bench.cases import CASES
from kibitz.bench.measure import measure
from kibitz.show.reports import as_plain_cell
from support import COMMAND, run, run_here


def match(challenger, opponent, games, game="quartex", sprt=None, **settings):
    played = Match(
        Settings(game=game, challenger=challenger, opponent=opponent, **{"playouts": 30} | settings),
        games,
        sprt,
    )
    played.run(None, Cluster(workers=1))
    return played


@pytest.mark.parametrize(
    ("game", "opponent", "games"),
    [("quartex", "greedy", 12), ("domino", "greedy", 20), ("hirmu", "flat", 60)],
)
def test_the_search_beats_simple_play(game, opponent, games):
    assert match("kibitz", opponent, games, game, playouts=150).summary().interval[0] > 0.5


def test_every_deal_is_played_from_every_seat():
    played = match("greedy", "greedy", 8, "domino", players=3)
    assert [[game.seat for game in deal] for deal in played.deals] == [[0, 1, 2]] * 3
    assert played.summary().win == pytest.approx(1 / 3, abs=1e-4)  # The same player on the same deal.


def test_intervals_cover_the_true_rate_and_the_sequential_test_is_right():
    chooser, covered, verdicts = random.Random(1), 0, {0.5: [], 0.64: []}
    for _ in range(300):
        standing = Standing(2)
        for _ in range(60):
            standing.add([chooser.random() < 0.7 for _ in range(2)])
        covered += standing.interval[0] <= 0.7 <= standing.interval[1]
        for rate, found in verdicts.items():
            standing = Standing(2)
            while not standing.verdict(100):
                standing.add([chooser.random() < rate for _ in range(2)])
            found.append(standing.verdict(100))
    assert 0.93 <= covered / 300 <= 0.99
    assert verdicts[0.5].count("stronger") <= 22
    assert verdicts[0.64].count("not stronger") <= 22
    assert (elo_of(0.64, 2), elo_of(0.25, 4), elo_of(1, 2)) == (100, 0, None)


def test_a_match_stops_when_the_test_decides():
    summary = match("greedy", "random", 1000, sprt=150).summary()
    assert (summary.verdict, summary.games < 100) == ("stronger", True)


def outside(script):
    return "engine:" + shlex.join([sys.executable, "-c", script])


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("raise SystemExit(3)", "crashed"),
        ("import time; time.sleep(600)", "gave no answer"),
        ("while True: input(); print('hello', flush=True)", "no move"),
        (
            """while True: input(); print('{"moves": [{"move": "take 9|9"}]}', flush=True)""",
            "moved illegally",
        ),
    ],
)
def test_a_faulty_program_forfeits_and_the_match_goes_on(script, reason, tmp_path):
    moves_once = f"""import json, os
if not os.path.exists({str(tmp_path / "moved")!r}):
    open({str(tmp_path / "moved")!r}, "w").close()
    input(); print('{{"moves": [{{"move": "wall"}}]}}', flush=True)
"""
    played = match("random", outside(moves_once + script), 2, "domino", patience=0.3 if "sleep" in script else 30.0)
    assert (played.summary().win, played.summary().forfeits) == (1, 2)
    assert all(reason in game.forfeit for game in played.deals[0])


def test_a_program_that_never_moves_gets_no_verdict_and_leaves_no_results(tmp_path):
    (bot := tmp_path / "bot.py").write_text("raise SystemExit(1)")
    command = "arena", "random", f"engine:{sys.executable} {bot}", "--sprt", 200, "--workers", 1, "--out", tmp_path
    done = run_here(*command)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("never moved in 4 games, so there is no result. It crashed or closed its output\n")
    assert len((tmp_path / "games.jsonl").read_text().splitlines()) == 1


def test_a_windows_path_loses_its_quotes_and_keeps_its_backslashes():
    command = r'"C:\Program Files\Python\python.exe" bots\mine.py --name="My bot" #1'
    assert words_of(command, False) == [r"C:\Program Files\Python\python.exe", r"bots\mine.py", "--name=My bot", "#1"]


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    assert Cluster(workers=100).local_workers == 100
    monkeypatch.setattr(sys, "platform", "win32")
    assert Cluster(workers=100).local_workers == 61


def test_kibitz_engine_plays_as_an_outside_program():
    inside = match("kibitz", "greedy", 2, "domino")
    outer = match("engine:" + shlex.join([*COMMAND, "engine"]), "greedy", 2, "domino", patience=60.0)
    assert [game.margin for game in outer.deals[0]] == [game.margin for game in inside.deals[0]]


def test_a_killed_match_resumes_to_the_same_result(tmp_path):
    arguments = ["arena", "greedy", "random", "--games", "60", "--playouts", "1", "--json", "--out"]
    journal = tmp_path / "killed" / "games.jsonl"
    with subprocess.Popen(
        [*COMMAND, *arguments, journal.parent], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None and (not journal.exists() or journal.read_text().count("\n") < 4):
            time.sleep(0.01)
        process.kill()
    journal.write_bytes(journal.read_bytes()[:-20])
    resumed = run(*arguments, journal.parent)
    assert "60/60" in resumed.stderr
    run(*arguments, tmp_path / "whole", "--workers", 1)
    assert (journal.parent / "games.csv").read_text() == (tmp_path / "whole" / "games.csv").read_text()
    assert len(list(csv.DictReader((journal.parent / "games.csv").read_text().splitlines()))) == 60
    assert json.loads((journal.parent / "summary.json").read_text()) == json.loads(resumed.stdout)
    assert (journal.parent / "win-rate.png").read_bytes().startswith(b"\x89PNG")
    assert "seed: that match was played with 0" in run(*arguments, journal.parent, "--seed", 1).stderr


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", " =x", "\tx"])
def test_csv_text_cannot_become_a_formula(text):
    assert (as_plain_cell(text), as_plain_cell(-3)) == (f"'{text}", -3)


@pytest.mark.parametrize("budget", [{"playouts": 3}, {"playouts": None, "seconds": 0.002}])
def test_ismcts_plays(budget):
    summary = match("ismcts", "random", 2, "domino", **budget).summary()
    assert (summary.games, summary.forfeits) == (2, 0)


def test_bench_runs_saves_and_compares(tmp_path):
    saved = run("bench", "--only", "double-6", "--seconds", 0, "--json").stdout
    scores = {figure["name"]: figure["score"] for figure in json.loads(saved)["figures"]}
    assert scores["any-table kernel"] == scores["kernel"] > scores["greedy"]
    (tmp_path / "old.json").write_text(saved)
    assert "change" in run("bench", "--only", "double-6", "--seconds", 0, "--compare", tmp_path / "old.json").stdout


def test_bench_gives_a_games_hint_speed_and_strength():
    cases = {(case.group, case.name): case for case in CASES}
    assert {f"{work}, {game}" for work in ("hints", "wins") for game in ("quartex", "domino", "hirmu")} <= {
        group for group, _ in cases
    }
    assert measure(cases["hints, domino", "search"], 0).rate > 0
    wins = measure(cases["wins, domino", "network v. keeper"], 0)
    assert 50 < wins.score - wins.reach < wins.score < 70
