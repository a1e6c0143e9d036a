import math
import random
import threading
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

import kibitz
from kibitz.games.hirmu.sampling import chances_of
from kibitz.games.hirmu.tricks import odds_of
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.kit.levels import LEVELS
from kibitz.play.levels import choose_move
from kibitz.search.query import Query
from kibitz_models import matrix_game
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import stop_request
from kibitz_models.game import margin, win_shares
from kibitz_models.hirmu import equilibrium, odds
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.hirmu.trick import layable, winner_of
from support import NO_DRAWS, case, example, played

GAME = Hirmu()


def small_position(seed, mode, hands, cards=None):
    chooser = random.Random(seed)
    deck = [
        {
            "name": f"c{i}",
            "clan": chooser.choice(["a", "a", "b", None]),
            "values": {"x": chooser.randint(1, 4), "y": chooser.randint(1, 3)},
        }
        for i in range(cards or sum(hands))
    ]
    if seed % 3 == 0:
        deck[chooser.randrange(len(deck))] = {"name": "boom", "special": True}
    names = iter(entry["name"] for entry in deck)
    players = [{"hand": [next(names) for _ in range(count)]} for count in hands]
    return GAME.read(
        {
            "game": "hirmu",
            "mode": mode,
            "to_move": 0,
            "players": players,
            "deck": {"attributes": ["x", "y"], "cards": deck},
        }
    )


def matrix_value(payoff):
    payoff = np.array(payoff, float)
    rows, columns = payoff.shape
    if payoff.min(axis=1).max() == payoff.max(axis=0).min():
        return payoff.min(axis=1).max()
    bounds = [(0, None)] * rows + [(None, None)]
    return -linprog(
        [0] * rows + [-1],
        np.c_[-payoff.T, np.ones(columns)],
        np.zeros(columns),
        [[1] * rows + [0]],
        [1],
        bounds,
    ).fun


def tables_of(position, payoff):
    """For each announcement: the leads, and the leader's payoffs against each reply, by the rules."""
    tables = {}
    for lead in GAME.moves(position):
        led = GAME.play(position, lead, NO_DRAWS)
        row = [value_of(GAME.play(led, reply, NO_DRAWS), position.to_move, payoff) for reply in GAME.moves(led)]
        tables.setdefault((lead.attribute, len(lead.cards)), {})[str(lead)] = row
    return tables


@cache
def value_of(position, seat, payoff):
    if position.to_move is None:
        return payoff(GAME.scores(position), seat)
    best = max(matrix_value(list(rows.values())) for rows in tables_of(position, payoff).values())
    return best if position.to_move == seat else (1 if payoff is win_share else 0) - best


def win_share(scores, seat):
    return win_shares(scores)[seat]


@pytest.mark.parametrize(("mode", "hands"), [("multi-card", (3, 3)), ("clan", (3, 3)), ("clan", (2, 4))])
@pytest.mark.parametrize("seed", range(4))
def test_equilibria_agree_with_an_independent_solver(mode, hands, seed):
    position = small_position(seed, mode, hands)
    for objective, payoff in (("margin", margin), ("win", win_share)):
        found = kibitz.hint(GAME.write(GAME.view(position, 0)), playouts=1, top=100, objective=objective)
        value = value_of(position, 0, payoff)
        assert found.status == "proven"
        assert found.margin == pytest.approx(value_of(position, 0, margin), abs=1e-6)
        assert getattr(found.moves[0], objective) == pytest.approx(value, abs=2e-4)
        mix = {hinted.move: hinted.play for hinted in found.moves}
        assert sum(mix.values()) == pytest.approx(1)
        guaranteed = sum(
            min(np.array([mix.get(lead, 0) for lead in rows]) @ np.array(list(rows.values())))
            for rows in tables_of(position, payoff).values()
        )
        assert guaranteed == pytest.approx(value, abs=2e-4)


