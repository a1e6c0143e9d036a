import re
import subprocess
import sys

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

import kibitz
from kibitz.duel import main, read_contestant
from kibitz.games import kit_named
from kibitz.kernels.entries import kernel
from kibitz.kernels.lanes import Matrix
from kibitz.kernels.network import MARGIN_SCALE, Inputs, add_gradient, evaluate
from kibitz.kernels.quartex import weights
from kibitz.search.duels import run_duel
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline

with np.load(weights.network_file(2)) as stored:
    STORED = dict(stored)


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    """Three-player hints load this file."""
    path, usual = tmp_path / "weights.npz", weights.network_file
    monkeypatch.setattr(weights, "network_file", lambda players: path if players == 3 else usual(players))
    weights.network_for.cache_clear()
    yield path
    weights.network_for.cache_clear()


def hint():
    return kibitz.hint(kibitz.Position.deal("quartex", 3).view(0), playouts=20)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_networks_that_we_ship_carry_their_version(players):
    with np.load(weights.network_file(players)) as shipped:
        assert shipped["version"] == weights.FORMAT.version


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 1}, "holds a network of version 1, not 2"),
        ({"weights": STORED["weights"][:-1]}, "has weights of the shape"),
        ({"weights": STORED["weights"][:, :16]}, "has weights of the shape"),
        ({"policy": STORED["policy"][:9]}, "has policy of the shape (9,), not"),
        ({"weights": STORED["weights"] * np.nan}, "has weights that are not finite"),
        ({"weights": "none"}, "cannot be read as a network"),
    ],
)
def test_a_stale_network_never_reaches_a_kernel(own_file, changes, cause):
    np.savez(own_file, **STORED | changes)
    with pytest.raises(kibitz.UnreadableError, match=f"^{re.escape(f'{own_file}: {cause}')}.*kibitz.training"):
        hint()


@pytest.mark.parametrize("length", [0, 3, 20_000])
def test_a_network_that_was_cut_short_is_refused(own_file, length):
    own_file.write_bytes(weights.network_file(2).read_bytes()[:length])
    with pytest.raises(kibitz.UnreadableError, match="cannot be read as a network"):
        hint()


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


def duel(game, challenger, opponent, deals, players=2, threads=2, **options):
    kit = kit_named(game)
    sides = read_contestant(challenger), read_contestant(opponent)
    work = kit.engine.duel(kit.game.start(players, SeededChance(0), options), sides, 1)
    return run_duel(work, deals, threads, Deadline())


@pytest.mark.parametrize(
    ("game", "rounds", "opponent", "least"),
    [("quartex", 2, "random", 0.7), ("domino", 12, "greedy", 0.5), ("hirmu", 4, "random", 0.55)],
)
def test_the_documented_command_trains_a_network_that_beats_simple_play(game, rounds, opponent, least, tmp_path):
    path = tmp_path / "weights.npz"
    subprocess.run(
        [sys.executable, "-m", "kibitz.training", "--game", game, "--rounds", str(rounds), "--out", path], check=True
    )
    result = duel(game, f"network:weights={path}", opponent, 1000).fair
    assert result.win - result.reach > least


@pytest.mark.parametrize(
    ("game", "opponent", "players", "options"),
    [
        ("quartex", "network:shortlist=1", 2, {}),
        ("quartex", "network:shortlist=1", 3, {}),
        ("domino", "keeper", 3, {}),
        ("hirmu", "greedy", 2, {"mode": "clan"}),
        ("hirmu", "greedy", 4, {}),
    ],
)
def test_taking_out_luck_narrows_the_interval_and_keeps_the_mean(game, opponent, players, options):
    result = duel(game, "network:shortlist=2", opponent, 2000, players, **options)
    assert result.fair.reach < result.raw.reach
    assert result.fair.win == pytest.approx(result.raw.win, abs=1.5 * result.raw.reach)


@pytest.mark.parametrize(("game", "players"), [("quartex", 3), ("domino", 2), ("hirmu", 3)])
def test_equal_searches_share_each_deal_on_any_thread_count(game, players):
    one, two = (duel(game, "search:playouts=20", "search:playouts=20", 6, players, threads) for threads in (1, 2))
    assert one == two
    assert (one.deals, *one.raw) == pytest.approx((6, 1 / players, 0), abs=1e-3)


@pytest.mark.parametrize("mode", ["multi-card", "clan"])
def test_search_adds_to_the_bare_policy(mode):
    result = duel("hirmu", "search:playouts=100", "network", 150, mode=mode).fair
    assert result.win - result.reach > 0.5


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("network keeper --deals 40", "network wins "),
        ("network keeper --deals 2", "it takes 60"),
        ("search:playouts=0 keeper", "challenger.playouts"),
        ("serch keeper", "did you mean"),
        ("network:weights=missing.npz keeper", "challenger.weights"),
    ],
)
def test_the_duel_command_says_what_it_can_and_cannot_tell(arguments, said):
    app = typer.Typer()
    app.command()(main)
    assert said in CliRunner().invoke(app, [*arguments.split(), "--game", "domino"]).output
