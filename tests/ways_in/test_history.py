"""Every way in that knows the history passes it."""

import json
import shlex
import sys

import pytest

import kibitz
from kibitz.arena.games import Settings, play_deal
from kibitz.games import kit_named
from kibitz.play.opponents import engine_move
from kibitz.play.record import Record, Setup
from kibitz.web.lines import show_position
from kibitz_models.chance import SeededChance
from support import answer, played, refusal, request_at, run_here


def record_of(game, made):
    record, chance = Record(Setup(game=game, level="expert")), SeededChance(1)
    record.deal(chance)
    for _ in range(made):
        record.play(record.game.moves(record.position)[-1], chance)
    return record


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("quartex", 2, {"removed_face_up": False}),
        ("quartex", 5, {}),
        ("domino", 3, {}),
        *(("hirmu", 3, {"mode": mode}) for mode in ("one-card", "multi-card", "clan")),
    ],
)
def test_any_latest_part_of_a_true_history_is_accepted(name, players, options):
    game = kit_named(name).game
    positions, moves = played(game, players, 4, options)
    for made in range(len(moves)):
        request = request_at(game, positions, moves, made)
        for history in (request["history"], request["history"][-(1 + made % 4) :]):
            assert answer("hint", position=request["position"], history=history, seconds=0.001)["moves"]


def test_a_hirmu_history_hides_the_trick_in_progress_and_must_agree_with_it():
    game = kit_named("hirmu").game
    request = request_at(game, *played(game, 2, 0), 3)
    lead, reply, face_down = request["history"]
    assert (face_down["move"].endswith(":?"), "?" in lead["move"] + reply["move"]) == (True, False)
    held = request["position"]["players"][request["position"]["to_move"]]["hand"][0]
    for history, expected in (
        ([lead, reply], "history[1].move: the trick in progress has"),
        ([lead, face_down], "history[0].move: nobody followed"),
        ([reply | {"move": held}, face_down], f"history[0].move: '{held}' is not among the won cards"),
        ([face_down | {"shown": [held]}], "history[0].shown: nobody shows a hand in this game"),
    ):
        assert refusal("hint", **request | {"history": history}).startswith(expected)


def test_a_record_stands_in_for_the_position_and_gives_the_movers_view_and_history(tmp_path):
    record = record_of("quartex", 9)
    record.save(tmp_path / "game.json")
    request = request_at(record.game, record.deals[0].positions, [step.move for step in record.deals[0].steps], 9)
    for name, content in request.items():
        (tmp_path / name).write_text(json.dumps(content))
    expected = answer("hint", **request, playouts=200)["moves"]
    assert expected != answer("hint", position=request["position"], playouts=200)["moves"]
    for files in (["game.json"], ["position", "--history", "history"]):
        assert (
            json.loads(run_here("hint", *files, "--playouts", 200, "--json", cwd=tmp_path).stdout)["moves"] == expected
        )
    assert show_position(record.to_json())["history"] == request["history"]


def test_the_engine_the_review_and_the_arena_hand_the_search_its_history(monkeypatch):
    engine, lengths = kit_named("domino").engine, []
    advise = engine.advise
    monkeypatch.setattr(
        engine,
        "advise",
        lambda view, query, deadline: lengths.append(len(query.history)) or advise(view, query, deadline),
    )
    record = record_of("domino", 5)
    engine_move(record, 1)
    assert lengths == [5]
    kibitz.review(record.to_json(), playouts=10)
    assert set(lengths) == set(range(6))
    play_deal(Settings(game="domino", challenger="kibitz", opponent="keeper", playouts=10), 0)
    assert max(lengths) > 35


def test_a_program_is_sent_the_history_of_its_game():
    script = (
        "import json, sys\n"
        "for request in map(json.loads, sys.stdin):\n"
        "    assert request['history'] or len(request['position']['players'][0]['hand']) == 3\n"
        "    move = 'wall' if request['position']['phase'] == 'draw' else 'keep'\n"
        "    print(json.dumps({'moves': [{'move': move}]}), flush=True)"
    )
    entrant = "engine:" + shlex.join([sys.executable, "-c", script])
    games = play_deal(Settings(game="domino", challenger=entrant, opponent="keeper", playouts=10), 0)
    assert [game.forfeit for game in games] == [None, None]
