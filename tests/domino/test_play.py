import random
from dataclasses import replace

import numpy as np
import pytest

import kibitz
from kibitz.games.domino.endgame import quick_scores
from kibitz.kernels.domino.rules import State, pack, pack_move, play
from kibitz.kernels.domino.rules import options as options_in
from kibitz.kernels.entries import kernel
from kibitz.play.record import Record, Setup
from kibitz_models.chance import SeededChance
from kibitz_models.domino import rules
from kibitz_models.domino.game import DominoRummy
from kibitz_models.domino.tiles import TILES
from kibitz_models.errors import IllegalMoveError
from kibitz_models.game import margin
from support import NO_DRAWS, Draws, answer, example, random_game, refusal

GAME = DominoRummy()


def after(position, *moves, chance=NO_DRAWS):
    for move in moves:
        position = GAME.play(position, GAME.read_move(position, move), chance)
    return position


def start(players=2):
    hands = [["0|1", "0|2", "0|3"], ["1|1", "1|2", "1|3"], ["2|2", "2|3", "2|4"]][:players]
    return GAME.read({"game": "domino", "phase": "draw", "to_move": 0, "players": [{"hand": h} for h in hands]})


def test_a_discard_can_be_taken_by_any_rival_until_it_dies_face_up():
    position = after(start(3), "wall", "discard 0|1", "wall", "keep", chance=Draws(["6|6"], ["5|5"]))
    assert list(map(str, GAME.moves(position))) == ["wall", "take 0|1"]
    assert GAME.write(GAME.view(after(position, "take 0|1"), 0))["players"][2] == {
        "hand": 4,
        "known": ["0|1"],
        "discard": None,
    }
    untaken = after(position, "wall", "keep", chance=Draws(["4|4"]))
    assert (GAME.write(GAME.view(untaken, 1))["dead"], list(map(str, GAME.moves(untaken)))) == (
        ["0|1"],
        ["wall"],
    )


@pytest.mark.parametrize("players", [2, 3])
def test_after_three_idle_rounds_the_mover_must_draw_from_the_wall(players):
    idling = ["take 0|1", "discard 0|1"] * (3 * players)
    position = after(start(players), "wall", "discard 0|1", *idling, chance=Draws(["6|6"]))
    assert GAME.moves(position) == [rules.WALL]
    with pytest.raises(IllegalMoveError, match="3 rounds"):
        after(position, "take 0|1")
    assert after(position, "wall", chance=Draws(["5|5"])).idle == 0


def test_who_draws_the_last_tile_finishes_the_turn_and_nobody_moves_after():
    position = after(start(), *["wall", "keep"] * 21, "wall", chance=SeededChance(0))
    assert (position.wall_size, position.to_move, position.phase) == (0, 1, "discard")
    assert after(position, "discard 1|1").to_move is None


def test_in_a_match_the_lead_passes_left_and_scores_add_up():
    record, chance = Record(Setup(game="domino", players=3, games=4)), SeededChance(1)
    while record.needs_deal:
        record.deal(chance)
        while record.position.to_move is not None:
            record.play(GAME.moves(record.position)[0], chance)
    assert [deal.positions[0].to_move for deal in record.deals] == [0, 1, 2, 0]
    expected = np.sum([quick_scores(deal.positions[-1]) for deal in record.deals], axis=0).tolist()
    assert Record.from_json(record.to_json()).totals == expected


@kernel
def kernel_step(state: State, move: int) -> int:
    play(state, move)
    return options_in(state) if state.mover >= 0 else 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_kernel_agrees_with_the_rules_move_by_move(players):
    forced = 0
    for seed in range(12):
        position, chooser = GAME.start(players, SeededChance(seed), {}), random.Random(seed)
        state = pack(position)
        while position.to_move is not None:
            moves, wall = GAME.moves(position), int(state.pool)
            move = moves[-1] if seed % 2 else chooser.choice(moves)
            forced += position.must_draw_from_wall
            options = kernel_step(state, pack_move(move))
            drawn = [str(tile) for index, tile in enumerate(TILES) if (wall ^ int(state.pool)) >> index & 1]
            position = GAME.play(position, move, Draws(drawn))
            assert options == sum(map(pack_move, GAME.moves(position)))
            for name in (
                "mover",
                "drawing",
                "idle",
                "pool",
                "wall_size",
                "hands",
                "sizes",
                "known",
                "dead",
                "discards",
            ):
                assert np.array_equal(getattr(state, name), getattr(pack(position), name)), name
    assert forced


def test_a_hint_shows_the_score_and_the_tiles_that_help():
    found = kibitz.hint(example("domino.json"), playouts=2000)
    hand = example("domino.json")["players"][0]["hand"]
    assert (found.status, found.score, found.moves[0].move) == (
        "estimated",
        kibitz.score_hand(hand).score,
        "take 2|6",
    )
    assert [tile.gain for tile in found.helpful] == sorted((tile.gain for tile in found.helpful), reverse=True)
    assert len(found.helpful) > 6
    for tile in found.helpful[::6]:
        assert tile.gain == kibitz.score_hand([*hand, tile.tile]).score - found.score
        assert (tile.odds, tile.in_wall) == (1 / 21, 18 / 21)
    assert not {"0|0", "5|5", "2|6", *hand} & {tile.tile for tile in found.helpful}


def minimax(position, seat):
    if position.to_move is None:
        return margin(quick_scores(position), seat)
    values = (minimax(GAME.play(position, move, NO_DRAWS), seat) for move in GAME.moves(position))
    return max(values) if position.to_move == seat else min(values)


@pytest.mark.parametrize("seed", range(6))
def test_open_endings_are_exact(seed):
    positions = [position for position, move in random_game(GAME, 2, seed) if move]
    last_tile = replace(next(p for p in positions if p.wall_size == 1 and p.phase == "discard"), idle=4)
    for position, shown in (
        (last_tile, last_tile),
        (positions[-1], GAME.view(positions[-1], positions[-1].to_move)),
    ):
        found = kibitz.hint(GAME.write(shown), playouts=1, top=30)
        exact = {str(m): minimax(GAME.play(position, m, NO_DRAWS), position.to_move) for m in GAME.moves(position)}
        assert (found.status, {hinted.move: hinted.margin for hinted in found.moves}) == ("proven", exact)
    hidden = GAME.write(GAME.view(last_tile, last_tile.to_move))
    assert answer("hint", position=hidden, playouts=50)["status"] == "estimated"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"dead": ["2|6"]}, "position.players[1].discard: 2|6 is already at dead[0]"),
        ({"players": [{"hand": ["1|2"]}, {"hand": 28}]}, "position.players: the position holds 30 tiles"),
        (
            {"players": [{"hand": []}, {"hand": 0, "known": ["1|1"]}]},
            "position.players[1].known: lists 1 tile",
        ),
        (
            {"players": [{"hand": ["1|2"], "known": ["1|1"]}, {"hand": 3}]},
            "position.players[0].known[0]: 1|1 is not",
        ),
        ({"phase": "drow"}, "position.phase: unknown choice 'drow'; did you mean 'draw'?"),
    ],
)
def test_impossible_positions(changes, expected):
    assert refusal("moves", position=example("domino.json") | changes).startswith(expected)
