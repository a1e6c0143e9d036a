import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import kibitz
from kibitz.games.jungle_speed.pictures import SHAPES
from kibitz.kernels.entries import kernel
from kibitz.kernels.jungle_speed.table import Table, flip, grab, may_grab, pack
from kibitz_models.chance import SeededChance
from kibitz_models.jungle_speed.game import JungleSpeed
from support import NO_DRAWS, Draws, answer, example, refusal

GAME = JungleSpeed()


def seats(*tops):
    return [{"top": top, "face_up": 2 + seat if top else 0} for seat, top in enumerate(tops)]


def judge(tops, *grabs, **fields):
    racers = [
        grab if isinstance(grab, dict) else {"player": grab, "ms": 300 + place} for place, grab in enumerate(grabs)
    ]
    verdict = answer("judge", game="jungle-speed", players=seats(*tops), grabs=racers, **{"pot": 4} | fields)
    return tuple(verdict[name] for name in ("may_grab", "holder", "takes", "pot", "next"))


def table(*piles, **fields):
    """Each seat's face-down cards, in order."""
    return GAME.read(
        {
            "game": "jungle-speed",
            "to_move": 0,
            "players": [{"face_down": pile.split()} for pile in piles],
            **fields,
        }
    )


def after(position, *events, chance=NO_DRAWS):
    for event in events:
        position = GAME.play(position, GAME.read_move(position, event), chance)
    return position


def test_the_example_duel():
    verdict = kibitz.ask(example("grab.json"))
    assert verdict.pop("why") == "seat 0 wins the duel against seat 1, who takes both piles and the pot"
    assert verdict == {"may_grab": [0, 1], "holder": 0, "takes": [0, 9, 0], "pot": 0, "next": 1}


def test_several_losers_share_card_by_card_clockwise_or_one_gets_all():
    tops = ["7R", "2R", "7G", "7Y"]
    assert judge(tops, 2, pot=3) == ([0, 2, 3], 2, [2 + 3, 0, 0, 5 + 4], 0, 3)
    assert judge(tops, 2, pot=3, give_to=0) == ([0, 2, 3], 2, [2 + 7, 0, 0, 5], 0, 0)


def test_the_holder_is_earliest_then_has_more_fingers_then_the_lower_hand():
    def holder(first, second):
        fields = ("ms", "fingers", "height")
        return judge(
            ["7R", "7G"],
            *({"player": p, **dict(zip(fields, g, strict=True))} for p, g in enumerate((first, second))),
        )[1]

    assert [
        holder((300, 5, 1), (299, 1, 9)),
        holder((300, 3, 1), (300, 4, 9)),
        holder((300, 4, 2), (300, 4, 1)),
    ] == [1, 1, 1]
    dead_heat = [{"player": 0, "ms": 5}, {"player": 1, "ms": 5}]
    assert "tie" in refusal("judge", game="jungle-speed", players=seats("7R", "7G"), grabs=dead_heat)


def test_faults_take_every_pile_and_only_the_holder_is_at_fault():
    tops = ["7R", "7G", "8Y"]
    assert judge(tops, 2, 0) == ([0, 1], 2, [0, 0, 13], 0, 2)
    assert judge(tops, {"player": 1, "dropped": True}) == ([0, 1], 1, [0, 13, 0], 0, 1)
    assert judge(tops, 0, 2) == ([0, 1], 0, [0, 9, 0], 0, 1)
    assert judge(tops) == ([0, 1], None, [0, 0, 0], 4, None)


def test_an_inward_arrow_is_a_duel_only_for_a_holder_who_is_in_one():
    tops = ["7R", "7G", "inward", "1Y"]
    assert judge(tops, 3, arrow="inward") == ([0, 1, 2, 3], 3, [0] * 4, 9, 3)
    assert judge(tops, 1, arrow="inward") == ([0, 1, 2, 3], 1, [9, 0, 0, 0], 0, 0)


def test_colours_replace_shapes_under_a_colour_arrow():
    assert judge(["7R", "7G", "colour", "1R"], 0, arrow="colour") == ([0, 3], 0, [0, 0, 0, 11], 0, 3)


def test_three_players_race_on_one_colour():
    assert judge(["1R", "5R", "9R"], 1) == ([0, 1, 2], 1, [0, 0, 0], 7, 1)
    assert judge(["1R", "5R", "9R", None], 1)[0] == []


def test_a_grab_leaves_another_pair_live():
    position = after(table("1R 3R", "1G 4R", "5R 6R", "5G 7R"), *["flip"] * 4, "grab 0")
    assert (position.may_grab, position.to_move, position.players[1].face_down) == (
        [2, 3],
        1,
        ("4R", "1G", "1R"),
    )


def test_a_colour_arrow_lasts_until_the_totem_is_taken_or_another_arrow_shows():
    position = after(table("colour 1R 2G", "4G 4Y 7G", "9Y 9P 9G", "12P outward 1G"), *["flip"] * 5)
    assert (position.players[0].top, position.arrow) == ("1R", "colour")
    assert after(position, "flip").may_grab == [1, 2]
    assert after(position, "flip", "grab 1").arrow is None
    assert after(position, "drop 0").arrow is None
    assert after(position, "flip", "flip", "flip").arrow == "outward"


def test_after_an_outward_arrow_all_flip_and_play_goes_on_after_its_flipper():
    position = after(table("1R 4R 2R", "outward 7G 3R", "10R 13Y 5R"), "flip", "flip", "flip")
    assert ([p.top for p in position.players], position.to_move, position.arrow) == (
        ["4R", "7G", "10R"],
        2,
        None,
    )


