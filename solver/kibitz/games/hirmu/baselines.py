"""Simple Hirmu players to measure the search against."""

import random

from kibitz.games.hirmu.hints import sampled, warm_up
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.odds import trick_odds
from kibitz_models.hirmu.position import HirmuPosition


def greedy_move(view: HirmuPosition, chooser: random.Random) -> rules.Move:
    """The best odds for this trick."""
    moves = rules.moves(view)
    chooser.shuffle(moves)
    return max(moves, key=lambda move: trick_odds(view, move).chance)


def flat_move(view: HirmuPosition, query: Query) -> rules.Move:
    warm_up()
    return sampled(view, query, Deadline(query.seconds))[0][0].move
