"""Temporal-difference learning of a value network, from the turns of one finished game."""

import numpy as np

from kibitz.kernels.jit import inner
from kibitz.kernels.network import MARGIN_SCALE, add_gradient, chance_of, evaluate
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import UNIT, Floats, Ints, Records

# `win` and `margin` are the estimates for the best move, which was played unless the turn `explored`.
TURN = np.dtype([("seat", "i8"), ("win", "f8"), ("margin", "f8"), ("explored", "?")], align=True)


@inner
def learn_from_game(
    weights: Floats,
    gradient: Floats,
    seen: Records,
    turns: Records,
    count: int,
    scores: Ints,
    players: int,
    trace: float,
) -> None:
    """`seen` holds the inputs for each move that was played.

    `trace` is the lambda of TD(lambda): how far a target trusts later turns over the next estimate. Nothing is
    learned from a turn that a rival answered by exploring, or the network would come to count on blunders.
    """
    for seat in range(players):
        share, lead = result_of(scores, players, seat)
        win, margin, rival_explored = share / UNIT, lead / UNIT, False
        for index in range(count - 1, -1, -1):
            turn = turns[index]
            if turn.seat != seat:
                rival_explored |= turn.explored
                continue
            if not rival_explored:
                odds, guess = evaluate(weights, seen[index])
                add_gradient(weights, gradient, seen[index], chance_of(odds) - win, (guess - margin) / MARGIN_SCALE)
            trust, rival_explored = 0.0 if turn.explored or rival_explored else trace, False
            win = trust * win + (1 - trust) * turn.win
            margin = trust * margin + (1 - trust) * turn.margin
