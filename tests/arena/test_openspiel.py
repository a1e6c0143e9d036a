"""The OpenSpiel games, against what OpenSpiel asks of a game and against the rules."""

import hashlib
import pickle
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import make_observation

from kibitz.arena.ismcts import ismcts_player
from kibitz.arena.openspiel.matching import Place, Stray, match
from kibitz.arena.openspiel.nodes import Node, Setup
from kibitz.games import kit_named
from kibitz.search.query import Query
from kibitz_models.errors import KibitzError
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.quartex.tiles import TILES
from support import code_blocks, random_game

MODES = ("one-card", "multi-card", "clan")
GAMES = [
    "quartex(players=3)",
    "domino(players=3)",
    "hirmu(mode=one-card,players=3)",
    "hirmu(hand_size=3,compare=symbols,specials=false)",
    "hirmu(mode=clan,players=4)",
]
NONE, SINGLE, ALL = (getattr(pyspiel.PrivateInfoType, name) for name in ("NONE", "SINGLE_PLAYER", "ALL_PLAYERS"))


def load(game):
    return pyspiel.load_game(f"kibitz_{game}")


def states_along(game, history):
    states = [game.new_initial_state()]
    for action in history:
        states.append(states[-1].clone())
        states[-1].apply_action_with_legality_check(action)
    return states


def played_on(state, seed):
    state, chooser = state.clone(), random.Random(seed)
    while not state.is_terminal():
        state.apply_action(chooser.choice(state.legal_actions()))
    return state


def random_states(game, seed):
    return states_along(game, played_on(game.new_initial_state(), seed).history())


def scripted(game, *steps):
    """Each step is an action's text, or a list of pieces to draw."""
    state = load(game).new_initial_state()
    for step in steps:
        for text in [step] if isinstance(step, str) else [f"draw {piece}" for piece in step]:
            state.apply_action(state.string_to_action(text))
    return state


def observer(game, *, recall, public=True, private=SINGLE):
    kind = pyspiel.IIGObservationType(perfect_recall=recall, public_info=public, private_info=private)
    return make_observation(game, kind)


def observed(observation, state, seat):
    observation.set_from(state, seat)
    return observation.string_from(state, seat), observation.tensor.tobytes()


def knowledge(state, seat):
    return state.information_state_string(seat), state.information_state_tensor(seat)


def resampled(state, seat, seed):
    return state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0))


@pytest.fixture
def seeded_sampler(monkeypatch):
    sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    monkeypatch.setattr(pyspiel, "UniformProbabilitySampler", lambda *_: sampler)  # The bot's own has no seed.


# After the first tile, YYYY, only a tile with two circles side by side fits.
FITS = [tile for tile in TILES if "YY" in tile + tile[0] and tile != "YYYY"]
MISFITS = [tile for tile in TILES if "YY" not in tile + tile[0]]
STUCK, SPARE = MISFITS[:5], MISFITS[15:]


def second_seat_stuck(*batches, first_hand=MISFITS[5:9], third_hand=MISFITS[9:14]):
    deal = [MISFITS[14], "YYYY", *first_hand, *STUCK, *third_hand]
    return scripted("quartex(players=3)", deal, "YYYY@0,0", SPARE[-1:], *batches)


def exchange():
    return second_seat_stuck(SPARE[:10], [FITS[0], *SPARE[10:14]])


def longest_exchange():
    """Every misfit of the bag is drawn, so the other hands can hold only the rest."""
    return second_seat_stuck(SPARE[:-1], FITS[:1])


def out_beside_a_full_bag():
    return second_seat_stuck(first_hand=FITS[:4], third_hand=FITS[4:])


