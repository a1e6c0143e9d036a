"""Gradient descent on games that a network plays against itself."""

from collections.abc import Callable, Sequence

import numpy as np

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.structs import Floats
from kibitz.kernels.weights import aligned

GAMES_A_STEP = 100
STEPS_A_ROUND = 10
LAST_RATE = 2e-5
DECAY = 1e-6  # Draws the rows of rare inputs towards zero.

# Given the gradients to add to, a seed and the part of the training that is done, it returns the examples it met.
PlayStep = Callable[[tuple[Floats, ...], int, float], int]


def random_rows(
    random: np.random.Generator, rows: int, spread: float, first_bank: int, banks: int, bank_rows: int
) -> Floats:
    """Banks of rows that start alike give their units the same meanings."""
    weights = aligned(random.normal(0, spread, (rows, WIDTH)).astype(np.float32))
    weights[:WIDTH] = random.normal(0, 0.12, (WIDTH, WIDTH))
    alike = weights[first_bank : first_bank + banks * bank_rows].reshape(banks, bank_rows, WIDTH)
    alike[1:] = alike[0]
    return weights


def descend(
    networks: Sequence[Floats], play: PlayStep, rounds: int, first_rate: float, random: np.random.Generator
) -> None:
    """Adam, in place, at a rate that falls in a straight line."""
    means, squares = ([np.zeros_like(weights) for weights in networks] for _ in range(2))
    steps = rounds * STEPS_A_ROUND
    for step in range(1, steps + 1):
        gradients = tuple(aligned(np.zeros_like(weights)) for weights in networks)
        examples = play(gradients, int(random.integers(2**62)), step / steps)
        rate = (first_rate * (1 - step / steps) + LAST_RATE) * (1 - 0.998**step) ** 0.5 / (1 - 0.9**step)
        for weights, total, mean, square in zip(networks, gradients, means, squares, strict=True):
            gradient = total / examples + DECAY * weights
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient * gradient + 1e-12 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)
        if step % (50 * STEPS_A_ROUND) == 0:
            print(f"round {step // STEPS_A_ROUND} of {rounds}", flush=True)
