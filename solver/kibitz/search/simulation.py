"""Many games of random play."""

from dataclasses import dataclass

import numpy as np

from kibitz.kernels.types import UNIT
from kibitz.search.workers import Work, Workers
from kibitz_models.deadline import Deadline


@dataclass(frozen=True)
class Simulation:
    """`wins` is by seat, with a shared win split. `games` is short of what was asked only if stopped."""

    games: int
    wins: list[float]
    moves: int
    seconds: float


def run_games(work: Work, players: int, games: int, threads: int) -> Simulation:
    sums, clock = np.zeros(players + 1, np.int64), Deadline()
    with Workers(threads) as workers:
        workers.run(work, sums, games, clock)
    return Simulation(workers.done, (sums[:-1] / UNIT).tolist(), int(sums[-1]), round(clock.elapsed, 4))
