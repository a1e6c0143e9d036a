"""The edition asmodee-2010, beside the default rules."""

import json
import random
from fractions import Fraction
from itertools import permutations

import pytest

import kibitz
from kibitz_models.jungle_speed.game import JungleSpeed
from support import NO_DRAWS, Draws, answer, case, random_game, refusal, run_here

GAME = JungleSpeed()
BOOK = {"edition": "asmodee-2010"}


def after(data, *events):
    """Through JSON at each step, so that nothing is kept that a file would lose."""
    position = GAME.read(data)
    for event in events:
        position = GAME.read(GAME.write(GAME.play(position, GAME.read_move(position, event), NO_DRAWS)))
    return position


def table(*piles, **fields):
    players = [{"face_down": pile.split()} for pile in piles]
    return {"game": "jungle-speed", "to_move": 0, "players": players, **BOOK, **fields}


def counts(position):
    return [player.cards for player in position.players]


def test_a_last_outward_arrow_wins_at_once():
    data = case("jungle-last-outward.json")
    won = after(data | BOOK, "flip")
    assert (won.to_move, GAME.scores(won)) == (None, [0, -5, -6, -3])
    going_on = after(data | BOOK | {"ending": "two-remain"}, "flip")
    assert (going_on.to_move, going_on.arrow, going_on.pot, going_on.still_in) == (1, None, 3, [1, 2, 3])
    assert (after(data, "flip").to_move, after(data, "flip").arrow) == (0, "outward")


def test_a_last_colour_arrow_takes_all():
    data = case("jungle-last-colour.json")
    taken = after(data | BOOK, "flip")
    assert (counts(taken), taken.arrow, taken.to_move, taken.players[0].face_down) == ([11, 2, 2, 2], None, 0, 11)
    assert counts(after(data | BOOK | {"pot": 4}, "flip"))[0] == 15
    assert after(data, "flip").arrow == "colour"


def test_a_last_inward_arrow_takes_all_unless_its_owner_gets_the_totem():
    data = case("jungle-last-inward.json")
    taken = after(data | BOOK, "flip", "grab 1")
    assert (counts(taken), taken.pot, taken.to_move) == ([11, 2, 2, 2], (), 0)
    assert after(data | BOOK, "flip", "grab 0").to_move is None
    assert counts(after(data | BOOK, "flip", "drop 1")) == [0, 13, 2, 2]
    assert after(data, "flip", "grab 1").pot == 3


def test_the_owner_of_an_outward_arrow_flips_next():
    data = case("jungle-outward-no-duel.json")
    assert [after(data | edition, "flip", "flip").to_move for edition in (BOOK, {})] == [0, 1]


def test_the_first_grab_cancels_the_other_duels():
    data = case("jungle-two-duels.json")
    assert [after(data | edition, "grab 0").may_grab for edition in (BOOK, {})] == [[], [2, 3]]
    assert counts(after(data | BOOK, "grab 0", "grab 2")) == [2, 6, 6, 2]


def test_only_a_matching_card_starts_a_cancelled_duel_again():
    opening = ["flip"] * 4 + ["grab 0", "flip"]
    assert after(table("1R 9R", "1G 9G", "4Y 7R", "4P 8R"), *opening).may_grab == []
    assert after(table("1R 9R", "1G 4R", "4Y 7R", "4P 8R"), *opening).may_grab == [1, 2, 3]
    assert after(table("1R 9R", "1G 9G", "4Y 4R", "4P 8R"), *opening, "flip").may_grab == [2, 3]


def test_a_holder_in_a_duel_chooses_under_an_inward_arrow():
    data, flips = table("7R 1R", "7G 2R", "inward 3R", "4Y 5R"), ["flip"] * 3
    assert list(map(str, GAME.moves(after(data, *flips))))[-2:] == ["grab 0 as=inward", "grab 1 as=inward"]
    assert counts(after(data, *flips, "grab 1")) == counts(after(data, *flips, "grab 1 as=duel")) == [3, 1, 2, 2]
    chosen = after(data, *flips, "grab 0 ms=400, grab 1 as=inward ms=300")
    assert (counts(chosen), chosen.pot, chosen.to_move) == ([2, 1, 2, 2], ("7G",), 1)
    assert after(data, *flips, "grab 3").may_grab == [0, 1]
    for edition, events, cause in (
        ("default", [*flips, "grab 1 as=inward"], "only the edition asmodee-2010"),
        ("asmodee-2010", [*flips[:2], "grab 1 as=inward"], "no inward arrow is in force"),
        ("asmodee-2010", [*flips, "grab 3 as=duel"], "seat 3 is in no duel"),
        ("asmodee-2010", [*flips, "grab 1 as=inwrad"], "did you mean 'inward'"),
    ):
        with pytest.raises(kibitz.KibitzError, match=cause):
            after(data | {"edition": edition}, *events)


