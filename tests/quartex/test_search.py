import random
import threading
from dataclasses import replace

import numpy as np
import pytest

import kibitz
from kibitz.games.quartex.hints import PLAYOUTS_A_SECOND
from kibitz.games.quartex.reference import best_run, minimax, random_position
from kibitz.games.quartex.sampling import Playouts, turns_ahead
from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.frames import Tools, new_tools
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.narrow import narrow_margin
from kibitz.kernels.quartex.packing import pack, packed_moves
from kibitz.kernels.quartex.search import PLAY_OUT_FROM_TILES
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import MARGIN, UNIT
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import stop_request
from kibitz_models.game import margin
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import read_placement
from support import NO_DRAWS, answer, case, example


def movers_view(position):
    return notation.write(rules.view(position, position.to_move))


def replayed(position, moves):
    for move in moves:
        position = rules.lay(position, read_placement(move))
    return rules.scores(position)[position.to_move]


@pytest.mark.parametrize(("laid", "tiles"), [(0, 2), (1, 3), (3, 3), (12, 3), (25, 3), (36, 2), (43, 3), (48, 5)])
def test_plans_agree_with_brute_force(laid, tiles):
    for seed in range(2):
        position = random_position(seed, laid)
        best = kibitz.plan(movers_view(position), tiles=tiles)
        assert (best.status, best.score, best.bound) == ("optimal", best_run(position, tiles), best.score)
        assert len(best.moves) <= tiles
        assert replayed(position, best.moves) == best.score


@pytest.mark.parametrize("hand", [("YYYY", "RYYY", "BYYY", "PYYY", "RRRR"), ("BBBB", "BBBY", "BBYY", "YYYY", "RRYY")])
def test_plans_of_five_tiles_agree_with_brute_force(hand):
    position = notation.read(
        {
            "game": "quartex",
            "board": ["PPYR@0,0"],
            "to_move": 0,
            "players": [{"hand": list(hand)}, {"hand": 5}],
        }
    )
    position = position.with_hand(0, hand)
    seen = {}

    def best(now):
        if now.board not in seen:
            seen[now.board] = max([rules.scores(now)[0], *(best(rules.lay(now, move)) for move in rules.moves(now))])
        return seen[now.board]

    assert kibitz.plan(notation.write(position)).score == best(position)


def test_a_plan_leaves_a_chip_that_would_lose_points():
    position = notation.read(example("table.json"))
    greedy = replace(position.players[1], chips=(0, 0, 1, 8))
    rich = kibitz.Position(position.with_player(1, greedy))
    best = kibitz.plan(rich, tiles=2)
    assert best.score == best_run(rich._state, 2)
    assert "YYBP@-1,-5" not in best.moves


def test_a_plan_out_of_time_claims_no_proof():
    position = random_position(1, 25)
    hurried = kibitz.plan(movers_view(position), seconds=1e-6)
    assert hurried.status == "feasible"
    assert hurried.score <= kibitz.plan(movers_view(position)).score <= hurried.bound


