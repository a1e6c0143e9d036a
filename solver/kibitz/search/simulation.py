"""Many whole games, and each seat's share of the wins."""

from collections.abc import Sequence

import numpy as np

from kibitz.kernels.structs import Ints
from kibitz.kernels.types import UNIT
from kibitz.search.intervals import interval_of
from kibitz.search.shares import Simulation
from kibitz.search.workers import Work, Workers
from kibitz_models.deadline import Deadline
from kibitz_models.game import win_shares


def sums_of_game(scores: Sequence[int], moves: int) -> Ints:
    """Each seat's wins in UNITs, then the moves made."""
    return np.array([*(round(share * UNIT) for share in win_shares(scores)), moves], np.int64)


def simulation_of(games: int, sums: Ints, seconds: float) -> Simulation:
    wins = (sums[:-1] / UNIT).tolist()
    intervals = (interval_of(games, won, won) for won in wins)  # As wide as whole wins would be.
    return Simulation(
        games,
        wins,
        int(sums[-1]),
        round(seconds, 4),
        shares=[round(won / games, 4) for won in wins],
        intervals=[(round(max(low, 0.0), 4), round(min(high, 1.0), 4)) for low, high in intervals],
    )


def run_games(work: Work, players: int, games: int, threads: int) -> Simulation:
    sums, clock = np.zeros(players + 1, np.int64), Deadline()
    with Workers(threads) as workers:
        workers.run(work, sums, games, clock)
    return simulation_of(workers.done, sums, clock.elapsed)
