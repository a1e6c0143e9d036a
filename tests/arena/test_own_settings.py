import json
import shutil

import pytest

import kibitz
from kibitz.games import kit_named
from kibitz.kernels.domino.weights import network_file
from support import run_here

MATCH = ("--game", "domino", "--games", 2, "--workers", 1)


@pytest.fixture
def asked(monkeypatch):
    """The budget and the network of each search."""
    engine, queries = kit_named("domino").engine, set()
    choose = engine.choose

    def noted(view, query, deadline):
        queries.add((query.seconds, query.playouts, query.weights and query.weights.name))
        return choose(view, query, deadline)

    monkeypatch.setattr(engine, "choose", noted)
    return queries


@pytest.mark.parametrize(
    ("entrant", "expected"),
    [
        ("kibitz:playouts=7", (None, 7, None)),
        ("Kibitz:Seconds=0.002", (0.002, None, None)),
        ("new=kibitz:weights=My net, 2.npz", (None, 3, "My net, 2.npz")),
        ("kibitz:weights=My net, 2.npz, playouts=9,seconds=1", (1, 9, "My net, 2.npz")),
    ],
)
def test_an_entrant_has_its_own_budget_and_network(entrant, expected, asked, tmp_path):
    shutil.copy(network_file(2), tmp_path / "My net, 2.npz")
    assert run_here("arena", entrant, "kibitz", "--playouts", 3, *MATCH, cwd=tmp_path).returncode == 0
    assert asked == {expected, (None, 3, None)}


def test_with_no_playouts_it_is_the_network_alone(asked):
    table = kibitz.tournament({"bare": "kibitz:playouts=0", "g": "greedy"}, game="domino", games=40, workers=1)
    assert not asked
    assert table.cross_table["bare"]["g"] > 0.6


@pytest.mark.parametrize(
    ("entrant", "said"),
    [
        ("kibitz:playout=3", "did you mean 'playouts'"),
        ("kibitz:playouts=many", "challenger.playouts"),
        ("kibitz:playouts=-1", "challenger.playouts"),
        ("kibitz:seconds=0", "challenger.seconds"),
        ("kibitz:seconds=nan", "challenger.seconds"),
        ("kibitz:playouts=3,playouts=4", "'playouts' is given twice"),
        ("kibitz:weights=", "challenger.weights"),
        ("kibitz:weights=missing.npz", "missing.npz: cannot be read: No such file"),
        ("kibitz:playouts:10", "write its settings as in kibitz:playouts=N"),
        ("kibitz:own.npz", "write its settings as in kibitz:playouts=N"),
        (f"kibitz:weights={network_file(3)}", "was trained for 3 players, not 2"),
        ("network", "kibitz:playouts=N"),
    ],
)
def test_bad_settings_are_refused_by_name(entrant, said):
    refused = run_here("arena", entrant, "greedy", *MATCH)
    assert refused.returncode
    assert said in " ".join(refused.stderr.split())


def test_a_match_on_workers_is_refused_once_its_network_has_changed(tmp_path):
    shutil.copy(network_file(2), own := tmp_path / "own.npz")
    command = ("arena", "kibitz:playouts=0,weights=own.npz", "greedy", "--game", "domino", "--out", "m", "--json")
    assert json.loads(run_here(*command, "--games", 2, "--workers", 2, cwd=tmp_path).stdout)["games"] == 2
    assert json.loads(run_here(*command, "--games", 4, "--workers", 1, cwd=tmp_path).stdout)["games"] == 4
    own.write_bytes(own.read_bytes() + b" ")
    assert "own.npz has changed" in run_here(*command, "--games", 6, "--workers", 1, cwd=tmp_path).stderr


def test_a_match_that_an_earlier_search_began_goes_on_and_says_so(tmp_path):
    command = ("arena", "kibitz", "greedy", "--playouts", 3, "--game", "domino", "--workers", 1, "--out", tmp_path)
    run_here(*command, "--games", 2)
    assert "another release" not in run_here(*command, "--games", 4).stderr
    journal = tmp_path / "games.jsonl"
    entries = [json.loads(line) for line in journal.read_text().splitlines()]
    del entries[1]["search"]
    journal.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    longer = run_here(*command, "--games", 6, "--json")
    assert json.loads(longer.stdout)["games"] == 6
    assert "another search, played 2 games" in " ".join(longer.stderr.split())
