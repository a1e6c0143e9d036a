"""Corrects a chance for rivals who search, where playouts have rivals who follow the network."""

import math
from typing import NamedTuple

from kibitz.search.advice import M, Rated


class Fit(NamedTuple):
    """A line in log-odds. It keeps the order of chances, and leaves a certainty as it is."""

    slope: float
    shift: float

    def applied(self, chance: float) -> float:
        odds = math.exp(self.shift) * math.pow(chance, self.slope)
        return odds / (odds + math.pow(1 - chance, self.slope))

    def inverse(self) -> "Fit":
        return Fit(1 / self.slope, -self.shift / self.slope)


# For the tables where a search gains most on the network, such as those of over two players.
WIN_FIT = Fit(0.95, -0.15)


def fitted(rated: Rated[M], players: int) -> Rated[M]:
    return rated.moved_to(WIN_FIT.applied(rated.win)) if players > 2 else rated
