import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import kibitz
from kibitz.arena.games import Settings, play_deal
from kibitz.arena.statistics import Standing
from kibitz.games import kit_named
from kibitz.games.quartex.searched_games import searched_game
from kibitz.kernels.entries import kernel
from kibitz.kernels.lanes import Matrix
from kibitz.kernels.network import MARGIN_SCALE, Inputs, add_gradient, evaluate
from kibitz.kernels.quartex import weights
from kibitz.kernels.quartex.judging import Judge
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.study import Desk, SearchedGame, study
from kibitz.search.fit import WIN_FIT
from kibitz.search.query import Query
from kibitz.web.advice import hint_with_parts
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.rules import undealt
from support import EXAMPLES, ROOT, example, refusal, run_here

USERS = {game: ROOT / "tests" / "released" / f"network-{game}-v1.npz" for game in ("quartex", "domino", "hirmu")}
with np.load(weights.network_file(3)) as stored:
    STORED = dict(stored)


def hint(file):
    return kibitz.hint(kibitz.Position.deal("quartex", 3).view(0), playouts=20, weights=file)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_networks_that_we_ship_carry_their_version(players):
    with np.load(weights.network_file(players)) as shipped:
        assert shipped["version"] == weights.FORMAT.version
        assert shipped["players"] == players


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 1}, "holds a network of version 1, not 3"),
        ({"weights": STORED["weights"][:-1]}, "has weights of the shape"),
        ({"weights": STORED["weights"][:, :16]}, "has weights of the shape"),
        ({"policy": STORED["policy"][:9]}, "has policy of the shape (9,), not"),
        ({"weights": STORED["weights"] * np.nan}, "has weights that are not finite"),
        ({"weights": "none"}, "cannot be read as a network"),
    ],
)
def test_a_stale_network_never_reaches_a_kernel(tmp_path, changes, cause):
    np.savez(own_file := tmp_path / "own.npz", **STORED | changes)
    with pytest.raises(kibitz.UnreadableError, match=f"{re.escape(f'{own_file}: {cause}')}.*kibitz.training"):
        hint(own_file)


@pytest.mark.parametrize("length", [0, 3, 20_000])
def test_a_network_that_was_cut_short_is_refused(tmp_path, length):
    (own_file := tmp_path / "own.npz").write_bytes(weights.network_file(2).read_bytes()[:length])
    with pytest.raises(kibitz.UnreadableError, match="cannot be read as a network"):
        hint(own_file)


@kernel
def loss(matrix: Matrix, gradient: Matrix, inputs: Inputs) -> float:
    add_gradient(matrix, gradient, inputs, 0.7, -0.2)
    first, second = evaluate(matrix, inputs)
    return 0.7 * first - 0.2 * second / MARGIN_SCALE


