import random
from dataclasses import replace

import numpy as np
import pytest

import kibitz
from kibitz.games.hirmu.baselines import policy_move
from kibitz.games.hirmu.past import pack_past
from kibitz.games.hirmu.sampling import chances_of
from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.history import SURPRISE
from kibitz.kernels.hirmu.policy import AS_SEARCHED
from kibitz.kernels.hirmu.search import Tools, add_likelihoods, new_tools
from kibitz.kernels.hirmu.state import State, pack
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.kernels.structs import overwrite
from kibitz.kernels.types import Batch
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.pieces import listed
from support import request_at

GAME = Hirmu()


def policy_game(seed, players, mode):
    chance, moves = SeededChance(seed), []
    positions = [GAME.start(players, chance, {"mode": mode})]
    while (now := positions[-1]).to_move is not None:
        moves.append(policy_move(GAME.view(now, now.to_move), Query(seed=seed * 100 + len(moves))))
        positions.append(GAME.play(now, moves[-1], chance))
    return positions, moves


@kernel
def deal(root: State, number: int, tools: Tools) -> None:
    overwrite(tools.dealt, root)
    deal_world(tools.dealt, root, tools.deck, 0, number)


def weighed_deals(positions, moves, made, count):
    """Of two players: the rival's cards in each deal, and its likelihood."""
    view = GAME.view(positions[made], positions[made].to_move)
    root, tools, likelihoods = pack(view), new_tools(pack_deck(view.deck, view.compare), networks_in()), np.ones(count)
    past = pack_past(view, root, GAME.history(positions[: made + 1], moves[:made]))
    for tricks in range(len(past) + 1):
        add_likelihoods(root, past[:tricks], Batch(0, 0, count), likelihoods, tools)
    for number in range(count):
        deal(root, number, tools)
        hand = tools.dealt.hands[1 - view.to_move, : tools.dealt.held[1 - view.to_move]]
        yield {view.deck.cards[card].name for card in hand}, likelihoods[number]


@pytest.mark.parametrize("seed", range(3))
def test_the_true_hand_is_as_likely_as_the_policy_made_its_plays(seed):
    positions, moves = policy_game(seed, 2, "multi-card")
    made = 28  # The last trick of the third hands, when few cards are unseen.
    rival, expected = 1 - positions[made].to_move, 1.0
    for before, move in zip(positions[22:made], moves[22:made], strict=True):
        if before.to_move == rival:
            options = GAME.moves(view := GAME.view(before, rival))
            chances = chances_of(view, options, networks_in(), AS_SEARCHED)
            expected *= chances[options.index(move)] / chances.sum() + SURPRISE / len(options)
    true = set(positions[made].hand_of(rival))
    found = [likelihood for hand, likelihood in weighed_deals(positions, moves, made, 100) if hand == true]
    assert found[:1] == [pytest.approx(expected, rel=1e-3)]


@pytest.mark.parametrize(("players", "mode"), [(2, "multi-card"), (3, "multi-card"), (2, "clan"), (4, "clan")])
def test_any_part_of_a_history_gives_a_hint_even_where_won_cards_are_only_counted(players, mode):
    (positions, moves), chooser = policy_game(players, players, mode), random.Random(players)
    for made in range(len(moves)):
        request = request_at(GAME, positions, moves, made)
        request["history"] = request["history"][chooser.randint(0, made) :]
        if made % 3 == 0:
            for player in request["position"]["players"]:
                player["won"] = len(player.get("won", []))
        assert kibitz.hint(**request, playouts=20, seconds=0.02).moves


def test_no_trick_is_taken_back_into_a_full_hand():
    positions, moves = policy_game(0, 2, "multi-card")
    view, history = GAME.view(positions[4], positions[4].to_move), GAME.history(positions[:5], moves[:4])
    assert len(pack_past(view, pack(view), history)) == 2
    smaller = replace(view, hand_size=3)
    assert not len(pack_past(smaller, pack(smaller), history))


@pytest.mark.parametrize("mode", ["multi-card", "clan"])
def test_the_chance_to_take_a_trick_is_what_happens_against_the_policy(mode):
    said, taken = [], []
    for seed in range(30):
        positions, moves = policy_game(seed, 2, mode)
        for made in range(16):
            seat, move, start = positions[made].to_move, str(moves[made]), made - made % 2
            found = kibitz.hint(
                **request_at(GAME, positions, moves, made), playouts=240, top=1, include=[move], threads=1
            )
            said.append(next(hinted.trick for hinted in found.moves if hinted.move == move))
            before, after = (len(listed(positions[at].players[1 - seat].won)) for at in (start, start + 2))
            taken.append(before == after)
    said, taken = np.array(said), np.array(taken)
    for part in (said < 0.35, said > 0.65):
        assert said[part].mean() == pytest.approx(taken[part].mean(), abs=0.08)
