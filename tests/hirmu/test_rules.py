import random

import numpy as np
import pytest

import kibitz
from kibitz.games.hirmu.kit import KIT
from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.deck import Deck, pack_deck
from kibitz.kernels.hirmu.rules import list_moves, play
from kibitz.kernels.hirmu.state import State, pack, pack_move
from kibitz.kernels.structs import Ints
from kibitz.play.record import Record
from kibitz_models.chance import SeededChance
from kibitz_models.errors import IllegalMoveError, ImpossibleError
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.hirmu.game import Hirmu
from support import NO_DRAWS, Draws, answer, random_game, refusal

GAME = Hirmu()
ATTRIBUTES = ["length", "weight", "speed"]


def card(name, clan, *values, **more):
    return {"name": name, "clan": clan, "values": dict(zip(ATTRIBUTES, values, strict=True)), **more}


CARDS = [
    card("Rex", "red", 12, 8000, 40), card("Raptor", "red", 2, 15, 45), card("Twin", "blue", 12, 8000, 40),
    card("Heavy", "blue", 12, 9000, 10), card("Long", "green", 30, 9000, 40), card("Swift", "green", 14, 1, 85),
    card("Sail", None, 0.3, 1, 1), card("A+B: C", "tiny", 0.1, 1, 1), card("Mite", "tiny", 0.2, 1, 1),
    {"name": "Asteroid", "special": True}, {"name": "Volcano", "special": True},
]  # fmt: skip
DECK = {"attributes": ATTRIBUTES, "cards": CARDS}


def table(mode, *hands, undealt=(), **more):
    names = [*undealt, *(name for hand in hands for name in hand)]
    deck = DECK | {"cards": [entry for entry in CARDS if entry["name"] in names]}
    return GAME.read(
        {
            "game": "hirmu",
            "mode": mode,
            "to_move": 0,
            "deck": deck,
            "players": [{"hand": list(h)} for h in hands],
            **more,
        }
    )


def after(position, *moves, chance=NO_DRAWS):
    for move in moves:
        position = GAME.play(position, GAME.read_move(position, move), chance)
    return position


@pytest.mark.parametrize(
    ("attribute", "plays", "winner", "decided_by"),
    [
        ("speed", [["Rex"], ["Raptor"]], 1, "speed"),
        ("length", [["Rex"], ["Heavy"], ["Raptor"]], 1, "weight"),
        ("speed", [["Rex"], ["Heavy"], ["Long"]], 2, "length"),
        ("weight", [["Heavy"], ["Long"], ["Swift"]], 1, "speed"),
        ("length", [["Rex"], ["Twin"], ["Raptor"]], None, None),
        ("length", [["Rex"], ["Twin"], ["Long"]], 2, "length"),
        ("weight", [["Long"], [], ["Asteroid"]], 2, "special"),
        ("weight", [["Long"], ["Volcano"], ["Asteroid"]], None, None),
        ("speed", [["Rex", "Raptor"], ["Swift"]], 0, "weight"),
        ("length", [["A+B: C", "Mite"], ["Sail"]], 0, "weight"),
    ],
)
def test_judge(attribute, plays, winner, decided_by):
    verdict = answer("judge", game="hirmu", deck=DECK, attribute=attribute, plays=plays)
    assert (verdict["winner"], verdict["decided_by"]) == (winner, decided_by)
    assert sum(verdict["takes"]) == sum(map(len, plays))


def test_judge_by_lowest_and_by_symbols():
    lowest = answer(
        "judge",
        game="hirmu",
        deck=DECK | {"lowest_wins": ["weight"]},
        attribute="Weight",
        plays=[["rex"], ["Raptor"]],
    )
    assert (lowest["winner"], lowest["why"]) == (1, "Raptor beats Rex on weight, 15 to 8000 (lowest wins)")
    plays = [["Argentinosaurus"], ["Diplodocus"]]
    assert answer("judge", game="hirmu", attribute="length", plays=plays)["winner"] == 0
    assert answer("judge", game="hirmu", attribute="length", plays=plays, compare="symbols")["decided_by"] == "speed"


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        ([["Rex", "Heavy"], ["Long"]], "plays[0]: 'Rex' and 'Heavy' are not of one clan"),
        ([["Long"], ["Asteroid", "Volcano"]], "plays[1]: 'Asteroid' has no clan"),
        ([["Rex"], ["Rex"]], "plays[1][0]: Rex is already at plays[0][0]"),
        ([["Rexx"], ["Long"]], "plays[0][0]: unknown card 'Rexx'; did you mean 'Rex'?"),
        ([["Rex"], []], "plays: a trick needs"),
    ],
)
def test_impossible_tricks(plays, expected):
    assert refusal("judge", game="hirmu", deck=DECK, attribute="speed", plays=plays).startswith(expected)


