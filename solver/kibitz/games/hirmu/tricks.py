"""What `greedy` goes by: the chance to take a trick from rivals who lay at random. With large clans it is sampled."""

from collections.abc import Sequence

import numpy as np

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import Trick, random_tricks
from kibitz.kernels.hirmu.state import pack, pack_move
from kibitz.kernels.types import Batch
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.hirmu.odds import trick_odds
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

SAMPLES = 20_000


def _sampled_odds(position: HirmuPosition, moves: Sequence[Move]) -> list[float]:
    root, deck = pack(position), pack_deck(position.deck, position.compare)
    packed, ways = np.array([pack_move(position, move) for move in moves], np.int64), np.zeros(len(moves) + 1, np.int64)
    random_tricks(root, Trick(), packed, Batch(0, 0, SAMPLES), ways, deck)
    return [float(own / ways[-1]) for own in ways[:-1]]


def odds_of(position: HirmuPosition, moves: Sequence[Move]) -> list[float]:
    try:
        return [trick_odds(position, move, Deadline()) for move in moves]
    except OutOfTimeError:
        return _sampled_odds(position, moves)
