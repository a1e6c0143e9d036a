"""All that a player does, with nothing but the light libraries: in the site's engine, and in this Python."""

import base64
import json
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from kibitz.games import kit_named
from kibitz.puzzles.catalogue import kinds
from support import EXAMPLES, ROOT, case, example, played, released, request_at
from web.hosts import publishing, run_in_engine

HERE = Path(__file__).parent
PLAYOUTS = 2000


def hint_after(moves, name, players, **options):
    """With the history, so that deals are weighed too. `moves` may count from the end."""
    game = kit_named(name).game
    positions, made = played(game, players, 1, options)
    return {"command": "hint", **request_at(game, positions, made, moves % len(made)), "playouts": PLAYOUTS, "top": 100}


def after_one_move(record):
    [deal] = record["deals"]
    return record | {"level": "casual", "deals": [{"start": deal["start"], "steps": deal["steps"][:1]}]}


def upload(path):
    return {"page": "deck-preview", "content": base64.b64encode(path.read_bytes()).decode(), "choices": {}}


LARGE_DECK = {  # Over 64 cards, and values over 32 bits.
    "attributes": ["mass", "span"],
    "cards": [
        {"name": f"card {n}", "clan": f"clan {n % 9}", "values": {"mass": n * 37 % 101 * 10**9, "span": n * 11 % 70}}
        for n in range(70)
    ],
}
ESTIMATED = {
    "quartex": hint_after(11, "quartex", 2),
    "quartex, late": hint_after(-13, "quartex", 2),
    "quartex, four players": hint_after(9, "quartex", 4),
    "domino": hint_after(9, "domino", 3),
    "domino, the last rounds": hint_after(-7, "domino", 2),
    "hirmu": hint_after(3, "hirmu", 2),
    "hirmu, a large deck": hint_after(4, "hirmu", 3, mode="clan", deck=LARGE_DECK),
}
PROVEN_HINTS = {
    "quartex ending": {"command": "hint", "position": example("endgame.json"), "playouts": 100},
    "domino ending": hint_after(-1, "domino", 2),
    "hirmu ending": {"command": "hint", "position": case("hirmu-clan-ending.json"), "playouts": 100},
    "jungle speed": {"command": "hint", "position": example("jungle-speed.json")},
}
EXACT = {
    **PROVEN_HINTS,
    "a hand": {"command": "score", "hand": "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5", "all_optima": True},
    "a double-nine hand": {"command": "score", "hand": "1|9 1|5 1|6 9|9 8|9 3|5", "highest": 9},
    "hands": {"command": "score", "hands": ["1|2 1|5 1|6 3|3", "0|0 6|6 5|6"]},
    "double-nine hands": {"command": "score", "hands": ["1|9 1|5 9|9 8|9"], "highest": 9},
    "the engine's turn": {
        "page": "entry",
        "kind": "move",
        "record": after_one_move(released("record-quartex-v1.json")),
    },
    "the groups of every tile": {"page": "groups", "hand": [f"{a}|{b}" for a in range(7) for b in range(a, 7)]},
    "a deck in Windows-1250": upload(ROOT / "tests" / "cases" / "decks" / "polish-windows-1250.csv"),
    "a plan": {"page": "plan", "position": example("table.json")},
    "the referee": example("grab.json"),
    "a deck in csv": upload(EXAMPLES / "my-cards.csv"),
    "a deck in xlsx": upload(ROOT / "tests" / "cases" / "decks" / "libreoffice.xlsx"),
    "the largest pencil puzzle": {"page": "puzzle", "kind": "quartex-points", "grade": "hard", "size": "7x6"},
    **{f"{kind}, made": {"command": "puzzle", "kind": kind, "grade": "hard", "seed": 1} for kind in kinds()},
    **{
        f"{name}, hinted": {"command": "check", "puzzle_id": kind.example, "attempt": [], "hints": 2}
        for name, kind in kinds().items()
    },
    **{
        f"{game}, {question}": {"page": question, "record": released(f"record-{game}-v1.json")}
        for game in ("quartex", "domino", "hirmu")
        for question in ("line", "position")
    },
}
REVIEW = {"command": "review", "record": released("record-domino-v1.json"), "playouts": 50}
REQUESTS = {**ESTIMATED, **EXACT, "a review": REVIEW}


def without_seconds(answers):
    return {name: {k: v for k, v in answer.items() if k != "seconds"} for name, answer in json.loads(answers).items()}


@pytest.fixture(scope="module")
def native():
    answers = without_seconds(runpy.run_path(HERE / "player.py")["answers_to"](REQUESTS))
    assert not [answer for answer in answers.values() if answer.get("error")]
    return answers


@pytest.fixture(scope="module")
def in_pyodide(browser, built_site):
    code = f"__name__ = 'player'\n{(HERE / 'player.py').read_text()}\nanswers_to(json.loads({json.dumps(REQUESTS)!r}))"
    with publishing(built_site) as site, browser.new_page() as page:
        return without_seconds(run_in_engine(page, site, code))


@pytest.mark.parametrize("name", EXACT)
def test_in_pyodide_an_exact_answer_is_the_native_one(name, native, in_pyodide):
    assert in_pyodide[name] == native[name]
    assert name not in PROVEN_HINTS or native[name]["status"] == "proven"


@pytest.mark.parametrize("name", ESTIMATED)
def test_in_pyodide_an_estimate_agrees_within_its_noise(name, native, in_pyodide):
    """Both meet the same worlds, and part only where rounding tips a choice. That is less noise than sampling's."""
    ours, theirs = ({move["move"]: move for move in side[name]["moves"]} for side in (native, in_pyodide))
    assert (in_pyodide[name]["status"], theirs.keys()) == ("estimated", ours.keys())
    for move in list(ours)[:3]:
        assert theirs[move]["win"] == pytest.approx(ours[move]["win"], abs=0.015)
        assert theirs[move]["margin"] == pytest.approx(ours[move]["margin"], abs=0.5)


def test_in_pyodide_a_review_marks_the_same_moves(native, in_pyodide):
    ours, theirs = (
        [(move["move"], move["mark"]) for move in side["a review"]["moves"]] for side in (native, in_pyodide)
    )
    assert theirs == ours != []


def test_with_a_warm_cache_no_door_of_the_import_contract_is_opened(native, tmp_path):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    [heavy] = [contract["forbidden_modules"] for contract in contracts if "player's path" in contract["name"]]
    script = f"import runpy, sys; sys.modules.update(dict.fromkeys({set(heavy) - {'llvmlite'}})); "
    script += f"runpy.run_path({str(HERE / 'player.py')!r}, run_name='__main__')"
    (tmp_path / "requests.json").write_text(json.dumps(REQUESTS))
    subprocess.run([sys.executable, "-c", script, "requests.json", "answers.json"], cwd=tmp_path, check=True)
    assert without_seconds((tmp_path / "answers.json").read_text()) == native
