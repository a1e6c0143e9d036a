"""The chance to take a trick from rivals who lay at random: counted where time allows, and otherwise sampled."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import Trick, random_tricks
from kibitz.kernels.hirmu.state import pack, pack_move
from kibitz.kernels.structs import Ints
from kibitz.kernels.types import Batch
from kibitz.search.workers import Workers
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.hirmu.odds import trick_odds
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

SAMPLES = 20_000
COUNTING_SHARE = 0.6


class Odds(NamedTuple):
    chance: float
    exact: bool


def sampled_odds(position: HirmuPosition, moves: Sequence[Move], deadline: Deadline) -> list[float]:
    root, deck = pack(position), pack_deck(position.deck, position.compare)
    packed, sums = np.array([pack_move(position, move) for move in moves], np.int64), np.zeros(len(moves) + 1, np.int64)

    def sample(first: int, count: int) -> Ints:
        ways = np.zeros_like(sums)
        random_tricks(root, Trick(), packed, Batch(0, first, first + count), ways, deck)
        return ways

    with Workers(1) as workers:
        workers.run(sample, sums, SAMPLES, deadline)
    return [float(ways / sums[-1]) for ways in sums[:-1]]


def odds_of(position: HirmuPosition, moves: Sequence[Move], deadline: Deadline) -> list[Odds]:
    counted, counting = [], deadline.share(COUNTING_SHARE)
    with suppress(OutOfTimeError):
        for move in moves:
            counted.append(Odds(trick_odds(position, move, counting), exact=True))
    rest = moves[len(counted) :]
    return counted + [Odds(chance, exact=False) for chance in (sampled_odds(position, rest, deadline) if rest else [])]