@pytest.mark.parametrize(
    ("game", "actions", "outcomes", "digest"),
    [
        ("quartex(players=2)", 32768, 55, "21bb25d0df777da5"),
        ("quartex(players=5)", 32768, 55, "01c71f09ecdd4803"),
        ("domino(players=2)", 58, 28, "4b5e9736808209a2"),
        ("domino(players=4)", 58, 28, "c007744698fd3ce7"),
    ],
)
def test_actions_and_outcomes_have_the_numbers_of_the_first_release(game, actions, outcomes, digest):
    game, numbering = load(game), hashlib.sha256()
    for seed in range(3):
        for state in random_states(game, seed)[:-1]:
            numbering.update(repr([(a, state.action_to_string(a)) for a in state.legal_actions()]).encode())
    assert (game.num_distinct_actions(), game.max_chance_outcomes()) == (actions, outcomes)
    assert numbering.hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("mode", "count", "action", "text"),
    [
        ("one-card", 4, 3, "speed"),
        ("multi-card", 160, 4 * 2 + 1, "length:Spinosaurus"),
        ("clan", 860, 4 * 40 + 2, "weight:Tyrannosaurus+Spinosaurus"),
    ],
)
def test_hirmus_action_numbers(mode, count, action, text):
    state = load(f"hirmu(mode={mode})").new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert (state.num_distinct_actions(), state.action_to_string(action)) == (count, text)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        *(("quartex(", players) for players in range(2, 6)),
        *(("domino(", players) for players in range(2, 5)),
        *((f"hirmu(mode={mode},", players) for mode in MODES for players in range(2, 7)),
        ("hirmu(hand_size=10,specials=false,compare=symbols,", 5),
    ],
)
def test_openspiels_own_simulation_test_passes(game, players):
    game = load(f"{game}players={players})")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.num_players() == players


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        ("quartex(players=6)", "players: this game takes 2 to 5 players, not 6"),
        ("domino(players=0)", "players: this game takes 2 to 4 players, not 0"),
        ("hirmu(mode=clans)", "mode: unknown choice 'clans'; did you mean 'clan'"),
        ("hirmu(compare=size)", "compare: unknown choice 'size'"),
        ("hirmu(hand_size=11)", "hand_size: should be less than or equal to 10"),
    ],
)
def test_bad_parameters_are_refused(game, complaint):
    with pytest.raises(KibitzError, match=complaint):
        load(game)


def test_bad_actions_seats_and_observers_are_refused():
    state = scripted("domino", ["0|0"])
    for refused, complaint in [
        (lambda: state.apply_action(0), "chance outcome 0 is not possible"),
        (lambda: exchange().apply_action(0), "action 0 is not legal"),
        (lambda: resampled(state, 2, 0), "no seat 2"),
        (lambda: make_observation(state.get_game()).set_from(state, -1), "no seat -1"),
        (lambda: make_observation(state.get_game(), params={"size": 1}), "take no parameters"),
        (lambda: state.get_game().make_observer({"size": 1}), "take no parameters"),
        (lambda: make_observation(state.get_game(), "public"), "should be a pyspiel.IIGObservationType"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            refused()


def test_a_card_is_as_likely_as_its_copies_make_it():
    deck = built_in_deck().to_json()
    deck["cards"] = [deck["cards"][0]] * 3 + [deck["cards"][1]]
    first = Node.first(Setup("hirmu", 2, {"deck": deck}))
    assert first.outcomes == [(0, 3 / 4), (1, 1 / 4)]
    assert first.child(0).outcomes == [(0, 2 / 3), (1, 1 / 3)]


@pytest.mark.parametrize("game", GAMES)
def test_games_and_states_survive_pickling(game):
    game = load(game)
    state = random_states(game, 0)[30]
    game_copy, copy = pickle.loads(pickle.dumps((game, state)))
    assert knowledge(states_along(game_copy, state.history())[-1], 1) == knowledge(state, 1)
    assert knowledge(played_on(copy, 1), 1) == knowledge(played_on(state, 1), 1)


@pytest.mark.parametrize("kind", rl_environment.ObservationType)
@pytest.mark.parametrize("game", GAMES)
def test_the_stock_environment_plays_an_episode(game, kind):
    environment, chooser = rl_environment.Environment(f"kibitz_{game}", observation_type=kind), random.Random(0)
    environment.seed(0)
    steps = [environment.reset()]
    while not steps[-1].last():
        legal = steps[-1].observations["legal_actions"][steps[-1].current_player()]
        steps.append(environment.step([chooser.choice(legal)]))
    tensors = np.array([step.observations["info_state"] for step in steps])
    assert tensors.shape[1:] == (environment.num_players, *environment.observation_spec()["info_state"])
    assert all((earlier != later).any() for earlier, later in pairwise(tensors[:, 0]))
    assert sum(steps[-1].rewards) == pytest.approx(1)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("seeded_sampler")
def test_the_stock_bot_plays_a_game(game):
    game, numbers = load(game), np.random.RandomState(0)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, numbers), 1.0, 3, random_state=numbers)
    state = game.new_initial_state()
    while not state.is_terminal():
        action = numbers.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state)
        state.apply_action_with_legality_check(action)
    assert sum(state.returns()) == pytest.approx(1)


