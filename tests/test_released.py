"""What was released keeps working, and what users stored still opens."""

import json
import shutil

import pytest

import kibitz
from kibitz.play.record import Record
from public_surface import SNAPSHOT, released, surface
from support import run

SAMPLES = SNAPSHOT.parent


def test_the_public_surface_only_grows():
    assert sorted(released() - surface()) == []
    assert sorted(surface() - released()) == [], "if these are meant to be public, run tests/public_surface.py"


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


def test_puzzle_ids_and_a_bank():
    entries = list(map(json.loads, (SAMPLES / "bank-v1.jsonl").read_text().splitlines()))
    assert run("puzzle", "--bank", SAMPLES / "bank-v1.jsonl").stdout.split() == [e["puzzle_id"] for e in entries]
    for entry in entries:
        puzzle = kibitz.puzzle(puzzle_id=entry["puzzle_id"])
        assert (puzzle.kind, puzzle.grade, puzzle.request) == (
            entry["kind"],
            entry["grade"],
            entry["request"],
        )
        assert kibitz.check(entry["puzzle_id"], entry["solution"]).correct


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
