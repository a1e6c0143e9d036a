import json
import random
import threading
from contextvars import Context
from statistics import fmean

import pytest

import kibitz
from kibitz import KibitzError
from kibitz.cli.reports import show_simulation
from kibitz.games import kit_named
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import stop_request
from kibitz_models.game import win_shares
from support import EXAMPLES, answer, code_blocks, refusal


@pytest.mark.parametrize(
    ("game", "wins", "moves"),
    [
        ("quartex", [987, 1013], 107_389),
        ("domino", [1025.5, 974.5], 147_570),
        ("hirmu", [1097, 903], 76_000),
        ("jungle-speed", [999, 1001], 356_155),
    ],
)
def test_random_play_gives_the_released_results_with_intervals(game, wins, moves):
    played = kibitz.simulate(game, 2, 2000, seed=7, strategies="quick")
    assert (played.wins, played.moves) == (wins, moves)
    for won, share, interval in zip(wins, played.shares, played.intervals, strict=True):
        assert (share, *interval) == pytest.approx((won / 2000, won / 2000 - 0.0219, won / 2000 + 0.0219), abs=5e-4)


def test_by_default_the_seats_play_well_enough_to_show_the_first_seats_edge(command_line):
    usual, quick = (
        answer("simulate", game="domino", players=3, games=4000, **by) for by in ({}, {"strategies": "quick"})
    )
    assert usual["shares"][0] > 0.41 > 0.27 > usual["shares"][2]
    assert max(quick["shares"]) < 0.37
    for flags, player in (([], "network"), (["--strategy", "quick"], "quick")):
        assert f"0     {player}" in command_line("simulate", "domino", *flags).out


@pytest.mark.parametrize("mode", ["multi-card", "clan", "one-card"])
def test_the_default_hirmu_player_is_the_arenas_policy(mode):
    fields = {"game": "hirmu", "players": 3, "options": {"mode": mode}, "threads": 1}
    usual, by_rules = kibitz.simulate(**fields, games=5000), kibitz.simulate(**fields, games=100, strategies="policy")
    assert usual.moves / usual.games == pytest.approx(by_rules.moves / by_rules.games, rel=0.03)


@pytest.mark.parametrize("starting_tile", [False, True])
def test_quartex_players_use_the_removed_tiles_only_if_they_lie_face_up(starting_tile):
    options = ({"removed_face_up": up, "starting_tile": starting_tile} for up in (True, False))
    seen, unseen = (kibitz.simulate("quartex", 4, 100, options=chosen) for chosen in options)
    assert seen.wins != unseen.wins
    assert seen.moves == pytest.approx(unseen.moves, rel=0.01)


def test_the_lead_carries_its_edge_round_the_table():
    first, third = (
        kibitz.simulate("domino", 4, 50_000, options={"lead": lead}, strategies="quick").shares for lead in (0, 2)
    )
    assert first[0] - first[3] > 0.02
    assert third == pytest.approx(first[2:] + first[:2], abs=0.008)


@pytest.mark.parametrize("strategies", [None, "quick"])
def test_a_starting_tile_leaves_one_tile_fewer_to_lay(strategies):
    plain, one, two = (
        kibitz.simulate("quartex", 5, 200, options={"starting_tile": tile}, threads=threads, strategies=strategies)
        for tile, threads in ((False, 1), (True, 1), (True, 2))
    )
    assert (one.wins, one.moves, sum(one.wins)) == (two.wins, two.moves, pytest.approx(200))
    assert one.moves / 200 <= 50 < plain.moves / 200  # With five players, four more are then removed.


def quick_hirmu_game(players, options, seed):
    """The kernel's way of playing, on the readable rules."""
    game, chance, chooser, made = kit_named("hirmu").game, SeededChance(seed), random.Random(-seed - 10**6), 0
    position = game.start(players, chance, options)
    deck = position.deck
    best = dict(zip((c.name for c in deck.cards), pack_deck(deck, position.compare).best_attribute, strict=False))
    while position.to_move is not None:
        card = chooser.choice(position.hand_of(position.to_move))
        attribute = None if position.attribute else deck.attributes[best[card]]
        move = next(m for m in game.moves(position) if m.attribute == attribute and m.cards in ((), (card,)))
        position, made = game.play(position, move, chance), made + 1
    return win_shares(game.scores(position))[0], made


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "one-card"},
        {"hand_size": 7, "specials": False, "compare": "symbols"},
        {"deck": kibitz.load_deck(EXAMPLES / "my-cards.csv")},
    ],
)
def test_hirmus_options_play_in_the_kernel_as_by_the_rules(options):
    played = kibitz.simulate("hirmu", 3, 20_000, options=options, strategies="quick")
    wins, moves = zip(*(quick_hirmu_game(3, options, seed) for seed in range(300)), strict=True)
    assert played.shares[0] == pytest.approx(fmean(wins), abs=0.07)
    assert played.moves / played.games == fmean(moves)


