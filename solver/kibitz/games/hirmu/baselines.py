"""Simple Hirmu players to measure the search against."""

import random
from pathlib import Path

import numpy as np

from kibitz.games.hirmu.sampling import chances_of
from kibitz.games.hirmu.tricks import odds_of
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import flat_playouts
from kibitz.kernels.hirmu.state import pack, pack_move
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
    return max(zip(moves, odds_of(view, moves, Deadline()), strict=True), key=lambda pair: pair[1].chance)[0]


def policy_move(weights: Path, view: HirmuPosition, query: Query) -> Move:
    """As the policy in that file says, with no search."""
    moves = rules.moves(view)
    return random.Random(query.seed).choices(moves, chances_of(view, moves, networks_in(weights)).tolist())[0]


def flat_move(view: HirmuPosition, query: Query) -> Move:
    """Flat Monte Carlo, with playouts in which everyone lays any card."""
    moves, decks = rules.moves(view), pack_deck(view.deck, view.compare)
    packed = np.array([pack_move(view, move) for move in moves])
    sample = native_sampler(flat_playouts, pack(view), packed, query.seed, lambda: (decks,))
    sample(np.array([0]), 0, 0)  # Loads the kernel before the clock starts.
    return rank_by_sampling(moves, sample, query, Deadline(query.seconds))[0][0].move
