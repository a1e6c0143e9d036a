"""Temporal-difference learning of a value network, from the turns of one finished game."""

from kibitz.kernels.lanes import Matrix
from kibitz.kernels.marks import inner
from kibitz.kernels.network import MARGIN_SCALE, Inputs, add_gradient, chance_of, evaluate
from kibitz.kernels.structs import Array, Ints, Struct
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import UNIT


class Turn(Struct):
    """`win` and `margin` are the estimates for the best move, which was played unless the turn `explored`."""

    seat: int
    win: float
    margin: float
    explored: bool
    seen: Inputs  # For the move that was played.


@inner
def learn_from_game(weights: Matrix, gradient: Matrix, turns: Array[Turn], scores: Ints, trace: float) -> None:
    """`trace` is the lambda of TD(lambda): how far a target trusts later turns over the next estimate.

    Nothing is learned from a turn that a rival answered by exploring, or the network would count on blunders.
    """
    for seat in range(len(scores)):
        share, lead = result_of(scores, len(scores), seat)
        win, margin, rival_explored = share / UNIT, lead / UNIT, False
        for index in range(len(turns) - 1, -1, -1):
            turn = turns[index]
            if turn.seat != seat:
                rival_explored |= turn.explored
                continue
            if not rival_explored:
                odds, guess = evaluate(weights, turn.seen)
                add_gradient(weights, gradient, turn.seen, chance_of(odds) - win, (guess - margin) / MARGIN_SCALE)
            trust, rival_explored = 0.0 if turn.explored or rival_explored else trace, False
            win = trust * win + (1 - trust) * turn.win
            margin = trust * margin + (1 - trust) * turn.margin