def test_the_referee():
    def verdict(*tops, last=None, **fields):
        players = [{"top": top, "face_up": 2, "face_down": int(seat != last)} for seat, top in enumerate(tops)]
        return answer("judge", game="jungle-speed", players=players, options=BOOK, **fields)

    chosen = verdict("7R", "7G", "inward", arrow="inward", grabs=[{"player": 1, "as": "inward"}])
    assert (chosen["may_choose"], chosen["takes"], chosen["pot"]) == ([0, 1], [0, 0, 0], 2)
    assert verdict("7R", "7G", "4R", "4G", grabs=[{"player": 0}])["why"].endswith("seats 2 and 3 is cancelled")
    assert verdict("7R", "4G", "4R", cancelled=[1, 2])["may_grab"] == []
    assert verdict("7R", "colour", "4R", "1R", last=1)["takes"] == [0, 8, 0, 0]
    won = verdict("7R", "outward", "4R", "1R", last=1, arrow="outward")
    assert (won["why"], won["next"]) == ("seat 1 wins at once, with an outward arrow as the last card", 2)


def test_what_cannot_be_in_an_edition_is_refused():
    data = case("jungle-two-duels.json")
    assert "only the edition" in refusal("moves", position=data | {"cancelled": [2, 3]})
    assert "did you mean 'asmodee-2010'" in refusal("moves", position=data | {"edition": "asmodee"})
    data["players"][1] = {"top": "colour", "face_down": 0}
    assert refusal("moves", position=data | BOOK).startswith("position.players[1].top: in this edition")


@pytest.mark.parametrize("seed", range(16))
def test_the_odds_agree_with_trying_every_flip(seed):
    chooser = random.Random(seed)
    tops = ["outward", *chooser.sample(["1R", "2R", "1G", "3Y", "4P"], 4)]
    piles = [chooser.choice([1, 2]), 1, chooser.choice([0, 1, 2]), 0, 0]
    players = [{"top": top, "face_down": pile} for top, pile in zip(tops, piles, strict=True)]
    data = table(shapes=4, inward=1, arrow=None if seed % 4 == 0 else "outward") | {"players": players}
    data |= {"ending": chooser.choice(["first-win", "two-remain", "two-remain"]), "cancelled": [1, 2, 3, 4]}
    position = GAME.read(data)
    flipping = sum(map(bool, piles)) if position.arrow else 1
    flips = [
        GAME.play(position, GAME.read_move(position, "flip"), Draws(*([card] for card in cards)))
        for cards in permutations(position.unseen, flipping)
    ]
    duels = sum(flip.to_move is not None and bool(flip.duels) for flip in flips)
    assert Fraction(kibitz.hint(data).duel_fraction) == Fraction(duels, len(flips))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_whole_games_keep_their_cards_and_survive_being_written(players):
    for position, move in random_game(GAME, players, 1, BOOK | {"shapes": 4}):
        assert sorted(position.named) == sorted(position.card_set.cards(players))
        assert GAME.read(GAME.write(position)) == position
        assert move is None or GAME.read_move(position, str(move)) == move


def test_the_simulation_and_the_companion_take_the_edition(tmp_path):
    simulate = ["simulate", "jungle-speed", "--games", 300, "--json", "--reaction"]
    default, book, with_units = (
        json.loads(run_here(*simulate, *more).stdout)["moves"]
        for more in (["300,400"], ["300,400", "--option", "edition=asmodee-2010"], ["300 ms,0.4 s"])
    )
    assert book != default == with_units
    record = {"game": "jungle-speed", "players": 4, "companion": True, "options": BOOK}
    start = GAME.write(GAME.view(GAME.read(case("jungle-last-colour.json") | BOOK), 0))
    (tmp_path / "game.json").write_text(json.dumps(record | {"deals": [{"start": start}]}))
    told = " ".join(run_here("companion", tmp_path / "game.json", typed="flip\ncolour\n").stdout.split())
    assert "whose last card is a colour arrow, takes every face-up pile" in told