@pytest.mark.parametrize("mode", ["multi-card", "clan"])
def test_a_followers_mix_holds_every_lead_to_the_value(mode):
    mixed = 0
    for seed in range(8):
        position = small_position(seed, mode, (3, 3))
        lead = GAME.moves(position)[0]
        led = GAME.play(position, lead, NO_DRAWS)
        rows = np.array(list(tables_of(position, margin)[lead.attribute, 1].values()))
        found = kibitz.hint(GAME.write(GAME.view(led, 1)), playouts=1, top=100, objective="margin")
        mix = {hinted.move: hinted.play for hinted in found.moves}
        shares = [mix.get(str(reply), 0) for reply in GAME.moves(led)]
        assert max(rows @ shares) == pytest.approx(matrix_value(rows), abs=1e-6)
        assert found.margin == pytest.approx(-matrix_value(rows), abs=1e-6)
        mixed += max(mix.values()) < 1
        assert kibitz.hint(GAME.write(led), playouts=1, objective="margin").margin == pytest.approx(
            -min(rows[0]), abs=1e-6
        )
    assert mixed


def test_five_card_hands_are_solved_and_the_line_is_legal():
    position = small_position(1, "multi-card", (5, 5))
    found = kibitz.hint(GAME.write(position), playouts=1)
    for move in found.moves[0].line:
        position = GAME.play(position, GAME.read_move(position, move), NO_DRAWS)
    assert (found.status, position.to_move) == ("proven", None)


def counted_odds(position, move):
    """Every deal of the unseen cards, with every way of laying from it."""
    ranking = position.ranking(move.attribute)

    def outcomes(rivals, unseen):
        if not rivals:
            yield []
            return
        for cards in combinations(unseen, rivals[0].laid or rivals[0].hand):
            for play in layable(position.deck, cards, position.most_together):
                if not rivals[0].laid or len(play) == rivals[0].laid:
                    yield from ([play, *rest] for rest in outcomes(rivals[1:], [c for c in unseen if c not in cards]))

    rivals = [player for seat, player in enumerate(position.players) if seat != position.to_move]
    return np.mean([winner_of(ranking, [move.cards, *plays]) == 0 for plays in outcomes(rivals, position.unseen)])


@pytest.mark.parametrize(
    ("mode", "hands"),
    [("multi-card", (2, 2, 2)), ("clan", (3, 3)), ("clan", (3, 3, 2)), ("clan", (2, 2, 1, 2))],
)
def test_trick_odds_agree_with_counting_every_deal(mode, hands):
    for seed in range(3):
        position = small_position(seed, mode, hands, cards=10)
        led = GAME.play(position, GAME.moves(position)[-1], NO_DRAWS)
        for view in (GAME.view(position, 0), GAME.view(led, 1)):
            for move in GAME.moves(view)[::2]:
                assert odds_of(view, [move]) == [pytest.approx(counted_odds(view, move))]


def test_odds_for_huge_clans_are_sampled(monkeypatch):
    position = small_position(1, "clan", (3, 3, 2), cards=10)
    monkeypatch.setattr(odds, "LARGEST_CLAN", (1, 1))
    for view in (GAME.view(position, 0), GAME.view(GAME.play(position, GAME.moves(position)[-1], NO_DRAWS), 1)):
        moves = GAME.moves(view)
        expected = [pytest.approx(counted_odds(view, move), abs=0.02) for move in moves]
        assert odds_of(view, moves) == expected


def test_one_card_odds():
    players = [{"hand": ["Gallimimus"], "pile": 12}, {"hand": 0, "pile": 13}, {"hand": 0, "pile": 13}]
    best = kibitz.hint({"game": "hirmu", "mode": "one-card", "to_move": 0, "players": players}, playouts=3000).moves[0]
    assert (best.move, best.trick) == ("speed", pytest.approx(math.comb(34, 2) / math.comb(38, 2), abs=0.04))


def test_a_follower_weighs_every_combination():
    found = kibitz.hint(example("hirmu.json"), playouts=500, top=20)
    assert {hinted.move for hinted in found.moves} == {
        "Allosaurus",
        "Baryonyx",
        "Allosaurus+Baryonyx",
        "Diplodocus",
        "Volcano",
    }


def test_an_ending_with_nearly_equal_payoffs_is_solved():
    found = kibitz.hint(case("hirmu-clan-ending.json"), playouts=1, top=100)
    assert (found.status, sum(hinted.play for hinted in found.moves)) == ("proven", pytest.approx(1))
    position = GAME.sample(GAME.read(case("hirmu-clan-ending.json")), SeededChance(0))
    assert found.moves[0].win == pytest.approx(value_of(position, 0, win_share), abs=2e-4)