def test_the_built_in_deck():
    cards = built_in_deck().cards
    assert [c.name for c in cards if not c.clan] == ["Dimetrodon", "Asteroid", "Volcano", "Earthquake"]
    assert (len(cards), len(GAME.start(2, SeededChance(0), {"specials": False}).deck.cards)) == (39, 36)


def test_the_winner_leads_and_after_a_full_tie_the_same_player_does():
    position = table("multi-card", ["Rex", "Raptor", "Sail"], ["Twin", "Heavy", "Long"])
    tied = after(position, "length:Rex", "Twin")
    assert (GAME.scores(tied), tied.to_move) == ([1, 1], 0)
    lost = after(tied, "length:Raptor", "Long")
    assert (GAME.scores(lost), lost.to_move) == ([1, 3], 1)


def test_one_card_deals_evenly_and_turns_up_the_top_cards():
    position = GAME.start(4, Draws(["Tyrannosaurus"]), {"mode": "one-card"})
    assert ([p.pile for p in position.players], position.undealt) == ([8, 9, 9, 9], 3)
    assert list(map(str, GAME.moves(position))) == ATTRIBUTES
    later = after(position, "speed", chance=Draws(["Gallimimus"], ["Diplodocus"], ["Stegosaurus"], ["Volcano"]))
    assert (GAME.scores(later), later.to_move, later.players[1].hand) == ([0, 4, 0, 0], 1, ("Volcano",))


def test_multi_card_deals_anew_with_smaller_equal_hands_and_sets_the_rest_aside():
    history = [position for position, _ in random_game(GAME, 4, 1, {"hand_size": 7})]
    assert [len(p.players[0].hand) for p in history[::4]] == [7, 6, 5, 4, 3, 2, 1, 2, 1, 0]
    assert (history[-1].undealt, sum(GAME.scores(history[-1]))) == (3, 36)


def test_clan_plays_show_their_size_and_hands_refill_from_the_leader():
    position = table(
        "clan",
        ["Long", "Heavy"],
        ["Rex", "Raptor", "Sail"],
        undealt=["Mite", "Swift", "Twin", "Volcano"],
        to_move=1,
    )
    led = after(position, "speed:Rex+Raptor")
    assert GAME.write(GAME.view(led, 0))["players"][1] == {"hand": 1, "won": [], "laid": 2}
    refilled = after(led, "Long", chance=Draws(["Mite", "Swift", "Twin"], ["Volcano"]))
    assert [player.hand for player in refilled.players] == [
        ("Heavy", "Volcano"),
        ("Twin", "Swift", "Sail", "Mite"),
    ]
    with pytest.raises(IllegalMoveError, match="played alone"):
        after(position, "speed:Rex+Sail")


def test_the_last_clan_trick_takes_what_is_left_unless_it_is_tied():
    position = table("clan", ["Rex"], ["Twin", "Mite", "Sail"])
    assert GAME.scores(after(position, "speed:Rex", "Mite")) == [4, 0]
    tied = after(position, "speed:Rex", "Twin")
    assert (GAME.scores(tied), tied.to_move) == ([1, 3], None)


def test_the_lead_passes_left_from_a_winner_with_no_cards():
    position = after(table("clan", ["Mite", "Sail"], ["Long"], ["Rex", "Heavy"]), "length:Mite", "Long", "Rex")
    assert (GAME.scores(position), position.to_move) == ([0, 3, 0], 2)
    assert after(position, "speed:Heavy", "Sail").to_move is None


