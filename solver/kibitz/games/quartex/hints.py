"""Quartex hints: sampled with the value network, and proven for two players once the bag has one tile or none."""

from dataclasses import replace
from functools import partial

import numpy as np

from kibitz.games.quartex.endgame import is_open_endgame
from kibitz.games.quartex.proofs import proven_or_narrowed
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.entries import load
from kibitz.kernels.quartex.endgame import advance_table, search
from kibitz.kernels.quartex.packing import write_moves
from kibitz.kernels.quartex.search import add_likelihoods, add_playouts, ending_breadth, first_impressions
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import tally_row
from kibitz.kernels.worlds import resample
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.doubt import doubted
from kibitz.search.fit import fitted
from kibitz.search.halving import rank_by_sampling
from kibitz.search.query import Query, in_order
from kibitz_models.deadline import Deadline
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

SHORTLIST = 6  # The moves that are searched in depth, unless more are to be shown.
# This share of the budget picks them, by a glance at as many of the network's favourites as can have so many playouts.
GLANCE_SHARE, PLAYOUTS_A_GLANCE = 0.15, 24
PRIOR_PLAYOUTS = 16  # What the network's verdict counts for. Without it, the best of a few playouts is the luckiest.
VERDICT_SHARE = 0.2  # It also keeps this share of the log-odds, since the playouts have an error that they all share.
PLAYOUTS_A_SECOND = 100_000  # Of one turn, on one core with two players.
QUICKEST_LAST_BAG_PROOF = 0.1  # With less time, it all goes to sampling.
DOUBT = 0.045


def warm_up() -> None:
    load(write_moves, first_impressions, add_likelihoods, resample, ending_breadth, add_playouts, search, advance_table)
    network_for(2)


def advise(position: QuartexPosition, query: Query, deadline: Deadline) -> Advice[Placement]:
    position = rules.deduce(rules.without_face_down(position))
    playouts = Playouts(position, query.candidates(rules.moves(position)), query)
    playouts.keep(playouts.likeliest())
    if _can_prove(position, query, deadline):
        guesses = [
            Rated(move, win, (0, 1), margin, noise=0.5)
            for move, (win, margin) in zip(playouts.moves, playouts.impressions(), strict=True)
        ]
        found = proven_or_narrowed(position, guesses, partial(_sampled, position, playouts, query), query, deadline)
    else:
        found = _sampled(position, playouts, query, deadline)
    return Advice(query.shown(in_order(found.moves, query.objective)), found.summary)


def _can_prove(position: QuartexPosition, query: Query, deadline: Deadline) -> bool:
    """A proof takes each unseen tile to be as likely in the bag as another, which a tile that was shown is not."""
    if not is_open_endgame(position) or not position.bag_size:
        return is_open_endgame(position)
    shown = {tile for turn in query.history for tile in turn.shown}
    return deadline.remaining >= QUICKEST_LAST_BAG_PROOF and shown.isdisjoint(position.unseen)


def _glance(playouts: Playouts, query: Query, budget: float, deadline: Deadline) -> int:
    """Put the likeliest moves in a better order than the network's. Returns the playouts spent."""
    count = min(int(GLANCE_SHARE * budget / PLAYOUTS_A_GLANCE), len(playouts.moves))
    if count <= max(SHORTLIST, query.top):
        return 0
    share, unseen = (
        replace(query, playouts=query.playouts and int(GLANCE_SHARE * query.playouts)),
        playouts.moves[count:],
    )
    ranked, spent = rank_by_sampling(
        playouts.moves[:count], playouts.glancing(), share, deadline.share(GLANCE_SHARE), count
    )
    playouts.keep([*(rated.move for rated in ranked), *unseen])
    return spent


def _drawn_towards(rated: Rated[Placement], verdict: float) -> Rated[Placement]:
    won, lost = (
        max(searched, 0.001) ** (1 - VERDICT_SHARE) * max(judged, 0.001) ** VERDICT_SHARE
        for searched, judged in ((rated.win, verdict), (1 - rated.win, 1 - verdict))
    )
    return rated.moved_to(won / (won + lost))


def _sampled(position: QuartexPosition, playouts: Playouts, query: Query, deadline: Deadline) -> Advice[Placement]:
    players = len(position.players)
    rate = PLAYOUTS_A_SECOND * 2 / players
    affordable, budget = query.affords(deadline.remaining, rate), query.depth_budget(deadline.remaining, rate)
    playouts.recall(query, deadline)
    glanced = _glance(playouts, query, affordable, deadline)
    playouts.keep(query.shortlist(playouts.moves, SHORTLIST))
    query = replace(query, playouts=query.playouts and query.playouts - glanced)
    is_ending, verdicts = is_open_endgame(position), dict(zip(playouts.moves, playouts.impressions(), strict=True))
    finalists = len(playouts.moves) if is_ending else 2  # Few worlds, each tried once.
    prior = PRIOR_PLAYOUTS * np.array([tally_row(*verdict) for verdict in verdicts.values()], np.int64)
    ranked, spent = rank_by_sampling(playouts.moves, playouts.guided(budget), query, deadline, finalists, prior)
    if not is_ending:
        ranked = [fitted(_drawn_towards(rated, verdicts[rated.move][0]), players) for rated in ranked]
    return Advice([doubted(rated, DOUBT) for rated in ranked], Hint(status="estimated", playouts=glanced + spent))
