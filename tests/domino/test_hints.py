"""Domino hints with hidden hands: what the history tells, and the last rounds."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

import kibitz
from kibitz.games.domino.baselines import keeper_move
from kibitz.games.domino.endgame import quick_score, quick_scores
from kibitz.games.domino.sampling import Search
from kibitz.kernels.domino.rules import pack
from kibitz.search.query import Query
from kibitz_models.domino import rules
from kibitz_models.domino.game import DominoRummy
from kibitz_models.domino.history import replay
from kibitz_models.domino.rules import KEEP, WALL, Move
from kibitz_models.domino.tiles import read_tile
from kibitz_models.game import margin, win_shares
from kibitz_models.history import Turn
from support import Draws, answer, case, played, refusal

GAME = DominoRummy()


def turns(*entries):
    return [{"seat": seat, "move": move} for seat, move in entries]


def test_dead_tiles_may_be_a_count():
    position = case("domino-dead-face-down.json")
    assert [move["move"] for move in answer("moves", position=position)["moves"]] == ["wall", "take 2|6"]
    state = GAME.read(position)
    assert (state.wall_size, len(state.unseen), GAME.write(state)["dead"]) == (17, 23, 2)
    while state.to_move is not None:
        assert GAME.read(GAME.write(state)) == state
        state = GAME.play(state, WALL if state.phase == "draw" else KEEP, Draws([str(state.unseen[0])]))
    assert (GAME.write(state)["dead"], GAME.write(state)["dead_face_down"]) == (["2|6"], 2)
    assert answer("hint", position=position, playouts=50)["helpful"][0]["in_wall"] == 17 / 23
    assert refusal("moves", position=position | {"dead": 20}).startswith("position.dead: the position holds 29")


def test_a_tile_that_may_be_dead_is_never_proven_to_be_the_walls():
    state = next(p for p in played(GAME, 2, 1)[0] if p.wall_size == 1)
    assert answer("hint", position=GAME.write(replace(state, idle=5)), playouts=50)["status"] == "proven"
    face_down = GAME.write(replace(state, idle=5)) | {"dead": len(state.dead)}
    assert answer("hint", position=face_down, playouts=50)["status"] == "estimated"


def test_no_discard_saves_a_hand_that_is_far_behind():
    found = kibitz.hint(case("domino-last-wall.json"), playouts=20_000, top=20)
    assert len(found.moves) == 14
    assert max(hinted.win for hinted in found.moves) < 0.05


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_history_gives_back_what_an_onlooker_saw(players):
    positions, moves = played(GAME, players, players)
    history = GAME.history(positions, moves)
    onlookers = [GAME.view(position, -1) for position in positions]
    for made in range(len(moves)):
        view = GAME.view(positions[made], positions[made].to_move)
        forgetful = replace(
            view, dead=(), dead_face_down=len(view.dead), players=tuple(replace(p, known=()) for p in view.players)
        )
        *earlier, recalled = replay(forgetful, history[:made])
        assert recalled == view
        assert [replace(p, idle=0) for p in earlier] == [replace(p, idle=0) for p in onlookers[:made]]
        for known in range(max(made - 9, 0), made):
            assert replay(view, history[known:made])[-1] == view


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (turns((1, "discard 2|5")), "history[0].move: these moves leave seat 1 with 2|5 on offer, but"),
        (turns((1, "wall"), (1, "keep")), "history[1].move: these moves leave seat 1 with"),
        (turns((0, "wall"), (1, "discard 2|6")), "history[1].seat: seat 0 was to move, not seat 1"),
        (turns((1, "wall"), (1, "wall")), "history[1].move: this is the discard phase"),
        (turns((1, "take 1|2"), (1, "discard 2|6")), "history[1].move: these moves leave seat 0 with no 1|2"),
        (turns((1, "wall")), "history[0].move: the position's turn does not follow"),
    ],
)
def test_a_history_that_contradicts_the_position_is_refused(history, expected):
    position = case("domino-dead-face-down.json") | {"dead": []}
    assert refusal("hint", position=position, history=history).startswith(expected)


def test_a_rival_who_passes_over_a_tile_is_unlikely_to_collect_its_suits():
    def weight(answer, rivals):
        players = [{"hand": ["0|0", "0|1", "1|1", "0|2", "1|2", "2|2", "0|3"]}, {"hand": 9}]
        view = GAME.read({"game": "domino", "to_move": 0, "dead": ["6|6"] * (answer == WALL), "players": players})
        search = Search(view, [Turn(0, Move("discard", read_tile("6|6"))), Turn(1, answer), Turn(1, KEEP)])
        hand = (*search.position.players[1].known, *map(read_tile, rivals.split()))[:9]
        return search.likelihood(pack(search.position.with_player(1, rules.Player(tuple(sorted(hand))))))

    sixes, others = "0|6 1|6 2|6 3|6 4|6 3|3 4|4 5|5 0|4", "0|5 1|5 2|5 3|5 4|5 3|3 4|4 5|5 0|4"
    assert weight(WALL, sixes) < weight(WALL, others) / 2


def last_discard(state):
    hand = state.hand_of(state.to_move)
    return max(GAME.moves(state), key=lambda move: quick_score(tuple(t for t in hand if t != move.tile)))


def network_move(view, query):
    return Search(view, ()).likeliest(query)[0]


def best_response(worlds, seat, move):
    """The weighed sums of the win and the margin, by the rules. A world is a true state, its wall and its rival."""
    total, alike = np.zeros(2), {}
    for state, wall, rival, weight in worlds:
        step = move
        while step:
            state, wall = GAME.play(state, step, Draws(wall[:1])), wall[step == WALL :]
            if state.to_move is None or (state.to_move == seat and state.wall_size):
                break
            view = GAME.view(state, state.to_move)
            step = rival(view, Query()) if state.wall_size else last_discard(state)
        if state.to_move is None:
            total += weight * np.array([win_shares(quick_scores(state))[seat], margin(quick_scores(state), seat)])
        else:
            alike.setdefault(GAME.view(state, seat), []).append((state, wall, rival, weight))
    for view, same in alike.items():
        total += max((best_response(same, seat, move) for move in GAME.moves(view)), key=lambda s: tuple(s.round(9)))
    return total


@pytest.mark.parametrize(
    ("seed", "wall", "phase"), [(1, 1, "discard"), (2, 1, "draw"), (4, 1, "discard"), (5, 2, "draw")]
)
def test_the_last_rounds_agree_with_brute_force_over_every_deal(seed, wall, phase):
    state = next(p for p in played(GAME, 2, seed)[0] if (p.wall_size, p.phase) == (wall, phase))
    seat = state.to_move
    view = GAME.view(state, seat)
    found = kibitz.hint(GAME.write(view), playouts=10**6, top=30)
    assert (found.status, "best choices" in found.reason) == ("estimated", True)
    rival, worlds = view.players[1 - seat], []
    for order in permutations(view.unseen, wall):
        hand = tuple(sorted({*rival.known, *view.unseen} - set(order)))
        dealt = view.with_player(1 - seat, replace(rival, hand=hand)), list(map(str, order))
        worlds += [(*dealt, network_move, 0.97), (*dealt, keeper_move, 0.03)]
    for hinted in found.moves:
        expected = best_response(worlds, seat, GAME.read_move(view, hinted.move)) * 2 / len(worlds)
        assert (hinted.win, hinted.margin) == pytest.approx(tuple(expected), abs=0.006)


def test_the_keeper_keeps_takes_what_helps_and_makes_the_best_last_discard():
    def move(hand, rival, dead=0, phase="draw"):
        data = {
            "game": "domino",
            "phase": phase,
            "to_move": 0,
            "dead": dead,
            "players": [{"hand": hand.split()}, rival],
        }
        return str(keeper_move(GAME.read(data), Query()))

    assert move("1|2 1|3 1|4", {"hand": 3, "discard": "1|5"}) == "take 1|5"
    assert move("1|2 1|3 1|4", {"hand": 3, "discard": "6|6"}) == "wall"
    assert move("1|2 1|3 1|4 6|6", {"hand": 3}, dead=19, phase="discard") == "keep"
    assert move("1|2 1|3 1|4 6|6", {"hand": 3}, dead=20, phase="discard") == "discard 6|6"


def test_a_few_lucky_playouts_do_not_overrule_the_network():
    state = next(p for p in played(GAME, 3, 2)[0] if (p.wall_size, p.phase) == (4, "discard"))
    view = GAME.write(GAME.view(state, state.to_move))
    best = [kibitz.hint(view, playouts=24, seed=seed).moves[0].win for seed in range(12)]
    assert 0 < max(best) - min(best) < 0.04
