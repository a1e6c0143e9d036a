"""What every registered game must do."""

import json
import random
import re
from collections import Counter
from itertools import pairwise

import pytest

import kibitz
from kibitz.games import kit_named, kits
from kibitz.play.opponents import engine_move
from kibitz.play.record import Record, Setup
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError
from kibitz_models.pieces import size
from kibitz_models.words import Piece, plain
from support import NO_DRAWS, random_game

VARIANTS = {
    "quartex": [{"starting_tile": True, "removed_face_up": False}],
    "domino": [{"lead": 1}],
    "hirmu": [
        {"mode": "one-card"},
        {"mode": "clan"},
        {"mode": "clan", "compare": "symbols", "specials": False},
    ],
    "jungle-speed": [{"shapes": 6, "ending": "first-win"}],
}
# How many pieces lie where a true state does not name them.
UNDEALT = {
    "jungle-speed": lambda position: 0,
    "quartex": lambda position: position.bag_size,
    "domino": lambda position: position.wall_size,
    "hirmu": lambda position: position.undealt + sum(player.pile for player in position.players),
}
# The set-ups in which every player sees all that the true state names.
OPEN = [("hirmu", {"mode": "one-card"})]
# The pieces that may go back among the undealt ones.
RETURNED = {
    "quartex": lambda before, after: (
        [tile for player in before.players if not after.board.takes_any(player.hand) for tile in player.hand]
        + [tile for tile in before.players[before.to_move].hand if not after.board.takes_any([tile])]
    ),
}
pytestmark = pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        pytest.param(game, players, options, id=f"{name}-{players}-{index}")
        for name, game in ((kit.name, kit.game) for kit in kits())
        for players in (game.seats[0], game.seats[-1])
        for index, options in enumerate([{}, *VARIANTS.get(name, [])])
    ],
)