@pytest.mark.parametrize("run", [loss, loss.function], ids=["compiled", "as plain Python"])
def test_the_gradient_is_the_slope_of_the_network(run):
    def plain_loss(matrix):
        sums = [inputs.factors[part, :4] @ matrix[inputs.rows[part, :4]] for part in range(3)]
        whole = sums[0] + np.maximum(sums[1:], 0).sum(axis=0) @ matrix[:32]
        return np.maximum(whole, 0) @ matrix[40:42].T @ [0.7, -0.2]

    chooser, inputs = np.random.default_rng(0), Inputs(parts=2, output=40, counts=4)
    matrix, gradient = chooser.normal(0, 0.3, (42, 32)), np.zeros((42, 32), np.float32)
    inputs.rows[:3, :4], inputs.factors[:3, :4] = chooser.integers(32, 40, (3, 4)), chooser.normal(size=(3, 4))
    assert run(matrix.astype(np.float32), gradient, inputs) == pytest.approx(plain_loss(matrix), abs=1e-5)
    nudges = 1e-6 * np.eye(matrix.size).reshape(-1, *matrix.shape)
    slopes = [(plain_loss(matrix + nudge) - plain_loss(matrix - nudge)) / 2e-6 for nudge in nudges]
    assert gradient.ravel() == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (USERS["hirmu"], "does not hold a Quartex network"),
        (USERS["domino"], "does not hold a Quartex network"),
        (weights.network_file(2), "was trained for 2 players, not 3"),
        (EXAMPLES / "table.json", "cannot be read as a network"),
        (EXAMPLES / "missing.npz", "missing.npz"),
    ],
)
def test_a_file_for_another_table_is_refused(file, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        hint(file)


def test_a_network_is_read_again_once_it_has_been_replaced(tmp_path):
    shutil.copy(weights.network_file(3), file := tmp_path / "own.npz")
    assert hint(file).moves == hint(None).moves
    np.savez(file, **STORED | {"weights": STORED["weights"] * 0.9})
    assert hint(str(file)).moves != hint(None).moves


@pytest.mark.parametrize(("game", "position"), [("quartex", "table"), ("domino", "domino"), ("hirmu", "hirmu")])
def test_a_hint_uses_a_users_network_on_the_command_line_and_in_python(game, position):
    own, usual = (kibitz.hint(example(f"{position}.json"), playouts=200, weights=file) for file in (USERS[game], None))
    shown = run_here("hint", EXAMPLES / f"{position}.json", "--playouts", 200, "--weights", USERS[game], "--json")
    assert json.loads(shown.stdout)["moves"] == kibitz.to_json(own.moves) != kibitz.to_json(usual.moves)


def test_a_request_never_names_a_file():
    fields = {"position": example("table.json"), "playouts": 10, "weights": str(USERS["quartex"])}
    assert "unknown field 'weights'" in refusal("hint", **fields)
    with pytest.raises(kibitz.KibitzError, match="unknown field 'weights'"):
        hint_with_parts(**fields)
    for entrant in ("kibitz:weights=own.npz", "KIBITZ:playouts=0, Weights =own.npz"):
        assert "reads no file" in refusal("simulate", game="quartex", games=1, strategies=entrant)


def least_share(game, challenger, opponent, deals, **options):
    settings, standing = Settings(game=game, challenger=challenger, opponent=opponent, options=options), Standing(2)
    for deal in range(deals):
        standing.add([played.win for played in play_deal(settings, deal)])
    return standing.interval[0]


@pytest.mark.parametrize(
    ("game", "rounds", "deals"),
    [("quartex", 2, 20), ("domino", 12, 15), ("hirmu", 4, 150)],
)
def test_the_documented_command_trains_a_network_that_beats_random_play(game, rounds, deals, tmp_path):
    path = tmp_path / "weights.npz"
    subprocess.run(
        [sys.executable, "-m", "kibitz.training", "--game", game, "--rounds", str(rounds), "--out", path], check=True
    )
    assert least_share(game, f"kibitz:playouts=0,weights={path}", "random", deals) > 0.5


def test_training_never_replaces_the_network_that_it_starts_from(tmp_path):
    shutil.copy(USERS["domino"], file := tmp_path / "own.npz")
    command = ["-m", "kibitz.training", "--game", "domino", "--rounds", "1", "--start", file, "--out", file]
    assert subprocess.run([sys.executable, *command], capture_output=True).returncode == 2
    assert file.read_bytes() == USERS["domino"].read_bytes()


def test_studying_a_searched_game_draws_the_network_to_what_the_search_found():
    game = SearchedGame.at(searched_game(3, weights.network_file(3), seed=1))
    matrix, policy = weights.FORMAT.load(weights.network_file(3))
    sizes = []
    for _ in range(30):
        gradient = np.zeros_like(matrix)
        study(pack(undealt(3)), SearchedGame.joined([game]), Judge(matrix, policy, Inputs()), gradient, Desk())
        matrix -= 1e-3 * gradient
        sizes.append(np.linalg.norm(gradient))
    assert game.count > 45
    assert sizes[-1] < sizes[0] / 2


@pytest.mark.parametrize(
    ("name", "players", "options", "games"),
    [("quartex", 2, {}, 6), ("quartex", 4, {}, 6), ("domino", 2, {}, 12), ("hirmu", 2, {"mode": "clan"}, 12)],
)
def test_the_chances_of_all_seats_come_to_an_even_share(name, players, options, games):
    """A seat's luck is another's loss, so a few games are enough."""
    kit, said = kit_named(name), []
    for seed in range(games):
        chance, moves, by_seat = SeededChance(seed), [], [[] for _ in range(players)]
        states = [kit.game.start(players, chance, options)]
        while (seat := states[-1].to_move) is not None and len(moves) < 24:
            query = Query(playouts=100, seed=len(moves), history=tuple(kit.game.history(states, moves)))
            best = kit.engine.advise(kit.game.view(states[-1], seat), query, Deadline()).moves[0]
            by_seat[seat].append(WIN_FIT.inverse().applied(best.win) if players > 2 or name == "hirmu" else best.win)
            moves.append(best.move)
            states.append(kit.game.play(states[-1], best.move, chance))
        said += map(np.mean, by_seat)
    assert np.mean(said) == pytest.approx(1 / players, abs=0.03)