def test_strategies_keep_their_seats_and_every_way_in_agrees(command_line):
    fields = {"game": "domino", "games": 12, "strategies": ["random", "keeper"], "options": {"lead": 1}}
    asked, on_workers = answer("simulate", **fields), kibitz.simulate(**fields, threads=2)
    flags = ["--games", 12, "--strategy", "random,keeper", "--option", "lead=1", "--threads", 1, "--json"]
    typed = json.loads(command_line("simulate", "domino", *flags).out)
    assert asked["intervals"][1][0] > 0.5
    assert asked["moves"] == on_workers.moves == typed["moves"]
    assert asked["wins"] == on_workers.wins == typed["wins"]


def until_stopped(stop, work):
    def stoppable():
        stop_request.set(stop)
        return work()

    return Context().run(stoppable)


def test_a_stop_gives_the_finished_games():
    stop, views = threading.Event(), []

    def stopping(view):
        views.append(view)
        if len(views) == 100:
            stop.set()
        return kibitz.moves(view).moves[0].move

    played = until_stopped(stop, lambda: kibitz.simulate("hirmu", games=10**10, strategies=stopping))
    assert (played.games, played.moves, len(views)) == (2, 76, 100)


def test_a_stop_reaches_a_requests_search():
    stop = threading.Event()
    stop.set()
    fields = {"game": "domino", "strategies": "kibitz", "playouts": 10**10}
    assert until_stopped(stop, lambda: refusal("simulate", **fields)) == "request: was stopped before it had an answer"


@pytest.mark.parametrize("form", ["python:{}:f", "PYTHON:{}:f", "engine:python {}", "Engine:python {}"])
def test_a_request_runs_nobodys_code(form, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("open(__file__ + '.ran', 'w')")
    for strategies in (form.format(bot), ["random", form.format(bot)]):
        assert "only built-in players" in refusal("simulate", game="domino", strategies=strategies)
    assert refusal("simulate", game="domino", strategies=[print, print]).startswith("strategies[0]: should be")
    assert list(tmp_path.iterdir()) == [bot]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"strategies": ["random"] * 3}, "strategies: give one for all seats, or one for each of the 2 players, not 3"),
        ({"strategies": []}, "not 0"),
        ({"strategies": ["random", "keepr"]}, r"strategies\[1\]: unknown player 'keepr'"),
        ({"strategies": ["quick", "keeper"]}, "strategies: quick plays all the seats"),
        ({"strategies": 7}, "strategies: should be a player's name or a function"),
        ({"strategies": ["random", lambda view: None]}, "strategies: in game 1, seat 1 returned None"),
        ({"options": {"lead": -1}}, "options.lead: should be greater"),
        ({"game": "jungle-speed", "strategies": "random"}, "strategies: Jungle Speed is a race"),
    ],
)
def test_bad_input_names_its_place(fields, message):
    with pytest.raises(KibitzError, match=message):
        kibitz.simulate(**{"game": "domino"} | fields)


@pytest.mark.parametrize(
    ("wins", "clear"), [([540, 460], 2), ([525, 475], 0), ([228, 193, 193, 193, 193], 0), ([240, *[190] * 4], 1)]
)
def test_the_terminal_says_which_edges_are_beyond_the_noise(wins, clear, capsys):
    show_simulation(
        kibitz.Simulation(1000, wins, 9000, 1, [won / 1000 for won in wins], [(0, 1)] * len(wins)), ["quick"]
    )
    assert capsys.readouterr().out.count("beyond the noise") == clear


def test_the_manuals_question_about_a_rule(capsys):
    exec(code_blocks("docs/simulation.md", "python")[0], {})
    change, noise = map(float, capsys.readouterr().out.replace("%", "").split(" ± "))
    assert -change > noise > 0
