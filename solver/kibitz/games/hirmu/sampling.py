"""The search before a Hirmu ending: playouts that follow the policy, and the mix that they call for."""

from dataclasses import replace
from functools import partial

import numpy as np

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.search import (
    FINALISTS,
    MARGIN_WEIGHT,
    Outlook,
    add_likelihoods,
    add_playouts,
    mix,
    new_tools,
    policy_chances,
)
from kibitz.kernels.hirmu.state import pack, pack_move
from kibitz.kernels.hirmu.weights import Networks, networks_in
from kibitz.kernels.structs import Doubles
from kibitz.kernels.worlds import EVERY_DEAL
from kibitz.search.advice import Rated
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler, per_thread
from kibitz.search.query import Query
from kibitz.search.worlds import likely_deals
from kibitz_models.deadline import Deadline
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

SHORTLIST = 10  # The policy's favourites, which alone are searched unless more are to be shown.
TRICKS_AHEAD = 2
LEAST_SHARE = 0.02  # Nobody at a table could follow a smaller one.


def chances_of(position: HirmuPosition, moves: list[Move], networks: Networks) -> Doubles:
    """How often the bare policy makes each move."""
    chances, tools = np.empty(len(moves)), new_tools(pack_deck(position.deck, position.compare), networks)
    policy_chances(pack(position), np.array([pack_move(position, move) for move in moves], np.int64), chances, tools)
    return chances


def sampled(position: HirmuPosition, query: Query, deadline: Deadline) -> tuple[list[Rated[Move]], int]:
    """The moves, best first, and the playouts spent. Where cards go down together, each has its share of the mix."""
    root, networks = pack(position), networks_in()
    tools = per_thread(partial(new_tools, pack_deck(position.deck, position.compare), networks))
    moves = query.candidates(rules.moves(position))
    priors = dict(zip(moves, chances_of(position, moves, networks).tolist(), strict=True))
    moves = query.shortlist(sorted(moves, key=lambda move: -priors[move]), SHORTLIST)
    deals = EVERY_DEAL
    if position.leader is not None:
        deals = likely_deals(lambda batch, weights: add_likelihoods(root, batch, weights, tools()), query, deadline)
    sample = native_sampler(
        lambda tried, worlds, tally: add_playouts(root, tried, worlds, tally, Outlook(deals, TRICKS_AHEAD), tools()),
        [pack_move(position, move) for move in moves],
        query.seed,
    )
    ranked, spent = rank_by_sampling(moves, sample, query, deadline, FINALISTS)
    if position.mode == "one-card":
        return ranked, spent
    best = ranked[:FINALISTS]
    shares = np.array([priors[rated.move] for rated in best])
    wins = np.array([rated.win * (query.objective == "win") for rated in best])
    margins = np.array([rated.margin / (1 if query.objective == "win" else MARGIN_WEIGHT) for rated in best])
    mix(root, shares, wins, margins, max(spent // len(moves), 1))
    shares[shares < LEAST_SHARE] = 0
    plays = [*(shares / shares.sum()).round(9).tolist(), *[0.0] * (len(ranked) - len(best))]
    return [replace(rated, play=play) for rated, play in zip(ranked, plays, strict=True)], spent
