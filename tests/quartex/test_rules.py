from dataclasses import replace

import pytest

from kibitz_models.chance import SeededChance
from kibitz_models.errors import IllegalMoveError
from kibitz_models.game import win_shares
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, read_placement
from kibitz_models.quartex.game import Quartex
from kibitz_models.quartex.rules import Player, QuartexPosition
from kibitz_models.quartex.tiles import TILES, all_faces, tile_of, turns_of
from support import NO_DRAWS, Draws, answer, refusal

GAME = Quartex()
ELBOW = ["YRBP@0,0", "RYYB@1,0", "PBRR@0,1"]


def table(board, *hands, bag=(), chips=(0, 0, 0, 0)):
    laid = Board(map(read_placement, board))
    players = [Player(tuple(sorted(map(tile_of, hand)))) for hand in hands]
    used = {*(p.tile for p in laid.placements), *map(tile_of, bag), *(t for p in players for t in p.hand)}
    players[-1] = replace(players[-1], chips=chips)
    return QuartexPosition(laid, tuple(players), tuple(t for t in TILES if t not in used), 0)


def play(position, move, chance=NO_DRAWS):
    return GAME.play(position, GAME.read_move(position, move), chance)


@pytest.mark.parametrize(("symbols", "flipped", "turned"), [("YRB", 21, 24), ("YRBP", 55, 70)])
def test_known_tile_counts(symbols, flipped, turned):
    assert len({tile_of(face) for face in all_faces(symbols)}) == flipped
    assert len({min(turns_of(face)) for face in all_faces(symbols)}) == turned


@pytest.mark.parametrize(("players", "removed", "after_start"), [(2, 1, 0), (3, 1, 0), (4, 3, 2), (5, 0, 4)])
def test_set_up(players, removed, after_start):
    plain = GAME.start(players, SeededChance(1), {})
    assert (len(plain.removed), plain.to_move, plain.board.faces) == (removed, 0, {})
    assert [len(player.hand) for player in plain.players] == [5] * players
    assert rules.view(plain, 0).removed == plain.removed
    assert rules.view(GAME.start(players, SeededChance(1), {"removed_face_up": False}), 0).removed == (removed or ())
    english = GAME.start(players, SeededChance(1), {"starting_tile": True})
    assert (len(english.removed), list(english.board.faces)) == (after_start, [(0, 0)])


def test_the_first_tile_goes_on_the_origin_in_any_face():
    position = table([], ["YRBP", "YYYY"], ["RRRR"])
    assert len(rules.moves(position)) == 9
    with pytest.raises(IllegalMoveError, match="0,0"):
        play(position, "YYYY@1,0")


def test_a_diagonal_neighbour_must_match():
    position = table(["YYYY@0,0", "YRRY@1,0", "YYBB@0,1", "BBBB@0,2", "BPPB@1,2"], ["PRRP", "PPPP"], ["RRRR"])
    position = replace(position, board=position.board.with_tile(read_placement("PPBP@2,2")))
    with pytest.raises(IllegalMoveError, match=r"top left corner of PPPP@2,1 is P, but YRRY@1,0 has R"):
        play(position, "PPPP@2,1")


def test_a_completed_point_gives_a_chip_and_the_hand_is_refilled():
    position = table(ELBOW, ["BYPR"], ["RRRR"], bag=["YYYY", "PPPP"])
    after = play(position, "BYPR@1,1", Draws(["YYYY", "PPPP"]))
    assert after.players[0] == Player(("PPPP", "YYYY"), (0, 0, 1, 0))
    assert rules.scores(after) == [9 - 2, -1]


def test_one_move_can_take_four_chips_but_an_empty_stack_gives_none():
    ring = ["RRYR@0,0", "RRYY@1,0", "RBBY@2,0", "RYYP@0,1", "YBPY@2,1", "PYRB@0,2", "YYPR@1,2", "YPPP@2,2"]
    for held, taken in ((0, 4), (8, 2), (10, 0)):
        after = rules.lay(table(ring, ["YYYY"], ["RRRR"], chips=(held, 0, 0, 0)), read_placement("YYYY@1,1"))
        assert after.players[0].chips == (taken, 0, 0, 0)


def test_a_stuck_player_draws_batches_until_one_fits():
    useless = ["BBBB", "PPPP", "BBPP", "BPBP", "BBBP"]
    position = table(["YYYY@0,0"], ["YYYR"], ["RRRR", "RRBB"], bag=[*useless, "YYBB", "BPPP", "RRPP", "RBRB", "RPRP"])
    first_draw = ["BPPP", "PPRR", "BRBR", "PRPR", "BBBB"]
    position = position.with_hand(1, ("BBRR",))
    position = replace(position, to_move=1, removed=tuple(t for t in position.removed if t != "RRRR"))
    settled = rules.settle(position, Draws(first_draw, ["BBYY", "PPPP", "BBPP", "BPBP", "BBBP"]))
    assert (settled.to_move, len(settled.hand_of(1))) == (1, 5)
    assert "BBYY" in settled.hand_of(1)
    assert set(settled.unseen) == {*first_draw, "BBRR", "RRRR"}


