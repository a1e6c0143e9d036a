import re
import subprocess
import sys

import numpy as np
import pytest
from scipy import special

import kibitz
from kibitz.games.quartex.training.corrections import logistic_fit
from kibitz.kernels.quartex import weights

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
        assert shipped["version"] == weights.VERSION


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "holds a network of version 2, not 1"),
        ({"weights": STORED["weights"][:-1]}, "has weights of the shape"),
        ({"weights": STORED["weights"][:, :16]}, "has weights of the shape"),
        ({"corrections": STORED["corrections"][:9]}, "has corrections of the shape (9, 3), not (56, 3)"),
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


def test_a_network_without_a_version_is_of_version_1(own_file):
    np.savez(own_file, weights=STORED["weights"], corrections=STORED["corrections"])
    assert len(hint().moves) == 5


def test_the_documented_command_trains_a_network_that_loads(tmp_path):
    path = tmp_path / "weights.npz"
    subprocess.run([sys.executable, "-m", "kibitz.training", "--rounds", "1", "--out", path], check=True)
    assert not np.array_equal(weights.load_network(path).weights, STORED["weights"])


def test_the_fit_finds_the_slope_and_shift_that_made_the_results():
    odds = np.random.default_rng(1).normal(0, 2, 1000)
    assert logistic_fit(odds, special.expit(0.6 * odds - 0.3)) == pytest.approx((0.6, -0.3))