def test_names_with_signs_are_quoted():
    position = table("clan", ["A+B: C", "Mite"], ["Rex"])
    assert 'speed:"A+B: C"+Mite' in map(str, GAME.moves(position))
    assert after(position, 'Speed: mite + "A+B: C"').players[0].laid == ("A+B: C", "Mite")


def test_copies_make_one_move():
    deck = DECK | {"cards": [CARDS[0]] * 3}
    position = {
        "game": "hirmu",
        "mode": "clan",
        "to_move": 0,
        "deck": deck,
        "players": [{"hand": ["Rex"] * 2}, {"hand": 1}],
    }
    assert [m["move"] for m in answer("moves", position=position)["moves"]][:3] == [
        "length:Rex",
        "length:Rex+Rex",
        "weight:Rex",
    ]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"attribute": None}, "position.attribute: is missing"),
        ({"leader": 1}, "position.leader: should be the seat that laid first"),
        ({"to_move": 0}, "position.to_move: seat 1 lays next"),
        ({"mode": "multi-card"}, "position.players[0].laid: only the clan game"),
        (
            {"players": [{"hand": 1, "laid": 3}, {"hand": ["Rex"]}]},
            "position.players: the unseen cards cannot",
        ),
        ({"compare": "symbols"}, "position.compare: 'Rex' has no symbols"),
        (
            {"deck": DECK | {"cards": [CARDS[0], CARDS[1] | {"name": "Rex"}]}},
            "position.deck.cards[1].name: a different",
        ),
        ({"deck": DECK | {"cards": [{"name": "Rex"}]}}, "position.deck.cards[0].values.length: is missing"),
    ],
)
def test_impossible_positions(changes, expected):
    position = {
        "game": "hirmu",
        "mode": "clan",
        "to_move": 1,
        "leader": 0,
        "attribute": "speed",
        "deck": DECK,
    }
    position["players"] = [{"hand": 1, "laid": 2}, {"hand": ["Rex"]}]
    assert refusal("moves", position=position | changes).startswith(expected)


@kernel
def kernel_play(state: State, deck: Deck, move: int) -> None:
    play(state, deck, move)


@kernel
def kernel_moves(state: State, deck: Deck, moves: Ints) -> int:
    return list_moves(state, deck, moves)


@kernel
def kernel_deal(state: State, root: State, deck: Deck, world: int) -> None:
    deal_world(state, root, deck, 1, world)


class KernelsDraws:
    """The kernel leaves each drawn card just past the end of its stock."""

    def __init__(self, state, names, size_before):
        self._cards = [names[card] for card in state.stock[state.stock_size : size_before]]

    def draw(self, pool, count, what=""):
        return [self._cards.pop() for _ in range(count)]


@pytest.mark.parametrize("mode", ["one-card", "multi-card", "clan"])
@pytest.mark.parametrize(
    "options", [{"compare": "symbols"}, {"deck": DECK | {"lowest_wins": ["speed"], "cards": CARDS * 2}}]
)
def test_the_kernel_agrees_with_the_rules_move_by_move(mode, options):
    for seed in range(15):
        position = GAME.start(2 + seed % 5, SeededChance(seed), options | {"mode": mode})
        chooser = random.Random(seed)
        deck, names = pack_deck(position.deck, position.compare), [face.name for face in position.deck.cards]
        while position.to_move is not None:
            state, move = pack(position), chooser.choice(GAME.moves(position))
            stock, leader = int(state.stock_size), position.to_move
            hand, room = position.hand_of(leader), np.empty(999, np.int64)
            listed = room[: kernel_moves(state, deck, room)].tolist()
            if len(set(hand)) == len(hand):
                assert sorted(listed) == sorted(pack_move(position, legal) for legal in GAME.moves(position))
            kernel_play(state, deck, pack_move(position, move))
            while mode == "one-card" and state.leader >= 0:
                kernel_play(state, deck, 1)
            draws = KernelsDraws(state, names, stock)
            if mode == "one-card":  # The kernel turns cards up clockwise, and the rules by seat.
                followers = len(position.players) - 1
                shown = draws._cards[::-1][:followers]
                draws._cards[-followers:] = (shown[followers - leader :] + shown[: followers - leader])[::-1]
            position = GAME.play(position, move, draws)
            for name in (
                "mover",
                "leader",
                "won",
                "piles",
                "laid",
                *(("held", "undealt") if position.to_move is not None else ()),
            ):
                assert np.array_equal(getattr(state, name), getattr(pack(position), name)), name
            if position.to_move is not None:
                assert np.bitwise_count(state.live.view(np.uint64)).sum() == len(names) - sum(GAME.scores(position))


