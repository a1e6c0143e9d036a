"""Worlds drawn as often as what was seen makes them likely.

A deal is the numbered way to hand out the hidden pieces. Deals are weighed once, and then each world takes one.
"""

import numpy as np

from kibitz.kernels.bits import high_half, scramble
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined
from kibitz.kernels.structs import Doubles, Ints

EVERY_DEAL = np.zeros(0, np.int64)  # With nothing seen, each world has the deal of its own number.
GOLDEN = 0.6180339887498949  # Its multiples spread evenly over the unit interval, however few are taken.


@inlined
def deal_of(deals: Ints, world: int) -> int:
    return int(deals[world % len(deals)]) if len(deals) else world


@kernel
def resample(likelihoods: Doubles, deals: Ints, seed: int) -> None:
    """Fill `deals` with the numbers of the `likelihoods`, which become their running sums."""
    for index in range(1, len(likelihoods)):
        likelihoods[index] += likelihoods[index - 1]
    total, start = likelihoods[len(likelihoods) - 1], high_half(scramble(seed)) / (1 << 32)
    for world in range(len(deals)):
        reached, low, high = (start + world * GOLDEN) % 1 * total, 0, len(likelihoods) - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if likelihoods[middle] <= reached else (low, middle)
        deals[world] = low
