"""Measures how far the network's numbers are from what happens.

It learns from the best of many noisy estimates, turn after turn, so it ranks moves well but flatters the mover.
"""

import numpy as np
from scipy import optimize, special

from kibitz.games.quartex.training.learner import Batch
from kibitz.kernels.quartex.layout import TILE_COUNT
from kibitz.kernels.types import Floats, Records

NEARBY = 2  # Bag sizes this close are fitted together, which smooths the noise.


def logistic_fit(odds: Floats, wins: Floats) -> tuple[float, float]:
    """The likeliest slope and shift: those at which the errors cancel out, against each input."""
    inputs = np.stack([odds, np.ones_like(odds)], axis=1).astype(np.float64)
    fit = optimize.root(lambda guess: (wins - special.expit(inputs @ guess)) @ inputs / len(wins), [1.0, 0.0])
    if not fit.success:
        raise RuntimeError(f"the corrections cannot be fitted: {fit.message}")
    slope, shift = fit.x
    return slope, shift


def fit_corrections(weights: Floats, played: Records) -> Floats:
    """By bag size: a slope and a shift for the log-odds, and a shift for the margin."""
    batches = [Batch(weights, part) for part in np.array_split(played, len(played) // 8192 + 1)]
    odds = special.logit(np.concatenate([batch.win for batch in batches]).clip(1e-4, 1 - 1e-4))
    shortfall = played["margin"] - np.concatenate([batch.margin for batch in batches])
    corrections = np.zeros((TILE_COUNT + 1, 3), np.float32)
    for bag in range(len(corrections)):
        near = abs(played["bag_size"] - min(bag, played["bag_size"].max())) <= min(NEARBY, bag)
        corrections[bag] = *logistic_fit(odds[near], played["win"][near]), shortfall[near].mean()
    return corrections