def test_hidden_clan_plays_are_dealt_evenly_from_one_clan():
    deck = DECK | {"cards": [*CARDS, card("Third", "red", 1, 1, 1)]}
    players = [{"hand": 2, "laid": 2}, {"hand": ["Long"]}]
    position = GAME.read(
        {
            "game": "hirmu",
            "mode": "clan",
            "to_move": 1,
            "leader": 0,
            "attribute": "speed",
            "deck": deck,
            "players": players,
        }
    )
    root, packed, names = (
        pack(position),
        pack_deck(position.deck, "numbers"),
        [face.name for face in position.deck.cards],
    )
    by_kernel = []
    for world in range(1500):
        kernel_deal(state := root.copy(), root, packed, world)
        by_kernel.append(position.deck.in_order(names[card] for card in state.plays[0, :2]))
    by_rules = [GAME.sample(position, SeededChance(seed)).players[0].laid for seed in range(1500)]
    for plays in (by_kernel, by_rules):
        assert len(set(plays)) == 5
        assert all(plays.count(play) / 1500 == pytest.approx(0.2, abs=0.04) for play in set(plays))


def deck_of(cards):
    return {"attributes": ATTRIBUTES, "cards": [card(f"c{n}", f"k{n % 4}", n, n % 5, n % 7) for n in range(cards)]}


@pytest.mark.parametrize("mode", ["one-card", "multi-card", "clan"])
@pytest.mark.parametrize("players", range(2, 7))
def test_a_deal_is_refused_just_when_a_player_would_get_nothing(mode, players):
    needed = {2: 5, 3: 9, 4: 13, 5: 17, 6: 21}[players] if mode == "clan" else players
    start = GAME.start(players, SeededChance(0), {"mode": mode, "deck": deck_of(needed)})
    assert all(player.holds_cards for player in start.players)
    with pytest.raises(ImpossibleError, match=f"{players} players need at least {needed} cards .* has {needed - 1}$"):
        GAME.start(players, SeededChance(0), {"mode": mode, "deck": deck_of(needed - 1)})


def test_every_way_in_refuses_a_deck_that_is_too_small(tmp_path):
    options = {"mode": "clan", "deck": deck_of(18)}
    for way_in in (
        lambda: kibitz.Position.deal("hirmu", players=6, options=options),
        lambda: kibitz.simulate("hirmu", players=6, options=options),
        lambda: kibitz.tournament(
            {"a": "quick", "b": "greedy"}, game="hirmu", players=6, options=options, out=tmp_path
        ),
        lambda: KIT.whole_games(6, 0, options, at_random=True),
    ):
        with pytest.raises(ImpossibleError, match="6 players need at least 21 cards"):
            way_in()


def test_a_stored_game_in_which_a_player_was_dealt_nothing_still_opens():
    hands = [[f"c{n}" for n in range(first, min(first + 4, 18))] for first in range(0, 24, 4)]
    start = {
        "game": "hirmu",
        "mode": "clan",
        "deck": deck_of(18),
        "to_move": 0,
        "players": [{"hand": h} for h in hands],
    }
    steps = [{"move": move} for move in ("length:c0", "c4", "c8", "c12", "c16")]
    setup = {"game": "hirmu", "players": 6, "options": {"mode": "clan", "deck": deck_of(18)}}
    record = Record.from_json(setup | {"deals": [{"start": start, "steps": steps}]})
    assert GAME.scores(record.position) == [0, 0, 0, 0, 5, 0]


def test_a_face_down_move_from_a_known_hand_says_whose_turn_it_is():
    position = table("multi-card", ["Rex"], ["Twin"])
    with pytest.raises(IllegalMoveError, match="it is the turn of seat 0, whose cards are known"):
        GAME.play(position, GAME.read_move(position, "speed:?"), NO_DRAWS)
