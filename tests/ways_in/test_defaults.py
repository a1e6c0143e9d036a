"""What a user gets with no option, and without reading a caveat."""

import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import kibitz
from kibitz.games.quartex import filling
from kibitz.models import GroupingModel, PlanModel
from kibitz.web import server
from kibitz_models import deadline
from kibitz_models.quartex.fill import problem
from support import EXAMPLES, answer, example, refusal, run_here


def hinted(position):
    return replace(kibitz.hint(position, playouts=60), seconds=0)


@pytest.mark.parametrize(
    ("game", "options"), [("quartex", {"removed_face_up": False}), ("domino", {}), ("hirmu", {"mode": "clan"})]
)
def test_a_dealt_game_is_hinted_from_the_movers_view_and_listed_hands_are_known(game, options):
    position, differs = kibitz.Position.deal(game, 3, seed=3, options=options), False
    for _ in range(8):
        hint = hinted(position)
        assert hint == hinted(position.view(position.to_move))
        differs |= hint != hinted(position.to_json())
        position = position.play(hint.moves[0].move)
    assert differs


def test_numpys_numbers_are_numbers():
    two, table = np.int64(2), example("table.json")
    dealt = kibitz.Position.deal("domino", two, seed=np.int32(5), options={"lead": np.int8(1)})
    assert dealt == kibitz.Position.deal("domino", 2, seed=5, options={"lead": 1})
    assert dealt.play("wall", seed=two).view(np.int64(1)) == dealt.play("wall", seed=2).view(1)
    assert len(kibitz.hint(table, playouts=np.int64(40), top=two, seconds=np.float32(9)).moves) == 2
    assert kibitz.simulate("domino", two, np.uint16(9), seed=two).games == 9
    assert kibitz.fill("2x1", count=np.bool_(True)).count_exact
    assert PlanModel(table, tiles=two).solve().score == kibitz.plan(table, tiles=two).score
    assert GroupingModel(np.array([[1, 8], [8, 2]]), highest=np.int64(9)).solve().score == 4
    assert kibitz.load_deck(EXAMPLES / "my-cards.csv", attributes=np.int64(3))["attributes"] == ["length"]


def test_a_tournament_stores_numpys_numbers(tmp_path):
    counts = {name: np.int64(number) for name, number in {"games": 2, "playouts": 1, "workers": 1}.items()}
    options = {"lead": np.int64(1)}
    assert kibitz.tournament(
        {"a": "random", "b": "greedy"}, game="domino", options=options, out=tmp_path, **counts
    ).complete


def with_points(value):
    if isinstance(value, dict):
        return {key: with_points(part) for key, part in value.items()}
    return list(map(with_points, value)) if isinstance(value, list) else float(value) if type(value) is int else value


@pytest.mark.parametrize("name", ["table.json", "domino.json", "hirmu.json", "jungle-speed.json"])
def test_a_whole_number_may_have_a_point(name):
    assert answer("moves", position=with_points(example(name))) == answer("moves", position=example(name))
    assert refusal("moves", position=example(name) | {"to_move": 0.5}).startswith("position.to_move: should be")


def test_listed_tiles_are_those_still_to_lay():
    assert kibitz.fill("2x1", fixed=["YYYY@0,0"], count=True).count == 15
    assert kibitz.fill("2x1", fixed=["YYYY@0,0"], tiles=["YYYY"]).placements == ["YYYY@1,0"]
    assert "still to lay" in " ".join(run_here("fill", "--help").stdout.split())


@pytest.mark.parametrize("ticks", [300, 1500, 2600, 3500])
def test_a_fill_looks_at_the_clock_in_every_stage(monkeypatch, ticks):
    """Time passes here only as cells are handled, so the test cannot depend on the machine."""
    handled, points_on = [], problem.points_on
    filling.warm_up(True)
    for module in [module for module in sys.modules.values() if vars(module).get("points_on") is points_on]:
        monkeypatch.setattr(module, "points_on", lambda *place: handled.append(1) or points_on(*place))
    monkeypatch.setattr(deadline, "perf_counter", lambda: len(handled))
    found = kibitz.fill("30x30", tiles=["YYYY"] * 900, count=True, seconds=ticks)
    assert found.seconds <= ticks + 2 * 900  # A filling that was found is still checked.


def test_a_short_budget_builds_no_large_graph(monkeypatch):
    sizes, build = [], problem.board_graph
    filling.warm_up(True)
    monkeypatch.setattr(problem, "board_graph", lambda *given: sizes.append(len(graph := build(*given))) or graph)
    fields = {"tiles": ["YYYY"] * 10_000, "fixed": ["YYYY@5,5"], "points": ["Y@0,0"], "count": True}
    assert kibitz.fill("100x100", seconds=0.1, **fields).status == "unknown"
    assert max(sizes) == 5


@pytest.mark.parametrize(
    ("addresses", "has_code"), [(["127.0.0.1"], False), (["[::1]"], False), (["192.168.1.5"], True)]
)
def test_a_qr_code_is_only_for_an_address_that_a_phone_can_reach(monkeypatch, addresses, has_code):
    monkeypatch.setattr(server, "reachable_addresses", lambda bound: addresses)
    monkeypatch.setattr(server, "_warm_up", lambda: None)
    monkeypatch.setattr(server, "_Server", lambda app: SimpleNamespace(run=lambda listeners: listeners[0].close()))
    assert ("█" in run_here("serve", "--host", "127.0.0.1", "--port", 0).stdout) == has_code


def test_training_needs_a_file_to_save_in():
    done = subprocess.run([sys.executable, "-m", "kibitz.training"], capture_output=True, text=True)
    assert (done.returncode, "--out" in done.stderr) == (2, True)


def test_a_hint_loads_no_deck_reader_and_a_pdf_no_matplotlib():
    script = """
import sys, kibitz
from kibitz.games import kit_named
kibitz.ask({"command": "moves", "position": kibitz.Position.deal("hirmu").to_json()})
kit_named("hirmu").page.questions()
import kibitz.show.pdf
print([name for name in sys.modules if name == "matplotlib" or name.endswith(("decks.reading", "decks.table"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
