"""What users stored with a release still opens."""

import json
import os
import runpy
import shutil
import sys

import numpy as np
import pytest

import kibitz
from kibitz.games import kit_named
from kibitz.games.hirmu.sampling import chances_of
from kibitz.games.quartex.reference import random_position
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.play.record import Record
from kibitz.puzzles.catalogue import open_id
from kibitz.search.query import Query
from kibitz_models.quartex import rules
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
        assert open_id(entry["puzzle_id"]).likeness == entry["likeness"]  # Or the bank would grow with repeats.


def test_a_bank_of_points_puzzles_grows(tmp_path):
    stored = (SAMPLES / "points-bank-v1.jsonl").read_text()
    (bank := tmp_path / "bank.jsonl").write_text(stored)
    run_here("puzzle", "quartex-points", "--size", "4x4", "--seed", 5, "--count", 4, "--workers", 1, "--bank", bank)
    assert bank.read_text().startswith(stored)
    assert len({json.loads(line)["puzzle_id"] for line in bank.read_text().splitlines()}) == 4


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu"])
def test_a_users_network_plays(game):
    entrants = {"own": f"kibitz:playouts=0,weights={SAMPLES / f'network-{game}-v1.npz'}", "random": "random"}
    assert kibitz.tournament(entrants, game=game, games=80, workers=1).cross_table["own"]["random"] > 0.55


def test_a_users_networks_judge_as_they_did():
    """The figures are those of the release."""
    for laid, mean in ((30, (0.4467, 0.6678)), (41, (0.2881, -5.4731))):
        position = random_position(laid, laid)
        view = rules.view(position, position.to_move)
        playouts = Playouts(view, rules.moves(view), Query(weights=SAMPLES / "network-quartex-v1.npz"))
        assert np.mean(playouts.impressions(), axis=0) == pytest.approx(mean, abs=1e-4)
    view = kibitz.Position.from_text((SAMPLES / "hirmu-v1.json").read_text())._state
    chances = chances_of(view, kit_named("hirmu").game.moves(view), networks_in(SAMPLES / "network-hirmu-v1.npz"))
    assert chances == pytest.approx([0.1651, 0.1959, 0.1351, 0.3055, 0.1984], abs=1e-4)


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
