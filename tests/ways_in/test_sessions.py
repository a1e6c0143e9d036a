import json
import re

import pytest

import kibitz
from kibitz.cli.story import told
from kibitz.games import kit_named
from kibitz.play.record import Deal, Record, Setup
from kibitz_models.chance import SeededChance
from kibitz_models.domino.tiles import TILES
from support import refusal, run_here


def session(tmp_path, *arguments, typed):
    done = run_here(*arguments, "--record", tmp_path / "game.json", "--seconds", 0.01, typed="\n".join(typed) + "\n")
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split()), Record.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("quartex", []),
        ("domino", ["--games", 2]),
        ("hirmu", ["--option", "mode=clan"]),
        ("hirmu", ["--option", "mode=one-card"]),
    ],
)
def test_a_game_is_played_saved_resumed_and_replayed(tmp_path, game, options):
    typed = ["nonsense", "undo", "hint", "1", "undo", "moves", "1"]
    shown, early = session(tmp_path, "play", game, "--seed", 1, "--level", "casual", *options, typed=typed)
    assert "no move to take back" in shown
    assert "Taken back" in shown
    assert sum(position.to_move == 0 for position in early.deals[0].positions[:-1]) == 1
    shown, finished = session(tmp_path, "play", game, typed=["moves", "1"] * 120)
    assert (finished.position.to_move, finished.needs_deal) == (None, False)
    assert finished.deals[0].steps[: len(early.deals[0].steps)] == early.deals[0].steps
    assert "Won by" in shown
    assert "Won by" in run_here("replay", tmp_path / "game.json").stdout


def test_a_rivals_face_down_card_is_not_told(tmp_path):
    shown, record = session(tmp_path, "play", "hirmu", "--seat", 1, "--seed", 2, typed=[])
    assert "laid 1 card face down" in shown
    assert record.position.players[0].laid[0] not in shown


def test_jungle_speed_against_the_engine(tmp_path):
    shown, record = session(tmp_path, "play", "jungle-speed", "--seed", 1, typed=["hint", "g", "undo", *[""] * 3000])
    assert "seat 0 had no right to grab" in shown.lower()
    assert (record.position.to_move, record.totals[1]) == (None, 0)


def test_following_quartex(tmp_path):
    typed = [
        "PPPP",
        "BYPR YYYY",
        "bypr yyyy rrbb bbbp ypyp",
        "hint",
        "YRBP@0,0",
        "RYYB@1,0",
        "RYYB@0,1",
        "RRBB@0,0",
        "undo",
    ]
    typed += ["hint", "BRRB@1,1", "YYYY@2,0", "undo", "YYYY@2,0", "RRRR", "out"]
    shown, record = session(tmp_path, "companion", "quartex", "--players", 3, "--seat", 2, typed=typed[:6] + typed[9:])
    assert "your hand should come to 5 here, but what was entered comes to 2" in shown
    assert "it is not your turn" in shown
    assert "Estimated in" in shown
    assert [str(step.move) for step in record.deals[0].steps] == ["YRBP@0,0", "RYYB@1,0", "YYYY@2,0", "out"]
    assert [(p.hand if seat < 2 else "RRRR" in p.hand, p.out) for seat, p in enumerate(record.position.players)] == [
        (5, True),
        (5, False),
        (True, False),
    ]
    assert [move.move for move in kibitz.review(record.to_json(), playouts=50).moves] == ["YYYY@2,0"]


def test_following_domino(tmp_path):
    typed = ["12 15 33", "wall", "6-6", "discard 6|6", "take 6|6", "discard 1|2", "discard 1|6", "hint"]
    shown, record = session(tmp_path, "companion", "domino", typed=typed)
    assert "1|2 is not in the mover's hand" in shown
    assert "take 1|6" in shown
    assert record.game.write(record.position)["players"][1] == {"hand": 3, "known": ["6|6"], "discard": "1|6"}


def test_why_sets_a_move_against_the_best(tmp_path):
    typed = ["12 15 33", "wall", "6-6", "why", "why wall", "why discard 1|2", "why 2", "2", "why keep"]
    shown, record = session(tmp_path, "companion", "domino", typed=typed)
    assert "name the move" in shown
    assert "this is the discard phase" in shown
    assert len(re.findall(r"2\. Without 1\|2, your score falls from -2 to -15.*?less likely to win than", shown)) == 2
    assert str(record.deals[0].steps[-1].move) == "discard 1|2"
    assert "it is not your turn" in shown


def test_a_followed_game_asks_for_the_rivals_hands_and_keeps_them(tmp_path):
    tiles = [str(tile) for tile in TILES]
    hands = [{"hand": tiles[:10]}, {"hand": 9}, {"hand": 9}]
    start = {"game": "domino", "phase": "discard", "to_move": 0, "players": hands}
    saved = {"game": "domino", "players": 3, "companion": True, "deals": [{"start": start}]}
    (tmp_path / "game.json").write_text(json.dumps(saved))
    assert "no result without" in session(tmp_path, "companion", "domino", typed=["keep", "skip"])[0]
    shown, record = session(tmp_path, "companion", "domino", typed=[" ".join(tiles[10:19])])
    assert "Enter the hidden tiles of seat 1 (9)" in shown
    assert record.totals == [kibitz.score_hand(hand).score for hand in (tiles[:10], tiles[10:19], tiles[19:])]
    assert "Won by" in shown