def similar_games(end):
    """The game, others that one seat cannot tell from it, and one with two pieces of the deal in the other order."""
    history = end.history()
    swapped = [history[0], history[2], history[1], *history[3:]]
    others = [resampled(end, seat, seat).history() for seat in (0, 1)]
    one_card = end.get_game().get_parameters().get("mode") == "one-card"
    return [history, *others, *([] if one_card else [swapped])]


@pytest.mark.parametrize("start", [*GAMES[1:], exchange, out_beside_a_full_bag])
def test_an_information_state_is_just_what_the_seat_observed_and_did(start):
    start = load(start).new_initial_state() if isinstance(start, str) else start()
    game = start.get_game()
    recall, present = observer(game, recall=True), observer(game, recall=False)
    names = set()  # For each state and seat, four things that should tell the same states apart.
    for history in similar_games(played_on(start, 0)):
        states = states_along(game, history)
        for seat in (0, 1):
            texts = tensors = seat
            for before, state in zip([None, *states], states, strict=False):
                own = state.history()[-1] if before and before.current_player() == seat else None
                text, tensor = observed(present, state, seat)
                texts, tensors = hash((texts, own, text)), hash((tensors, own, tensor))
                names.add((texts, tensors, *map(hash, observed(recall, state, seat))))
    assert [len(set(column)) for column in zip(*names, strict=True)] == [len(names)] * 4


def who_can_tell(one, other):
    """The seats whose information states differ. The string and the tensor must agree on that."""
    pairs = [(knowledge(one, seat), knowledge(other, seat)) for seat in range(one.num_players())]
    by_text, by_tensor = ([seat for seat, (a, b) in enumerate(pairs) if a[form] != b[form]] for form in (0, 1))
    assert by_text == by_tensor
    return by_text


def test_domino_draws_are_private_and_the_past_is_kept():
    def after(*steps):
        return scripted("domino", ["0|0", "0|1", "0|2", "1|1", "1|2", "1|3"], *steps)

    assert who_can_tell(after("wall", ["5|5"]), after("wall", ["6|6"])) == [0]
    rival = "wall", ["6|6"], "keep", "wall", ["4|4"]
    early, late = (
        after("wall", ["5|5"], f"discard {first}", *rival, f"discard {second}", "wall", ["3|3"], "keep")
        for first, second in [("0|0", "0|1"), ("0|1", "0|0")]
    )
    assert early.observation_string(1) == late.observation_string(1)
    assert who_can_tell(early, late) == [0, 1]


def test_hirmu_cards_lie_face_down_until_the_trick_is_shown():
    def after(*moves):
        return scripted("hirmu(mode=clan,players=3)", [card.name for card in built_in_deck().cards[:12]], *moves)

    one, other, rest = "speed:Tyrannosaurus", "speed:Spinosaurus", ("Allosaurus", "Velociraptor")
    assert who_can_tell(after(one, rest[0]), after(other, rest[0])) == [0]
    assert who_can_tell(after(one), after(f"{one}+Spinosaurus")) == [0, 1, 2]
    assert who_can_tell(after(one, *rest), after(other, *rest)) == [0, 1, 2]
    assert who_can_tell(after(one, *rest, ["Volcano"]), after(one, *rest, ["Asteroid"])) == [0]


def test_a_stuck_quartex_player_shows_the_hand_and_how_many_batches_it_took():
    last = [FITS[0], *SPARE[10:14]]
    assert f"seat 1 shows {' '.join(STUCK)}" in exchange().information_state_string(2)
    assert f"seat 1 shows {' '.join(STUCK)}" in out_beside_a_full_bag().observation_string(2)
    assert who_can_tell(second_seat_stuck(SPARE[:5], last), second_seat_stuck(SPARE[5:10], last)) == [1]
    assert who_can_tell(second_seat_stuck(SPARE[:5], last), exchange()) == [0, 1, 2]


@pytest.mark.parametrize("game", GAMES[:2] + GAMES[3:])
def test_each_kind_of_observer_holds_what_its_type_asks_for(game):
    game = load(game)
    state = random_states(game, 0)[27]
    unlike = resampled(state, 0, 0)  # Only the others' private information differs.
    for recall, public, private in product((False, True), (False, True), (NONE, SINGLE, ALL)):
        observation = observer(game, recall=recall, public=public, private=private)
        first, second = (observed(observation, state, seat) for seat in (0, 1))
        assert observation.tensor.tolist() == [value for part in observation.dict.values() for value in part.flat]
        assert ("to_move" in observation.dict, "hand" in observation.dict) == (public, private != NONE)
        assert ("moves" in observation.dict) == (public and recall)
        for form in (0, 1):
            assert (first[form] == second[form]) == (private != SINGLE)
            assert (first[form] == observed(observation, unlike, 0)[form]) == (private != ALL)
            assert (second[form] == observed(observation, unlike, 1)[form]) == (private == NONE)