@pytest.mark.parametrize("seed", range(60))
def test_neither_side_of_a_matrix_game_can_do_better_than_its_mix(seed):
    chooser = np.random.default_rng(seed)
    shape = chooser.integers(2, (11, 32))
    payoff = chooser.integers(-1, 2, shape) + 1e-5 * chooser.integers(-3, 4, shape) * (seed % 2)
    rows, columns = matrix_game.equilibrium(payoff.tolist())
    assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
    assert min(rows @ payoff) == pytest.approx(max(payoff @ columns), abs=1e-9)


def test_an_ending_that_outgrows_the_solvers_memory_is_estimated(monkeypatch):
    position = GAME.write(small_position(1, "multi-card", (4, 4)))
    assert kibitz.hint(position, playouts=100).status == "proven"
    monkeypatch.setattr(equilibrium, "MOST_STATES", 20)
    assert kibitz.hint(position, playouts=100).status == "estimated"


@pytest.mark.parametrize("name", ["hirmu-large-clans.json", "hirmu-clan-ending.json"])
def test_a_stop_request_leaves_no_counting_or_solving_to_finish(name):
    stop = threading.Event()
    stop.set()
    token = stop_request.set(stop)
    found = kibitz.hint(case(name), seconds=3600, top=10_000)
    stop_request.reset(token)
    assert (found.interrupted, found.status, len(found.moves)) == (
        True,
        "estimated",
        len(kibitz.moves(case(name)).moves),
    )


@pytest.mark.parametrize("mode", ["multi-card", "clan"])
def test_advice_is_a_mix_of_the_moves_shown_and_kibitz_plays_it(mode):
    positions, _ = played(GAME, 2, 3, {"mode": mode})
    views = [GAME.view(position, position.to_move) for position in positions[:8]]
    mixes = [{m.move: m.play for m in kibitz.hint(GAME.write(view), playouts=300).moves} for view in views]
    assert [sum(mix.values()) for mix in mixes] == pytest.approx([1] * 8)
    view, mix = min(zip(views, mixes, strict=True), key=lambda pair: max(pair[1].values()))
    assert max(mix.values()) < 0.9
    chosen = Counter(choose_move(view, LEVELS["full"], Query(playouts=300, seed=seed)) for seed in range(40))
    assert len(chosen) > 1


def test_the_policy_knows_no_deck_and_no_hidden_card():
    deck = built_in_deck().to_json()
    for card in deck["cards"]:
        card["values"] = {name: -(value**2) for name, value in card.get("values", {}).items()}
    chances = []
    for options in ({}, {"deck": deck | {"lowest_wins": deck["attributes"]}}):
        position = played(GAME, 3, 1, options)[0][7]
        for known in (position, GAME.view(position, position.to_move)):
            chances.append(chances_of(known, GAME.moves(known), networks_in()).tolist())
    assert len(set(chances[0])) > 1
    assert chances == [pytest.approx(chances[0])] * 4


def test_the_packed_ranks_agree_with_the_rules():
    position = small_position(3, "clan", (2, 2), cards=150)
    packed, names = pack_deck(position.deck, "numbers"), [card.name for card in position.deck.cards]
    for index, attribute in enumerate(position.deck.attributes):
        strengths = [position.ranking(attribute).strength((name,)) for name in names]
        for card, strength in enumerate(strengths):
            weakest = np.ascontiguousarray(packed.weakest[:, index, packed.beats[card, index]])
            beaten = np.flatnonzero(np.unpackbits(weakest.view(np.uint8), bitorder="little"))
            assert beaten.tolist() == [other for other, its in enumerate(strengths) if its < strength]


@pytest.mark.parametrize("objective", ["win", "margin"])
def test_the_shares_of_the_mix_follow_the_order_of_the_moves(objective):
    for seed in range(20):
        view = kibitz.Position.deal("hirmu", seed=seed).view(0)
        hinted = kibitz.hint(view, playouts=60, seed=seed, objective=objective).moves
        values = [getattr(move, objective) for move in hinted]
        shares = [move.play for move in hinted]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1)
        assert values == sorted(values, reverse=True)
