"""Takes the network's optimism out of the numbers that are shown. The order of the moves stays the same."""

import math
from dataclasses import replace

from kibitz.kernels.quartex.weights import network_for
from kibitz.search.advice import Rated
from kibitz_models.quartex.board import Placement


def corrected(hinted: Rated[Placement], players: int, bag_size: int) -> Rated[Placement]:
    """For a move that the network judged when so many tiles were in the bag."""
    slope, shift, margin_shift = network_for(players).corrections[bag_size].tolist()

    def honest(chance: float) -> float:
        odds = math.exp(shift) * math.pow(chance, slope)
        return round(odds / (odds + math.pow(1 - chance, slope)), 3)

    interval = honest(hinted.interval[0]), honest(hinted.interval[1])
    return replace(hinted, win=honest(hinted.win), interval=interval, margin=round(hinted.margin + margin_shift, 2))