def test_when_nobody_can_flip_all_race_and_the_last_card_stays_in_play():
    position = after(table("1R", "4G", "7Y", "10P"), *["flip"] * 4)
    assert (position.to_move is not None, list(map(str, GAME.moves(position)))) == (
        True,
        [f"grab {s}" for s in range(4)],
    )
    one_out = after(position, "grab 2")
    assert (one_out.to_move is not None, one_out.may_grab) == (True, [0, 1, 3])
    two_out = after(one_out, "grab 0")
    assert (two_out.to_move, GAME.scores(two_out)) == (None, [0, -1, 0, -1])
    assert after(table("1R", "4G", "7Y", "10P", ending="first-win"), *["flip"] * 4, "grab 2").to_move is None
    assert after(table("1R", "1G 2G"), "flip", "flip", "grab 0").to_move is None


@pytest.mark.parametrize(
    ("players", "options", "each", "pot", "colour"),
    [(2, {}, 39, 0, 0), (3, {}, 26, 0, 0), (6, {}, 13, 2, 2), (16, {"shapes": 30, "colour": 5}, 8, 3, 5)],
)
def test_the_deal(players, options, each, pot, colour):
    position = GAME.start(players, SeededChance(0), options)
    assert ({len(p.face_down) for p in position.players}, len(position.pot)) == ({each}, pot)
    assert [Counter(position.named)[arrow] for arrow in ("inward", "outward", "colour")] == [3, 3, colour]


def test_hint():
    found = kibitz.hint(example("jungle-speed.json"))
    assert (found.may_grab, found.duel_fraction, found.look_alikes) == ([], "8/75", [[0, 1]])
    assert len({str(layers) for layers in SHAPES.values()}) == 18


@pytest.mark.parametrize("standing", [("1R", "2R"), ("1R", "2G"), ("3Y", None)])
def test_odds_after_an_outward_arrow_agree_with_trying_every_flip(standing):
    players = [
        {"top": "outward", "face_down": 2},
        {"top": "4R", "face_down": 2},
        {"top": standing[1], "face_down": 0 if standing[1] else 1},
        {"top": standing[0], "face_down": 0},
    ]
    data = {
        "game": "jungle-speed",
        "to_move": 0,
        "arrow": "outward",
        "shapes": 4,
        "inward": 1,
        "outward": 2,
        "players": players,
    }
    position, flipping = GAME.read(data), 2 if standing[1] else 3
    flips = [
        after(position, "flip", chance=Draws(*([card] for card in cards)))
        for cards in permutations(position.unseen, flipping)
    ]
    assert Fraction(kibitz.hint(data).duel_fraction) == Fraction(sum(bool(flip.duels) for flip in flips), len(flips))


@kernel
def kernel_step(table: Table, holder: int, dropped: bool) -> int:
    if holder < 0:
        flip(table)
    else:
        grab(table, holder, dropped)
    return may_grab(table)


@pytest.mark.parametrize("edition", ["default", "asmodee-2010"])
@pytest.mark.parametrize("players", [2, 3, 4, 7, 16])
def test_the_kernel_agrees_with_the_rules_event_by_event(players, edition):
    for seed in range(8):
        options = {"shapes": 4 + 2 * (seed % 4), "ending": "first-win" if seed == 3 else "two-remain"}
        options |= {"edition": edition} | dict.fromkeys(["inward", "outward", "colour"] * (seed > 3), 6)
        position, chooser = GAME.start(players, SeededChance(seed), options), random.Random(seed)
        table = pack(position)
        for _ in range(400):
            fault = f"{chooser.choice(['grab', 'drop'])} {chooser.choice(position.still_in)}"
            events = [event for event in GAME.moves(position) if "as=" not in str(event)]
            event = GAME.read_move(position, fault) if chooser.random() < 0.03 else chooser.choice(events)
            entitled = kernel_step(
                table, *((event.grabs[0].player, event.grabs[0].dropped) if event.grabs else (-1, False))
            )
            position = GAME.play(position, event, NO_DRAWS)
            expected = pack(position)
            assert entitled == sum(1 << seat for seat in position.may_grab)
            for name in ("mover", "arrow", "cancelled", "down_size", "up_size"):
                assert np.array_equal(getattr(table, name), getattr(expected, name)), name
            for seat, count in enumerate(table.down_size[:players]):
                assert np.array_equal(
                    np.roll(table.down[seat], -table.down_first[seat])[:count],
                    expected.down[seat, :count],
                )
            if position.to_move is None:
                break


def test_simulation_favours_the_quick_and_careful_and_finds_a_handicap():
    played = kibitz.simulate_jungle_speed(games=1500, reaction_ms=[400, 470], seed=1)
    assert played.intervals[0][0] > 0.7
    assert played.seat_shares == pytest.approx([0.5, 0.5], abs=0.05)
    handicap = played.handicap
    assert (handicap.from_seat, handicap.evens_out, handicap.hands) == (
        1,
        True,
        [39 + handicap.cards, 39 - handicap.cards],
    )
    assert handicap.shares == pytest.approx([0.5, 0.5], abs=0.04)
    assert answer("simulate", game="jungle-speed", players=2, games=1000, error_rates=[0, 0.4])["shares"][0] > 0.6
    assert "reaction_ms: give one for each" in refusal("simulate", game="jungle-speed", players=3, reaction_ms=[300])
