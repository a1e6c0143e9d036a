"""Simple Quartex players to measure the search against."""

import random
from functools import cache

import numpy as np

from kibitz.games.quartex.sampling import Playouts
from kibitz.search.halving import rank_by_sampling
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.game import margin
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition


def greedy_move(view: QuartexPosition, chooser: random.Random) -> Placement:
    """The best margin straight afterwards. Ties fall at random."""
    assert view.to_move is not None
    moves = rules.moves(view)
    chooser.shuffle(moves)
    one_a_cell = {move.cell: move for move in moves}
    worth = {cell: margin(rules.scores(rules.lay(view, move)), view.to_move) for cell, move in one_a_cell.items()}
    return max(moves, key=lambda move: worth[move.cell])


@cache
def _warm_up() -> None:
    view = rules.undealt(2).with_hand(0, ("YYYY",))
    Playouts(view, rules.moves(view), seed=0).greedy()(np.array([0]), 0, 1)


def flat_move(view: QuartexPosition, query: Query) -> Placement:
    """Flat Monte Carlo: greedy playouts, successive halving, the same sampled deals for every move."""
    _warm_up()
    deadline = Deadline(query.seconds)
    playouts = Playouts(view, rules.moves(view), query.seed)
    return rank_by_sampling(playouts.moves, playouts.greedy(), query, deadline)[0][0].move
