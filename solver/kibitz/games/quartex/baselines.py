"""Simple Quartex players to measure the search against."""

import random

from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.entries import load
from kibitz.kernels.quartex.packing import write_moves
from kibitz.kernels.quartex.playouts import greedy_playouts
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


def network_move(view: QuartexPosition, query: Query) -> Placement:
    return Playouts(view, rules.moves(view), query).likeliest()[0]


def flat_move(view: QuartexPosition, query: Query) -> Placement:
    """Flat Monte Carlo: greedy playouts, successive halving, the same sampled deals for every move."""
    load(write_moves, greedy_playouts)
    deadline = Deadline(query.seconds)
    playouts = Playouts(view, rules.moves(view), query)
    return rank_by_sampling(playouts.moves, playouts.greedy(), query, deadline)[0][0].move
