"""A domino view, packed with what its history tells, and the search on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from kibitz.kernels.domino.judging import MARGIN_WEIGHT
from kibitz.kernels.domino.rules import State, pack, pack_move
from kibitz.kernels.domino.search import (
    MOST_WEIGHED,
    Outlook,
    Past,
    add_likelihoods,
    add_playouts,
    add_priors,
    first_impressions,
    new_tools,
)
from kibitz.kernels.domino.weights import network_for
from kibitz.kernels.structs import Doubles
from kibitz.kernels.types import Batch, new_tally
from kibitz.kernels.worlds import EVERY_DEAL
from kibitz.search.advice import Rated
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler, per_thread
from kibitz.search.query import Query
from kibitz.search.worlds import likely_deals
from kibitz_models.deadline import Deadline
from kibitz_models.domino import rules
from kibitz_models.domino.history import replay
from kibitz_models.domino.rules import KEEP, DominoPosition, Move
from kibitz_models.history import Turn

SHORTLIST = 6  # The network's favourites, which alone are searched unless more are to be shown.
TURNS_AHEAD = 1
PASTS_A_WORLD = 8  # Which of a rival's tiles it drew when is sampled too.


class Search:
    """`position` is the view with all that the history adds to it, and that can be deduced."""

    def __init__(self, view: DominoPosition, history: Sequence[Turn[Move]], weights: Path | None = None) -> None:
        *earlier, position = replay(view, history)
        self.position = rules.deduce(position)
        self.root, self.tools = (
            pack(self.position),
            per_thread(partial(new_tools, network_for(len(view.players), weights))),
        )
        latest = list(zip(earlier, history, strict=True))[: -MOST_WEIGHED - 1 : -1]
        seen = [(then, turn.move) for then, turn in latest if self.position.players[turn.seat].unnamed]
        self._is_telling = any(move != KEEP and len(rules.enterable(then)) > 1 for then, move in seen)
        moves = np.array([pack_move(move) for _, move in seen], np.int64)
        self._past = Past(moves, State.joined([pack(then) for then, _ in seen]))

    def likeliest(self, query: Query) -> list[Move]:
        moves = query.candidates(rules.moves(self.position))
        if not self.position.wall_size:  # The network has not learned the last discard.
            return moves
        verdicts = np.empty((len(moves), 2))
        first_impressions(self.root, np.array(list(map(pack_move, moves)), np.int64), verdicts, self.tools().judge)
        order = np.argsort(-verdicts @ [1, MARGIN_WEIGHT], kind="stable")
        return query.shortlist([moves[index] for index in order], SHORTLIST)

    def likelihood(self, world: State) -> float:
        """Of the history, given every hand."""
        likelihoods = np.ones(PASTS_A_WORLD)
        if self._is_telling:
            add_likelihoods(world, self._past, Batch(0, 0, PASTS_A_WORLD), likelihoods, self.tools())
        return float(likelihoods.mean())

    def _weigh(self, _stage: int, deals: Batch, likelihoods: Doubles) -> None:
        add_likelihoods(self.root, self._past, deals, likelihoods, self.tools())

    def sampled(self, query: Query, deadline: Deadline) -> tuple[list[Rated[Move]], int]:
        moves = self.likeliest(query)
        outlook = Outlook(
            likely_deals(self._weigh, 1, query, deadline) if self._is_telling else EVERY_DEAL, TURNS_AHEAD
        )
        packed, prior = list(map(pack_move, moves)), new_tally(len(moves))
        add_priors(self.root, np.array(packed, np.int64), prior, self.tools().judge)
        sample = native_sampler(
            lambda tried, worlds, tally: add_playouts(self.root, tried, worlds, tally, outlook, self.tools()),
            packed,
            query.seed,
        )
        return rank_by_sampling(moves, sample, query, deadline, prior=prior)
