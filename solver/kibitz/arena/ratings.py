"""Bradley-Terry ratings in Elo, fitted to all pairings at once. The mean rating is 0."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ELO_A_LOGIT = 400 / math.log(10)
MOST_STEPS = 200
Floats = NDArray[np.float64]


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def fit_ratings(wins: Floats, pairs: Sequence[tuple[int, int]], players: int) -> list[Rating]:
    """`wins[deal, pairing]` is the challenger's mean over the seats, alone against `players - 1` opponents.

    The intervals come from how much whole deals differ (a sandwich estimate), since all games of one deal share
    their luck, in every pairing.
    """
    from scipy.special import stdtrit  # Slow to import.

    deals, entrants = len(wins), int(np.max(pairs)) + 1
    challengers, opponents = np.transpose(pairs)
    gaps = np.eye(entrants)[challengers] - np.eye(entrants)[opponents]
    # Each entrant gets one imagined deal between equals, spread over its pairings, which keeps a sweep finite.
    imagined, even = entrants / (2 * len(pairs)), 1 / players
    won, played = wins.sum(axis=0) + imagined * even, deals + imagined

    strengths = np.zeros(entrants)
    for _ in range(MOST_STEPS):  # Newton's method.
        expected = 1 / (1 + (players - 1) * np.exp(-gaps @ strengths))
        curvature = (gaps.T * played * expected * (1 - expected)) @ gaps
        # Only gaps matter. Adding a constant makes the matrix regular, and leaves the mean rating at 0.
        inverse = np.linalg.inv(curvature + 1)
        step = inverse @ gaps.T @ (won - played * expected)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break

    surprises = (wins - expected) @ gaps
    # As if each had also won one deal outright and lost one, so that a run of equal results still leaves doubt.
    doubt = imagined * ((1 - expected) ** 2 + expected**2)
    spread = surprises.T @ surprises + (gaps.T * doubt) @ gaps
    reaches = stdtrit(max(deals - 1, 1), 0.975) * np.sqrt(np.diag(inverse @ spread @ inverse))
    return [
        Rating(
            *(round(float(value) * ELO_A_LOGIT, 1) + 0.0 for value in (strength, strength - reach, strength + reach))
        )
        for strength, reach in zip(strengths, reaches, strict=True)
    ]