@pytest.mark.parametrize(
    ("seed", "laid"),
    [*((seed, 50) for seed in range(12)), *((seed, 51) for seed in range(6)), (0, 49), (1, 49), (2, 53)],
)
def test_endgames_agree_with_brute_force(seed, laid):
    position = random_position(seed, laid)
    seat = position.to_move
    found = kibitz.hint(movers_view(position), playouts=1, top=1000)
    assert found.status == "proven"
    exact = {str(move): minimax(rules.play(position, move, NO_DRAWS), seat) for move in rules.moves(position)}
    assert {hinted.move: hinted.margin for hinted in found.moves} == exact
    for hinted in found.moves:
        end = position
        for move in hinted.line:
            end = rules.play(end, read_placement(move), NO_DRAWS)
        assert (hinted.line[0], end.to_move, margin(rules.scores(end), seat)) == (
            hinted.move,
            None,
            hinted.margin,
        )
        assert hinted.win == (1 if hinted.margin > 0 else 0.5 if hinted.margin == 0 else 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_endgame_agrees_with_the_endgames_after_each_move(seed):
    position = random_position(seed, 45)
    listed = kibitz.hint(movers_view(position), playouts=1, top=1000).moves
    assert [m.margin for m in kibitz.hint(movers_view(position), playouts=1, top=3).moves] == [
        m.margin for m in listed[:3]
    ]
    for hinted in listed[::3]:
        after = rules.play(position, read_placement(hinted.move), NO_DRAWS)
        reply = kibitz.hint(movers_view(after), playouts=1, top=1).moves[0].margin
        assert hinted.margin == (reply if after.to_move == position.to_move else -reply)


def test_nothing_is_proven_while_a_tile_is_hidden_or_time_is_short():
    position = random_position(0, 44)
    assert answer("hint", position=movers_view(position) | {"removed": 1}, playouts=50)["status"] == "estimated"
    hurried = answer("hint", position=movers_view(position), seconds=1e-6)
    assert (hurried["status"], len(hurried["moves"])) == ("estimated", 5)
    assert not any("line" in move for move in hurried["moves"])


def test_the_order_of_the_board_and_the_hand_does_not_matter():
    table, shuffled = example("table.json"), example("table.json")
    random.Random(1).shuffle(shuffled["board"])
    shuffled["players"][1]["hand"] = [face[::-1] for face in reversed(table["players"][1]["hand"])]
    first, second = (kibitz.hint(position, playouts=500, seed=3) for position in (table, shuffled))
    assert first.moves == second.moves
    assert 490 <= first.playouts <= 500


def test_the_margin_objective_ranks_by_margin():
    margins = [m.margin for m in kibitz.hint(example("table.json"), playouts=400, top=30, objective="margin").moves]
    assert margins == sorted(margins, reverse=True)


def test_a_stopped_search_gives_the_best_so_far():
    stop = threading.Event()
    stop.set()
    token = stop_request.set(stop)
    found = kibitz.hint(example("table.json"), seconds=3600)
    stop_request.reset(token)
    assert (found.interrupted, found.status, len(found.moves)) == (True, "estimated", 5)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_playouts_reach_the_end_only_when_few_tiles_are_left(players):
    position, ended = kibitz.Position.deal("quartex", players, seed=players), {}
    while position.to_move is not None:
        state = position._state
        moves = rules.moves(state)
        tally = Playouts(state, moves, Query()).guided(1)(np.array([0]), 0, 1)
        ended[state.bag_size + sum(len(player.hand) for player in state.players)] = tally[0, MARGIN] % UNIT == 0
        position = position.play(str(moves[0]))
    assert max(left for left, whole_margin in ended.items() if whole_margin) == PLAY_OUT_FROM_TILES + players


@kernel
def searched_narrowly(table: Table, breadth: int, tools: Tools) -> int:
    return narrow_margin(table, breadth, tools)


@pytest.mark.parametrize("seed", range(8))
def test_a_narrow_search_that_leaves_no_move_out_names_the_winner(seed):
    position = random_position(seed, 47)
    for hinted in kibitz.hint(movers_view(position), playouts=1, top=1000).moves:
        after = rules.play(position, read_placement(hinted.move), NO_DRAWS)
        exact = hinted.margin if after.to_move == position.to_move else -hinted.margin
        table = pack(after)
        bound = searched_narrowly(table, 1000, new_tools(network_for(2)))
        assert np.sign(bound) == np.sign(exact)
        assert abs(bound) <= abs(exact)
        assert packed_moves(table) == packed_moves(pack(after))


@pytest.mark.parametrize("laid", [41, 42, 43])
def test_late_hints_do_not_depend_on_the_threads(laid):
    view = movers_view(random_position(laid, laid)) | {"removed": 1}
    assert len({str(kibitz.hint(view, playouts=1500, threads=threads).moves) for threads in (1, 2)}) == 1


def with_one_in_the_bag(seed, held):
    """A late position, cut down to hands that brute force can manage."""
    position = random_position(seed, 43)
    seat, removed = position.to_move, list(position.removed)
    for other, count in ((seat, held[0]), (1 - seat, held[1])):
        hand = sorted(position.hand_of(other), key=lambda tile: not position.board.takes_any([tile]))
        position, removed = position.with_hand(other, tuple(hand[:count])), removed + hand[count:]
    return rules.view(replace(position, removed=tuple(sorted(removed))), seat)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("held", [(2, 1), (1, 2)])
def test_one_tile_in_the_bag_agrees_with_brute_force(seed, held):
    view = with_one_in_the_bag(seed, held)
    seat = view.to_move
    deals = [view.with_hand(1 - seat, tuple(set(view.unseen) - {bag})) for bag in view.unseen]
    exact = {}
    for move in rules.moves(view):
        margins = np.array([minimax(rules.play(deal, move, NO_DRAWS), seat) for deal in deals])
        exact[str(move)] = ((np.sign(margins) + 1).mean() / 2, margins.mean())
    for top in (1, 3, 100):
        found = kibitz.hint(notation.write(view), seconds=600, playouts=8, top=top)
        assert (found.status, found.reason) == ("proven", None)
        shown = np.array([(hinted.win, hinted.margin) for hinted in found.moves])
        assert shown == pytest.approx(np.array([exact[hinted.move] for hinted in found.moves]), abs=0.006)
        assert shown == pytest.approx(np.array(sorted(exact.values(), reverse=True)[:top]), abs=0.006)


def test_full_hands_and_one_tile_in_the_bag_give_the_mean_of_the_six_endgames():
    position = random_position(3, 43)
    seat, view = position.to_move, rules.view(position, position.to_move)
    found = kibitz.hint(notation.write(view), playouts=1, top=2)
    assert (found.status, "margins are estimates" in found.reason) == ("proven", True)
    for hinted in found.moves:
        deals = [view.with_hand(1 - seat, tuple(set(view.unseen) - {bag})) for bag in view.unseen]
        afters = [rules.play(deal, read_placement(hinted.move), NO_DRAWS) for deal in deals]
        replies = [kibitz.hint(movers_view(after), playouts=1, top=1).moves[0].win for after in afters]
        assert hinted.win == pytest.approx(1 - np.mean(replies))


def test_a_tile_removed_face_down_never_reaches_a_hint():
    listed = case("quartex-face-down.json")
    counted = listed | {"removed": 1, "removed_face_down": False}
    first, second = (kibitz.hint(position, playouts=500) for position in (listed, counted))
    assert (first.status, first.moves) == ("estimated", second.moves)
    late = movers_view(random_position(0, 43)) | {"removed_face_down": True}
    assert kibitz.hint(late, playouts=50).status == "estimated"


def test_threads_that_the_machine_lacks_do_not_deepen_the_search(monkeypatch):
    depths, guided = [], Playouts.guided
    kibitz.hint(example("table.json"), playouts=1)
    monkeypatch.setattr("kibitz.search.query.core_count", lambda: 1)
    monkeypatch.setattr(
        Playouts, "guided", lambda self, work: depths.append(turns_ahead(work, 2)) or guided(self, work)
    )
    kibitz.hint(example("table.json"), seconds=0.02, threads=1024)
    kibitz.hint(example("table.json"), seconds=0.02, playouts=10**9)
    assert max(depths) <= turns_ahead(0.02 * PLAYOUTS_A_SECOND, 2) < turns_ahead(10**6, 2)


def test_the_network_sees_only_the_movers_view():
    position = random_position(2, 20)
    other = rules.sample(rules.view(position, position.to_move), SeededChance(0))
    assert other != position
    assert len({str(Playouts(p, rules.moves(p), Query()).impressions()) for p in (position, other)}) == 1