def test_a_stuck_hands_exchange_is_told():
    game = kit_named("quartex").game
    hands = [{"hand": ["YYYY", "YYYR"]}, {"hand": ["BBBB", "PPPP"]}]
    record = Record(Setup(game="quartex"))
    record.deals.append(Deal([game.read({"game": "quartex", "to_move": 0, "players": hands})]))
    record.play(game.read_move(record.position, "YYYY@0,0"), SeededChance(0))
    assert told(record.story(0), 0).endswith("Seat 1 got stuck with BBBB PPPP, and drew a new hand.")


def test_stepping_through_a_review(tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(played("domino", lambda seat: -seat, moves=4)))
    typed = ["", "b", "m", "why", "hint", "", "9", "2", "q"]
    done = run_here("review", tmp_path / "game.json", "--playouts", 300, "--step", typed="\n".join(typed))
    assert re.findall(r"Move (\d) of 4", done.stdout) == ["1", "2", "1", "4", "2"]
    assert re.search(r"Move 4 of 4. Seat 1 discarded.*\n(Blunder|Mistake).*\nBetter is keep: it keeps", done.stdout)
    assert (done.stdout.count("Estimated "), "last move" in done.stdout, "'9' is not" in done.stdout) == (
        2,
        True,
        True,
    )


def test_following_hirmu(tmp_path):
    typed = [
        "allo, bary, diplo, volc",
        "speed:?+?",
        "hint",
        "Allosaurus+Baryonyx",
        "tric+stego",
        "Allosaurus+Baryonyx",
        "tric+proto",
        "spino, dime",
    ]
    shown, record = session(tmp_path, "companion", "hirmu", "--seat", 1, "--option", "mode=clan", typed=typed)
    assert "are not of one clan" in shown
    assert "Allosaurus+Baryonyx beats Triceratops+Protoceratops on speed, 72 to 52" in shown
    assert (record.totals, record.position.players[0].hand) == ([0, 4], 4)


def test_following_jungle_speed(tmp_path):
    shown, record = session(
        tmp_path,
        "companion",
        "jungle-speed",
        typed=["", "7r", "flip", "7G", "hint", "grab 0 ms=310, grab 1 ms=290"],
    )
    assert "Seats 0 and 1 may grab" in shown
    assert record.totals == [-40, -38]


def test_a_file_that_is_not_a_record_is_left_alone(tmp_path):
    (tmp_path / "notes.json").write_text("precious")
    assert run_here("play", "quartex", "--record", tmp_path / "notes.json").returncode == 2
    assert (tmp_path / "notes.json").read_text() == "precious"


def played(game, choose, options=None, moves=1000):
    record, chance = Record(Setup(game=game, options=options or {})), SeededChance(3)
    record.deal(chance)
    while record.position.to_move is not None and len(record.deals[0].steps) < moves:
        seat = record.position.to_move
        ranked = kibitz.hint(kibitz.Position(record.position).view(seat), playouts=600, top=100).moves
        record.play(record.game.read_move(record.position, ranked[choose(seat)].move), chance)
    return record.to_json()


@pytest.mark.parametrize(("game", "options"), [("quartex", {}), ("domino", {}), ("hirmu", {"mode": "clan"})])
def test_review_marks_bad_moves_and_not_noise(game, options):
    review = kibitz.review(played(game, lambda seat: -seat, options, moves=14), playouts=1500)
    assert review.complete
    assert review.lost[1] > review.lost[0] + 0.1
    by_chance = [move for move in review.moves if move.points is None]  # A decided game is judged by points.
    assert len(by_chance) > len(review.moves) / 2
    for move in by_chance:
        assert (move.better is not None) == (move.loss > move.noise)
        assert move.mark in ("forced", "best", "good") or move.loss > move.noise


def test_review_uses_only_what_the_player_could_see(tmp_path):
    record = played("quartex", lambda seat: 1, moves=1)
    other = json.loads(json.dumps(record))
    start = kibitz.Position.from_json(record["deals"][0]["start"])._state
    other["deals"][0]["start"]["players"][1]["hand"] = [
        t for t in start.unseen if [t] not in record["deals"][0]["steps"][0]["draws"]
    ][:5]
    assert kibitz.review(record, playouts=200) == kibitz.review(other, playouts=200)
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert record["deals"][0]["steps"][0]["move"] in run_here("review", tmp_path / "game.json", "--playouts", 50).stdout


def test_a_damaged_record_is_refused_with_the_place():
    record = played("domino", lambda seat: 0, moves=3)
    record["deals"][0]["steps"][0]["draws"] = [record["deals"][0]["start"]["players"][1]["hand"][:1]]
    assert refusal("review", record=record).startswith("record.deals[0].steps[0].draws: ")


@pytest.mark.parametrize("game", ["quartex", "domino", "hirmu", "jungle-speed"])
@pytest.mark.parametrize("move", [None, 3, b"pass", ["pass"]])
def test_a_move_that_is_not_text_is_refused(game, move):
    with pytest.raises(kibitz.KibitzError, match="move: should be text"):
        kibitz.Position.deal(game).play(move)