def check_resampling(state, seat, seed):
    other = resampled(state, seat, seed)
    replayed = state.get_game().new_initial_state()
    for action in other.history():
        replayed.apply_action_with_legality_check(action)
    assert str(replayed) == str(other)
    assert knowledge(other, seat) == knowledge(state, seat)
    assert other.observation_string(seat) == state.observation_string(seat)
    # It cannot have leant on what is hidden, if other hidden pieces lead to the same sample.
    assert resampled(other, seat, seed).history() == other.history()
    return other


@pytest.mark.parametrize("game", GAMES)
def test_resampling_keeps_what_the_seat_knows_and_no_more(game):
    states = random_states(load(game), 1)
    chosen = [*states[::7], states[-1]]
    others = [check_resampling(state, seed % state.num_players(), seed) for seed, state in enumerate(chosen)]
    changed = sum(other.history() != state.history() for other, state in zip(others, chosen, strict=True))
    assert changed == 0 if "one-card" in game else changed >= len(chosen) - 2


@pytest.mark.parametrize("start", [exchange, longest_exchange, out_beside_a_full_bag])
def test_resampling_agrees_with_what_a_stuck_player_gave_away(start):
    states = states_along(start().get_game(), played_on(start(), 0).history())
    for seed, state in enumerate([*states[17 : start().move_number() + 6 : 3], states[-1]]):
        for seat in range(3):
            check_resampling(state, seat, seed)


def test_the_cards_left_over_in_a_clan_game_are_seen_by_all():
    for seed in range(6):
        end = played_on(load("hirmu(mode=clan)").new_initial_state(), seed)
        assert all(name in end.information_state_string(0) for name in built_in_deck().by_name)
        assert str(check_resampling(end, 0, seed)) == str(end)


def test_resampling_is_uniform():
    state = scripted("domino", ["0|0", "0|1", "0|2", "1|1", "1|2", "1|3"], "wall", ["6|6"], "discard 6|6")
    histories = [resampled(state, 1, seed).history() for seed in range(800)]
    draws = [[history[step] for step in (0, 1, 2, 7)] for history in histories]
    discard_drawn_at = Counter(tiles.index(27) for tiles in draws)
    others = Counter(tile for tiles in draws for tile in tiles if tile != 27)
    assert list(discard_drawn_at.values()) == pytest.approx([200] * 4, abs=40)
    assert list(others.values()) == pytest.approx([100] * 24, abs=35)


def test_matching_moves_an_earlier_choice_out_of_the_way():
    places, free, pressed = [Place(1, 0), Place(3, 0)], Stray("a", 0, 0, 4), Stray("b", 0, 2, 5)
    assert all(match([free, pressed], places, random.Random(seed)) == [free, pressed] for seed in range(8))
    assert match([pressed, pressed], places, random.Random(0)) is None


@pytest.mark.parametrize("options", [{"mode": mode} for mode in MODES] + [{"specials": False, "hand_size": 3}])
def test_the_arenas_bot_plays_hirmu(options):
    game = kit_named("hirmu").game
    for position, _ in list(random_game(game, 3, 0, options))[:-1:4]:
        view = game.view(position, position.to_move)
        assert ismcts_player("hirmu")(view, Query(playouts=5)) in game.moves(position)


def test_the_arenas_bot_refuses_another_deck_and_a_game_with_no_encoding():
    deck = built_in_deck().to_json()
    position, _ = next(random_game(kit_named("hirmu").game, 2, 0, {"deck": deck | {"cards": deck["cards"][1:]}}))
    with pytest.raises(KibitzError, match="built-in deck only"):
        ismcts_player("hirmu")(position, Query(playouts=5))
    with pytest.raises(KibitzError, match="only these games: quartex, domino, hirmu"):
        ismcts_player("higher")


@pytest.mark.usefixtures("seeded_sampler")
def test_the_manuals_example_runs():
    names = {}
    exec(code_blocks("docs/openspiel.md", "python")[0], names)
    assert sum(names["step"].rewards) == pytest.approx(1)
    assert names["public"].dict["won"].sum() == 39
