"""A confidence sequence: an interval for a mean that holds at every sample size at once, so at any stop.

For each possible mean, imagine gamblers who each stake a fixed part of their wealth, sample after sample, on the
value falling above that mean or below it, at fair odds. At the true mean their average wealth is a martingale, so by
Ville's inequality it ever reaches 1 / error with a chance of at most `error`. A mean at which it has is ruled out.
"""

import math
from collections.abc import Mapping

import numpy as np

STAKES = np.geomspace(0.01, 0.95, 16)[:, None]  # Large ones settle short matches, and small ones long matches.
HALVINGS = 24


def confidence_sequence(counts: Mapping[float, int], error: float) -> tuple[float, float]:
    """`counts` says how often each value, from 0 to 1, has been seen."""
    values, times = np.array(list(counts)), np.array(list(counts.values()))
    average = float(values @ times / times.sum())

    def is_ruled_out(mean: float) -> bool:
        payouts = values / mean, (1 - values) / (1 - mean)
        wealth = np.concatenate([np.log1p(STAKES * (payout - 1)) @ times for payout in payouts])
        return bool(np.logaddexp.reduce(wealth) >= math.log(len(wealth) / error))

    def end(outside: float) -> float:
        """Wealth is convex in the mean, and at most 1 at the average, so it crosses once on each side."""
        inside = average
        for _ in range(HALVINGS):
            if math.isclose(inside, outside, abs_tol=1e-9):
                break
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if is_ruled_out(middle) else (middle, outside)
        return outside

    return end(0.0), end(1.0)