def test_a_player_is_out_for_good_even_if_a_place_opens():
    position = table(["YYYY@0,0"], ["RRRR"], ["YYRR", "YYYB"], bag=["PPPP"])
    settled = rules.settle(position, NO_DRAWS)
    assert (settled.players[0].out, settled.players[0].hand, settled.to_move) == (True, ("RRRR",), 1)
    assert rules.view(settled, 1).players[0].hand == ("RRRR",)
    later = play(settled, "YRRY@1,0")
    assert later.board.takes_any(["RRRR"])
    assert later.to_move == 1


def test_the_game_ends_and_a_tie_is_shared():
    over = play(table([], ["YYYY", "BBBB"], ["RRRR"]), "YYYY@0,0")
    assert over.to_move is None
    assert win_shares(rules.scores(over)) == [0.5, 0.5]


def position(**changes):
    players = [{"hand": 5}, {"hand": ["BYPR", "YYYY", "RRBB", "BBBP", "YPYP"]}]
    return {
        "game": "quartex",
        "board": ELBOW,
        "removed": ["PPPP"],
        "to_move": 1,
        "players": players,
    } | changes


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"board": [*ELBOW, "RRRR@1,1"]}, "position.board[3]: the top left corner of RRRR@1,1 is R"),
        ({"board": [*ELBOW, "RRRR@0,0"]}, "position.board[3]: RRRR@0,0 lies on YRBP@0,0"),
        ({"board": ["RRRR@9,9", *ELBOW]}, "position.board[0]: RRRR@9,9 is not connected"),
        ({"board": ["YRBP@0,0", "BRRR@1,1"]}, "is not connected"),
        ({"board": [*ELBOW, "RYPB@-5,0"]}, "position.board[3]: RYPB is already at board[0]"),
        ({"board": ["YRBX@0,0"]}, "position.board[0]: 'YRBX' is not a face"),
        ({"board": ["YRBP"]}, "position.board[0]: 'YRBP' is not a placement"),
        ({"removed": ["YYYY"]}, "position.players[1].hand[1]: YYYY is already at removed[0]"),
        ({"removed": 50}, "position.removed: the board, the hands and the removed tiles make 63"),
        ({"to_move": 2}, "position.to_move: there is no seat 2"),
        ({"to_move": 0}, "position.players[0].hand: this hand must be listed"),
        ({"to_move": True}, "position.to_move: should be a valid integer"),
        ({"players": [{"hand": 5}], "to_move": 0}, "position.players: this game takes 2 to 5"),
        ({"players": [{"hand": 6}, {"hand": []}]}, "position.players[0].hand: a hand holds at most 5"),
        (
            {"players": [{"hand": "five"}, {"hand": []}]},
            "position.players[0].hand: should be a list, or a count",
        ),
        (
            {"players": [{"hand": 5}, {"hand": [], "chips": {"B": 1}}]},
            "players[1].chips: the players hold 1 star chip",
        ),
        (
            {"board": [*ELBOW, "BYYR@1,1"], "players": [{"hand": 5}] * 2},
            "board[3]: BYYR is already at board[1]",
        ),
        ({"board": [*ELBOW, "BYRR@1,1"]}, "the board has 1 completed star point"),
        (
            {"players": [{"hand": 5, "chps": {}}, {"hand": []}]},
            "players[0].chps: unknown field 'chps'; did you mean 'chips'?",
        ),
        ({"version": 2}, "position.version: should be 1"),
        ({"version": "1"}, "position.version: should be 1, not text in quotes"),
        ({"to_move": "1"}, "position.to_move: should be a valid integer, not text in quotes"),
        ({"to_move": 1.5}, "position.to_move: should be a valid integer"),
    ],
)
def test_an_impossible_position_is_refused_with_the_place_and_reason(changes, expected):
    assert expected in refusal("moves", position=position(**changes))


def test_a_stuck_mover_gets_no_moves_and_a_reason():
    stuck = position(board=["YYYY@0,0"], players=[{"hand": 5}, {"hand": ["RRRR"]}])
    for command in ("moves", "hint"):
        result = answer(command, position=stuck)
        assert result["moves"] == []
        assert "no tile in the hand fits" in result["reason"]
