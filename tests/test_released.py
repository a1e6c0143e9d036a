"""What users stored with a release still opens."""

import json
import os
import runpy
import shutil
import sys

import pytest

import kibitz
from kibitz.duel import read_contestant
from kibitz.games import kit_named
from kibitz.play.record import Record
from kibitz.search.duels import run_duel
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from support import ROOT, run, run_here

SAMPLES = ROOT / "tests" / "released"


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("quartex-v1.json", 30),
        ("table-v1.txt", 6),
        ("domino-v1.json", 2),
        ("hirmu-v1.json", 5),
        ("jungle-speed-v1.json", 1),
    ],
)
def test_positions(name, moves):
    assert len(kibitz.moves(kibitz.Position.from_text((SAMPLES / name).read_text())).moves) == moves


@pytest.mark.parametrize(
    ("game", "totals"),
    [("quartex", [0, 0]), ("domino", [-2, 7]), ("hirmu", [24, 15]), ("jungle-speed", [0, -6])],
)
def test_records(game, totals):
    assert Record.load(SAMPLES / f"record-{game}-v1.json").totals == totals


def test_a_deck():
    assert (
        kibitz.load_deck(SAMPLES / "deck-v1.json")["cards"]
        == json.loads((SAMPLES / "deck-v1.json").read_text())["cards"]
    )


@pytest.mark.parametrize("name", ["bank-v1.jsonl", "points-bank-v1.jsonl"])
def test_puzzle_ids_and_a_bank(name):
    entries = list(map(json.loads, (SAMPLES / name).read_text().splitlines()))
    assert run("puzzle", "--bank", SAMPLES / name).stdout.split() == [e["puzzle_id"] for e in entries]
    for entry in entries:
        puzzle = kibitz.puzzle(puzzle_id=entry["puzzle_id"])
        assert (puzzle.kind, puzzle.grade, puzzle.request) == (
            entry["kind"],
            entry["grade"],
            entry["request"],
        )
        assert kibitz.check(entry["puzzle_id"], entry["solution"]).correct


def test_a_bank_of_points_puzzles_grows(tmp_path):
    stored = (SAMPLES / "points-bank-v1.jsonl").read_text()
    (bank := tmp_path / "bank.jsonl").write_text(stored)
    run_here("puzzle", "quartex-points", "--size", "4x4", "--seed", 5, "--count", 4, "--workers", 1, "--bank", bank)
    assert bank.read_text().startswith(stored)
    assert len({json.loads(line)["puzzle_id"] for line in bank.read_text().splitlines()}) == 4


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu"])
def test_a_users_network_plays(game):
    kit = kit_named(game)
    sides = read_contestant(f"network:weights={SAMPLES / f'network-{game}-v1.npz'}"), read_contestant("random")
    result = run_duel(kit.engine.duel(kit.game.start(2, SeededChance(0), {}), sides, 1), 1000, 1, Deadline()).fair
    assert result.win - result.reach > 0.5


@pytest.fixture
def beside_the_bot(tmp_path, monkeypatch):
    """The stored folders name `python first_move.py`."""
    shutil.copy(SAMPLES / "first_move.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a function's digest is of Python 3.11's bytecode")
def test_a_tournament_of_a_function_a_file_and_a_program(beside_the_bot):
    shutil.copytree(SAMPLES / "bots-tournament-v1", "league")
    entrants = {
        "function": runpy.run_path("first_move.py")["choose"],
        "file": "python:first_move.py:choose",
        "program": "engine:python first_move.py",
    }
    longer = kibitz.tournament(entrants, game="domino", games=4, playouts=1, out="league", records=True)
    assert (longer.games, longer.forfeits) == (4, [])
    with open("league/games.jsonl") as journal:
        assert journal.read().startswith((SAMPLES / "bots-tournament-v1" / "games.jsonl").read_text())
    assert Record.load(SAMPLES / "bots-tournament-v1/records/1-function-v-2-file/deal-0000-seat-0.json").deals[0].steps


def test_a_match_of_a_program_with_history_and_a_sequential_test(beside_the_bot):
    shutil.copytree(SAMPLES / "history-match-v1", "match")
    settings = "greedy --game domino --games 4 --playouts 1 --workers 1 --out match --json"
    resumed = json.loads(run_here("arena", "engine:python first_move.py", *settings.split()).stdout)
    assert (resumed["games"], resumed["sprt"], resumed["forfeits"]) == (4, 50, 0)
    with open("match/games.jsonl") as journal:
        assert journal.read().startswith((SAMPLES / "history-match-v1" / "games.jsonl").read_text())


def test_a_tournament(tmp_path):
    shutil.copy(SAMPLES / "tournament-v1.jsonl", tmp_path / "games.jsonl")
    entrants = {"k": "keeper", "g": "greedy", "r": "random"}
    stored, longer = (
        kibitz.tournament(entrants, game="domino", games=games, playouts=1, out=tmp_path, workers=1) for games in (2, 4)
    )
    assert stored.cross_table == {"k": {"g": 1, "r": 1}, "g": {"k": 0, "r": 1}, "r": {"k": 0, "g": 0}}
    assert longer.games == 4
    assert (tmp_path / "games.jsonl").read_text().startswith((SAMPLES / "tournament-v1.jsonl").read_text())


def test_a_match_and_a_benchmark_run(tmp_path):
    shutil.copy(SAMPLES / "arena-v1.jsonl", tmp_path / "games.jsonl")
    resumed = run(
        "arena",
        "greedy",
        "random",
        "--games",
        4,
        "--playouts",
        1,
        "--workers",
        1,
        "--out",
        tmp_path,
        "--json",
    )
    assert json.loads(resumed.stdout)["games"] == 4
    assert (tmp_path / "games.jsonl").read_text().startswith((SAMPLES / "arena-v1.jsonl").read_text())
    compared = run("bench", "--only", "4 tiles", "--seconds", 0, "--compare", SAMPLES / "bench-v1.json", "--json")
    before = {
        (old["group"], old["name"]): old["rate"]
        for old in json.loads((SAMPLES / "bench-v1.json").read_text())["figures"]
    }
    figures = json.loads(compared.stdout)["figures"]
    assert {(f["group"], f["name"]): f["rate"] / (1 + f["change"]) for f in figures} == pytest.approx(before)
