"""Win rates, Elo and the sequential test. The unit is a deal, since its games share their luck."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from kibitz.arena.confidence import confidence_sequence
from kibitz.search.intervals import interval_of

ERROR_RATE = 0.05
Verdict = Literal["stronger", "not stronger"]


def elo_of(win: float, players: int) -> float | None:
    """The gap to each opponent, if wins are shared in proportion to 10 ** (Elo / 400). None if infinite."""
    return round(400 * math.log10(win * (players - 1) / (1 - win)), 1) + 0.0 if 0 < win < 1 else None


def win_at(elo: float, players: int) -> float:
    return 1 / (1 + (players - 1) * math.pow(10, -elo / 400))


@dataclass
class Standing:
    players: int
    deals: int = 0
    total: float = 0.0
    squares: float = 0.0
    means: Counter[float] = field(default_factory=Counter)  # How many deals had each.

    def add(self, wins: list[float]) -> None:
        mean = sum(wins) / len(wins)
        self.deals, self.total, self.squares = self.deals + 1, self.total + mean, self.squares + mean**2
        self.means[mean] += 1

    @property
    def win(self) -> float:
        return self.total / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """For a number of deals that was fixed beforehand."""
        low, high = interval_of(self.deals, self.total, self.squares)
        return max(min(low, self.win), 0.0), min(max(high, self.win), 1.0)

    @property
    def sequential_interval(self) -> tuple[float, float]:
        """For any number of deals, even one that the results decided."""
        return confidence_sequence(self.means, ERROR_RATE)

    def verdict(self, elo: float) -> Verdict | None:
        """Wald's test of "equal" against "stronger by `elo`", in its normal approximation."""
        equal, stronger = win_at(0, self.players), win_at(elo, self.players)
        # One won and one lost deal are added, so that an early streak does not pass for certainty.
        size = self.deals + 2
        variance = (self.squares + 1) / size - ((self.total + 1) / size) ** 2
        evidence = (stronger - equal) * (self.total - self.deals * (equal + stronger) / 2) / variance
        if abs(evidence) < math.log((1 - ERROR_RATE) / ERROR_RATE):
            return None
        return "stronger" if evidence > 0 else "not stronger"
