"""Simple domino players to measure the search against."""

import random
from statistics import fmean

from kibitz.games.domino.endgame import gain
from kibitz.games.domino.sampling import Search
from kibitz.kernels.domino.playouts import flat_playouts
from kibitz.kernels.domino.rules import State, pack, pack_move
from kibitz.kernels.domino.scoring import new_scorer
from kibitz.kernels.entries import load
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler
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


def keeper_move(view: DominoPosition, query: Query) -> Move:
    """Keeps its tiles, takes the discard that raises its score most, and makes the best last discard."""
    hand = view.hand_of(view.to_move or 0)
    if view.phase == "discard" and view.wall_size >= len(view.players):
        return rules.KEEP
    return max(rules.moves(view), key=lambda move: gain(hand, move.tile) if move.tile else 0)


def network_move(view: DominoPosition, query: Query) -> Move:
    """With a history, since it may name tiles of the rivals' hands."""
    if not view.wall_size:
        return keeper_move(view, query)
    return Search(view, query.history, query.weights).likeliest(query)[0]


def flat_move(view: DominoPosition, query: Query) -> Move:
    """Flat Monte Carlo, with playouts in which everyone keeps their tiles and takes a good discard."""
    moves, root = rules.moves(view), pack(view)
    load(flat_playouts)
    sample = native_sampler(
        lambda tried, worlds, tally: flat_playouts(root, State(), tried, worlds, tally, new_scorer()),
        list(map(pack_move, moves)),
        query.seed,
    )
    return rank_by_sampling(moves, sample, query, Deadline(query.seconds))[0][0].move