def some_positions(game, players, options, count=12):
    positions = [position for position, _ in random_game(game, players, 5, options)]
    return positions[:: max(len(positions) // count, 1)]


def test_games_end_and_pieces_are_conserved(game, players, options):
    undealt = UNDEALT.get(game.name, lambda position: position.undealt)
    for seed in range(2):
        totals, whole_set = set(), None
        for turn, (position, _) in enumerate(random_game(game, players, seed, options)):
            assert turn < 50_000
            pieces = Counter(game.pieces(position))
            whole_set = whole_set or pieces + Counter(position.unseen)
            assert pieces <= whole_set
            assert undealt(position) >= 0
            totals.add(pieces.total() + undealt(position))
        assert totals == {whole_set.total()}
        assert game.moves(position) == []
        assert game.why_no_move(position)
        assert len(game.scores(position)) == players


def test_no_piece_goes_back_unless_the_rules_say_so(game, players, options):
    """A piece that was lost would count as undealt, and so leave every total as it was."""
    returned = RETURNED.get(game.name, lambda before, after: [])
    for before, after in pairwise(position for position, _ in random_game(game, players, 1, options)):
        assert Counter(game.pieces(before)) - Counter(game.pieces(after)) <= Counter(returned(before, after))


def test_an_unknown_option_is_refused(game, players, options):
    with pytest.raises(KibitzError, match="unknown field 'bogus'"):
        game.start(players, SeededChance(0), options | {"bogus": 1})


def test_listed_moves_are_distinct_legal_and_round_trip(game, players, options):
    for position in some_positions(game, players, options):
        moves = game.moves(position)
        assert len(set(map(str, moves))) == len(moves)
        for move in moves:
            assert game.read_move(position, str(move)) == move
            assert game.play(position, move, SeededChance(1)) != position


def test_moves_of_other_turns_are_refused_unless_listed(game, players, options):
    history = list(random_game(game, players, 3, options))
    *_, (finished, _) = history
    with pytest.raises(KibitzError, match="over"):
        game.play(finished, history[0][1], NO_DRAWS)
    for position, _ in history[:-1:7] if kit_named(game.name).takes_turns else ():  # In a race, faults are events too.
        for _, move in history[:-1:5]:
            if move not in game.moves(position):
                with pytest.raises(KibitzError):
                    game.play(position, move, NO_DRAWS)


def test_positions_and_views_round_trip_through_json(game, players, options):
    for position in some_positions(game, players, options):
        for shown in (position, game.view(position, 0)):
            assert game.read(json.loads(json.dumps(game.write(shown)))) == shown


def test_a_view_hides_what_it_should(game, players, options):
    start = game.start(players, SeededChance(0), options)
    own = getattr(start.players[1], "hand", ())
    rivals = [
        piece
        for seat, p in enumerate(start.players)
        if seat != 1
        for piece in getattr(p, "hand", None) or getattr(p, "face_down", ())
    ]
    shown = game.pieces(game.view(start, 1))
    assert set(own) <= set(shown)
    if (game.name, options) not in OPEN:
        assert rivals
        assert not set(rivals) & set(shown)
    for position in some_positions(game, players, options):
        for seat in (0, players - 1):
            view = game.view(position, seat)
            other_truth = game.sample(view, SeededChance(seat))
            assert game.view(other_truth, seat) == view
            assert [size(getattr(p, "hand", 0)) for p in view.players] == [
                size(getattr(p, "hand", 0)) for p in position.players
            ]
            if position.to_move == seat:
                assert game.moves(view) == game.moves(position)


def test_a_record_replays(game, players, options, tmp_path):
    record = Record(Setup(game=game.name, players=players, options=options))
    chance = SeededChance(2)
    chooser = random.Random(2)
    record.deal(chance)
    while record.position.to_move is not None and len(record.deals[0].steps) < 300:
        record.play(chooser.choice(game.moves(record.position)), chance)
    record.save(tmp_path / "game.json")
    assert Record.load(tmp_path / "game.json").deals == record.deals


def test_a_move_is_told_with_seats_as_values_and_nothing_hidden(game, players, options):
    record, chance, chooser = (
        Record(Setup(game=game.name, players=players, options=options)),
        SeededChance(2),
        random.Random(2),
    )
    record.deal(chance)
    for index in range(40):
        if record.position.to_move is None:
            break
        view = game.view(record.position, record.position.to_move)
        assert set(game.moves(view)) <= set(game.enterable(view))
        offered = game.enterable(game.view(record.position, 0))
        assert len(set(offered)) == len(offered)
        record.play(chooser.choice(game.moves(view)), chance)
        words = [word for event in record.story(index) for word in event.words]
        assert words
        assert not re.search(r"seats? \d", plain(tuple(w for w in words if isinstance(w, str))), re.IGNORECASE)
        hidden = set(game.pieces(record.position)) - set(game.pieces(game.view(record.position, 0)))
        if kit_named(game.name).takes_turns:
            assert not {word.piece for word in words if isinstance(word, Piece)} & set(map(str, hidden))


def with_other_secrets(game, position):
    """The same table, with all that the mover cannot see dealt afresh. It does not rely on the game's `view`."""
    data = game.write(position)
    secrets = [(player, "face_down") for player in data["players"]] + [(data, "pot")]
    if data.get("mode") != "one-card":
        rivals = [p for seat, p in enumerate(data["players"]) if seat != position.to_move and not p.get("out")]
        secrets += [(rival, pile) for rival in rivals for pile in ("hand", "laid")]
    if data.pop("removed_face_down", False):
        secrets.append((data, "removed"))
    for holder, pile in secrets:
        if isinstance(holder.get(pile), list):
            holder[pile] = len(holder[pile])
    return game.sample(game.read(data), SeededChance(9))


def advice_at(game, position, threads):
    """From each way in that is handed the true state: a hint on its view, the engine's own move, and a review."""
    seat, start = position.to_move, game.write(position)
    hint = kibitz.hint(kibitz.Position.from_json(start).view(seat), playouts=200, seed=4, threads=threads)
    advice = {"hint": kibitz.to_json(hint) | {"seconds": 0}}
    if kit_named(game.name).takes_turns:
        setup = {"game": game.name, "players": len(position.players), "level": "expert"}
        record = Record.from_json(setup | {"deals": [{"start": start}]})
        advice["engine"] = engine_move(record, seconds=1)
        record.play(game.moves(position)[-1], SeededChance(0))
        advice["review"] = kibitz.review(record.to_json(), playouts=100, threads=threads)
    return advice


def test_what_the_mover_cannot_see_changes_no_advice_on_any_thread_count(game, players, options):
    differing = 0
    for position in some_positions(game, players, options, count=3):
        if position.to_move is None:
            continue
        other = with_other_secrets(game, position)
        differing += other != position
        advice = advice_at(game, position, threads=1)
        assert advice == advice_at(game, other, threads=2)
        hinted = advice["hint"]["moves"]
        assert bool(hinted) == kit_named(game.name).takes_turns
        assert {move["move"] for move in hinted} <= set(map(str, game.moves(position)))
        assert [move["win"] for move in hinted] == sorted((move["win"] for move in hinted), reverse=True)
        assert all(0 <= m["interval"][0] <= m["win"] <= m["interval"][1] <= 1 and m["why"] for m in hinted)
    assert differing or (game.name, options) in OPEN


def test_simulation_repeats_and_shares_out_every_game(game, players, options):
    one, two = (kibitz.simulate(game.name, players, 300, seed=len(options), threads=threads) for threads in (1, 2))
    assert (one.games, one.wins, one.moves) == (300, two.wins, two.moves)
    assert sum(one.wins) == pytest.approx(300)
    other = kibitz.simulate(game.name, players, 300, seed=99)
    assert (one.wins, one.moves) != (other.wins, other.moves)
