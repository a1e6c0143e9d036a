"""Widens an estimate's interval by the error of the networks, which no number of playouts removes."""

import math
from dataclasses import replace

from kibitz.search.advice import M, Rated
from kibitz.search.intervals import Z_95

LEAST_DOUBT = 0.005  # No estimate is a certainty.


def doubted(rated: Rated[M], doubt: float) -> Rated[M]:
    """`doubt` is the standard error at an even chance, as `benchmarks/calibration.py` measures it."""
    win, (low, high) = min(max(rated.win, 0.001), 0.999), rated.interval
    error = Z_95 * (doubt * math.sqrt(4 * win * (1 - win)) + LEAST_DOUBT)
    low, high = max(win - math.hypot(win - low, error), 0), min(win + math.hypot(high - win, error), 1)
    return replace(rated, win=win, interval=(math.floor(low * 1000) / 1000, math.ceil(high * 1000) / 1000))
