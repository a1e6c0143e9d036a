"""Simple Hirmu players to measure the search against."""

import random

from kibitz.games.hirmu.sampling import chances_of
from kibitz.games.hirmu.tricks import odds_of
from kibitz.kernels.entries import load
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import flat_playouts
from kibitz.kernels.hirmu.state import State, pack, pack_move
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move


def greedy_move(view: HirmuPosition, chooser: random.Random) -> Move:
    """The best odds for this trick."""
    moves = rules.moves(view)
    chooser.shuffle(moves)
    return max(zip(moves, odds_of(view, moves), strict=True), key=lambda pair: pair[1])[0]


def policy_move(view: HirmuPosition, query: Query) -> Move:
    """As the policy says, with no search."""
    moves = rules.moves(view)
    return random.Random(query.seed).choices(moves, chances_of(view, moves, networks_in(query.weights)).tolist())[0]


def flat_move(view: HirmuPosition, query: Query) -> Move:
    """Flat Monte Carlo, with playouts in which everyone lays any card."""
    moves, root, deck = rules.moves(view), pack(view), pack_deck(view.deck, view.compare)
    load(flat_playouts)
    sample = native_sampler(
        lambda tried, worlds, tally: flat_playouts(root, State(), tried, worlds, tally, deck),
        [pack_move(view, move) for move in moves],
        query.seed,
    )
    return rank_by_sampling(moves, sample, query, Deadline(query.seconds))[0][0].move
