"""Turns a search's estimates into honest chances. The order of the moves stays the same."""

import math
from dataclasses import replace
from typing import NamedTuple

from kibitz.search.advice import M, Rated
from kibitz.search.intervals import Z_95

LEAST_DOUBT = 0.005  # No estimate is a certainty.


class Calibration(NamedTuple):
    """What `benchmarks/calibration.py` measured.

    The log-odds are given a `slope` and a `shift`. `doubt` is the standard error that is left at an even chance.
    """

    slope: float
    shift: float
    doubt: float

    def chance(self, estimate: float) -> float:
        odds = math.exp(self.shift) * math.pow(estimate, self.slope)
        return min(max(odds / (odds + math.pow(1 - estimate, self.slope)), 0.001), 0.999)

    def applied(self, rated: Rated[M]) -> Rated[M]:
        win, (low, high) = self.chance(rated.win), map(self.chance, rated.interval)
        error = Z_95 * (self.doubt * math.sqrt(4 * win * (1 - win)) + LEAST_DOUBT)
        low, high = max(win - math.hypot(win - low, error), 0), min(win + math.hypot(high - win, error), 1)
        return replace(
            rated, win=round(win, 3), interval=(math.floor(low * 1000) / 1000, math.ceil(high * 1000) / 1000)
        )
