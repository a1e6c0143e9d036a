"""Simple domino players to measure the search against."""

import random
from statistics import fmean

from kibitz.games.domino.hints import gain, sampled, warm_up
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.domino import rules
from kibitz_models.domino.rules import DominoPosition, Move


def greedy_move(view: DominoPosition, chooser: random.Random) -> Move:
    """Maximises the present score. The wall counts for its average tile, and a tie keeps the hand."""
    assert view.to_move is not None
    hand = view.hand_of(view.to_move)

    def worth(move: Move) -> float:
        if move.tile:
            return gain(hand, move.tile)
        return fmean(gain(hand, tile) for tile in view.unseen) if move.verb == "wall" else 0

    return max(rules.moves(view), key=worth)


def flat_move(view: DominoPosition, query: Query) -> Move:
    warm_up()
    return sampled(view, query, Deadline(query.seconds))[0][0].move
