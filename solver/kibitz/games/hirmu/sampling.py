"""The search before a Hirmu ending: playouts that follow the policy, and the mix that they call for."""

from functools import partial

import numpy as np

from kibitz.games.hirmu.mixing import FINALISTS, mixed
from kibitz.games.hirmu.past import pack_past
from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.policy import AS_TRAINED, Manner
from kibitz.kernels.hirmu.search import (
    Outlook,
    add_likelihoods,
    add_playouts,
    new_tools,
    policy_chances,
)
from kibitz.kernels.hirmu.state import pack, pack_move
from kibitz.kernels.hirmu.value import spread_of
from kibitz.kernels.hirmu.weights import Networks, networks_in
from kibitz.kernels.structs import Doubles
from kibitz.kernels.types import Batch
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
PLAYOUTS_A_SECOND = 250_000  # Of two tricks, on one core with two players.
# By the budget that it takes. A longer look is truer, but noisier.
TRICKS_AHEAD = {0: 2, 600: 3, 2_000: 4, 12_000: 6, 60_000: 8}


def chances_of(position: HirmuPosition, moves: list[Move], networks: Networks, manner: Manner = AS_TRAINED) -> Doubles:
    """How often the bare policy makes each move."""
    chances, tools = np.empty(len(moves)), new_tools(pack_deck(position.deck, position.compare), networks)
    packed = np.array([pack_move(position, move) for move in moves], np.int64)
    policy_chances(pack(position), packed, chances, manner, tools)
    return chances


def sampled(position: HirmuPosition, query: Query, deadline: Deadline) -> tuple[list[Rated[Move]], int]:
    """The moves, best first, and the playouts spent. Where cards go down together, each has its share of the mix."""
    root, networks = pack(position), networks_in(query.weights)
    tools = per_thread(partial(new_tools, pack_deck(position.deck, position.compare), networks))
    budget = query.depth_budget(deadline.remaining, PLAYOUTS_A_SECOND * 2 / len(position.players))
    tricks = max(tricks for least, tricks in TRICKS_AHEAD.items() if least <= budget)
    moves = query.candidates(rules.moves(position))
    priors = dict(zip(moves, chances_of(position, moves, networks).tolist(), strict=True))
    moves = query.shortlist(sorted(moves, key=lambda move: -priors[move]), SHORTLIST)
    past, first = pack_past(position, root, query.history), int(position.leader is None)

    def weigh(stage: int, batch: Batch, likelihoods: Doubles) -> None:
        add_likelihoods(root, past[: first + stage], batch, likelihoods, tools())

    stages = len(past) + 1 - first  # A trick each.
    deals = likely_deals(weigh, stages, query, deadline) if stages else EVERY_DEAL
    sample = native_sampler(
        lambda tried, worlds, tally: add_playouts(root, tried, worlds, tally, Outlook(deals, tricks), tools()),
        [pack_move(position, move) for move in moves],
        query.seed,
    )
    ranked, spent = rank_by_sampling(moves, sample, query, deadline, FINALISTS)
    if position.mode == "one-card":
        return ranked, spent
    return mixed(ranked, priors, max(spent // len(moves), 1), spread_of(root), query.objective), spent
