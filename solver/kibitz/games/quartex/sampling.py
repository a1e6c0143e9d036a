"""Samplers that play Quartex moves out on the kernel."""

import math
import threading
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from kibitz.games.quartex.past import pack_past
from kibitz.kernels.network import new_inputs
from kibitz.kernels.quartex.frames import Tools, new_tools
from kibitz.kernels.quartex.history import PAST
from kibitz.kernels.quartex.judging import MARGIN_WEIGHT
from kibitz.kernels.quartex.packing import pack, pack_moves
from kibitz.kernels.quartex.playouts import greedy_playouts
from kibitz.kernels.quartex.search import add_likelihoods, add_playouts, ending_breadth, first_impressions
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import Floats, copy_of
from kibitz.kernels.worlds import EVERY_DEAL
from kibitz.search.halving import Sampler
from kibitz.search.native import native_sampler
from kibitz.search.query import Query
from kibitz.search.worlds import likely_deals
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

# A playout looks one more turn ahead at each of these budgets. A longer look is truer, but noisier.
DEEPER_AT_PLAYOUTS = (2_000, 6_000, 25_000, 100_000, 400_000)


def turns_ahead(playouts: float) -> int:
    return 1 + bisect(DEEPER_AT_PLAYOUTS, playouts)


class Playouts:
    """A packed position and some of its moves."""

    def __init__(self, position: QuartexPosition, moves: Sequence[Placement], seed: int) -> None:
        self.moves = list(moves)
        self._position, self._root, self._seed = position, pack(position), seed
        self._packed = np.array(pack_moves(self._root, moves))
        self._network = network_for(len(position.players))
        self._past = np.zeros(1, PAST)
        self._deals = EVERY_DEAL

    def _verdicts(self) -> Floats:
        verdicts, weights = np.zeros((len(self.moves), 2), np.float32), self._network.weights
        first_impressions(self._root, copy_of(self._root), self._packed, weights, new_inputs(), verdicts)
        return verdicts

    def impressions(self) -> list[tuple[float, float]]:
        """The network's win chance and margin for each move, with no search."""
        return [(0.5 + math.tanh(odds / 2) / 2, margin) for odds, margin in self._verdicts().tolist()]

    def likeliest(self) -> list[Placement]:
        return [self.moves[index] for index in np.argsort(-self._verdicts() @ [1, MARGIN_WEIGHT], kind="stable")]

    def keep(self, moves: list[Placement]) -> None:
        packed = dict(zip(self.moves, self._packed, strict=True))
        self.moves, self._packed = moves, np.array([packed[move] for move in moves])

    def recall(self, query: Query, deadline: Deadline) -> None:
        """From now on, worlds agree with the query's history."""
        self._past, earlier = pack_past(self._position, query.history)

        def tools() -> tuple[Any, ...]:
            return copy_of(self._past), copy_of(earlier), *self._network, new_inputs()

        if len(earlier):
            self._deals = likely_deals(add_likelihoods, self._root, tools, query, deadline)

    def greedy(self) -> Sampler:
        return native_sampler(greedy_playouts, self._root, self._packed, self._seed)

    def guided(self, budget: float) -> Sampler:
        """As deep as suits the work of so many of the shortest playouts."""
        depth = turns_ahead(budget), ending_breadth(self._root, len(self.moves), float(budget))
        by_thread = defaultdict[int, Tools](lambda: new_tools(self._network))  # Each keeps the endings that it met.

        def tools() -> tuple[Any, ...]:
            return self._deals, copy_of(self._past), *depth, by_thread[threading.get_ident()]

        return native_sampler(add_playouts, self._root, self._packed, self._seed, tools)
