"""The game in tests/higher works in every way in. The conformance suite and tests/web try it too."""

import json
import os
import re
import subprocess
import sys

import kibitz
from support import ROOT, code_blocks

TABLE = {"game": "higher", "to_move": 0, "players": [{"hand": ["9", "8"]}, {"hand": 2}]}


def run(*arguments, typed=""):
    done = subprocess.run(
        [sys.executable, "-m", "higher.run", *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_product_does_not_know_it():
    files = [
        file for root in ("solver", "models") for file in (ROOT / root).rglob("*") if file.suffix in (".py", ".js")
    ]
    assert len(files) > 200
    assert [file for file in files if re.search(r"Higher|[\"'.]higher", file.read_text())] == []


def test_hint(tmp_path):
    best = kibitz.hint(TABLE, playouts=40, objective="margin").moves[0]
    assert (best.move, best.win) == ("8", 1)
    (tmp_path / "table.json").write_text(json.dumps(TABLE))
    shown = run("hint", tmp_path / "table.json", "--playouts", 40, "--svg", tmp_path / "table.svg")
    assert re.search(r"^1 +8 +100.0%", shown, re.MULTILINE)
    assert ">1. 8<" in (tmp_path / "table.svg").read_text()


def test_play_and_review(tmp_path):
    record = tmp_path / "game.json"
    shown = run("play", "higher", "--seed", 1, "--seconds", 0.01, "--record", record, typed="hint\n1\nmoves\n1\n")
    first = json.loads(record.read_text())["deals"][0]["steps"][0]["move"]
    assert f"You showed {first}. You scored it." in shown
    assert "Won by" in shown
    reviewed = json.loads(run("review", record, "--playouts", 40, "--json"))["moves"]
    assert [move["seat"] for move in reviewed] == [0, 1, 0, 1]
    assert [move["mark"] == "forced" for move in reviewed] == [False, False, True, True]


def test_the_arena_on_two_workers():
    match = ["arena", "kibitz", "random", "--game", "higher", "--games", 600, "--playouts", 20]
    assert json.loads(run(*match, "--workers", 2, "--json"))["interval"][0] > 0.5


def test_the_manual_quotes_it_as_it_is():
    sources = [file.read_text() for file in (ROOT / "tests" / "higher").rglob("*") if file.suffix in (".py", ".js")]
    quotes = [block for language in ("python", "js") for block in code_blocks("docs/adding-a-game.md", language)]
    assert len(quotes) >= 4
    assert [quote for quote in quotes if not any(quote in source for source in sources)] == []
