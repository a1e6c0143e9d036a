"""Temporal-difference learning of a value network, from the turns of one finished game."""

from typing import Annotated, NamedTuple

from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.marks import inner
from kibitz.kernels.network import MARGIN_SCALE, Inputs, add_gradient, chance_of, evaluate
from kibitz.kernels.structs import Array, Doubles, Floats, Ints, Struct
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import UNIT

TRACE = 0.6  # The lambda of TD(lambda): how far a target trusts later turns over the next estimate.
PULL_RATE = 3e-5


class Turn(Struct):
    """`win` and `margin` are the estimates for the best move, which was played unless the turn `explored`."""

    seat: int
    win: float
    margin: float
    explored: bool
    seen: Inputs  # For the move that was played.


class Learner(NamedTuple):
    """`pulls` has, by the row of an output, a multiplier that holds the mean error at zero in games without exploring.

    A random move is worse than its inputs tell, since the same table after a chosen move means a hidden plan. Left
    alone, a network splits the difference, and so thinks too well of usual play. Each turn's target holds the next
    turn's error, and in Quartex that adds up to ten points of chance.
    """

    weights: Annotated[Floats, "rows", WIDTH]
    gradient: Annotated[Floats, "rows", WIDTH]
    pulls: Annotated[Doubles, "rows"]


@inner
def learn_from_game(learner: Learner, turns: Array[Turn], scores: Ints, exploring: bool) -> None:
    """Nothing is learned from a turn that a rival answered by exploring, or the network would count on blunders."""
    weights, gradient, pulls = learner
    for seat in range(len(scores)):
        share, lead = result_of(scores, len(scores), seat)
        win, margin, rival_explored = share / UNIT, lead / UNIT, False
        for index in range(len(turns) - 1, -1, -1):
            turn = turns[index]
            if turn.seat != seat:
                rival_explored |= turn.explored
                continue
            if not rival_explored:
                (odds, guess), output = evaluate(weights, turn.seen), turn.seen.output
                win_error, margin_error = chance_of(odds) - win, (guess - margin) / MARGIN_SCALE
                if not exploring:
                    pulls[output] += PULL_RATE * win_error
                    pulls[output + 1] += PULL_RATE * margin_error
                    win_error, margin_error = win_error + pulls[output], margin_error + pulls[output + 1]
                add_gradient(weights, gradient, turn.seen, win_error, margin_error)
            trust, rival_explored = 0.0 if turn.explored or rival_explored else TRACE, False
            win = trust * win + (1 - trust) * turn.win
            margin = trust * margin + (1 - trust) * turn.margin
