"""Samplers that play Quartex moves out on the kernel."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import partial

import numpy as np

from kibitz.games.quartex.past import pack_past
from kibitz.kernels.quartex.frames import new_tools
from kibitz.kernels.quartex.history import Past
from kibitz.kernels.quartex.judging import MARGIN_WEIGHT
from kibitz.kernels.quartex.packing import pack, pack_moves
from kibitz.kernels.quartex.playouts import greedy_playouts
from kibitz.kernels.quartex.search import Outlook, add_likelihoods, add_playouts, ending_breadth, first_impressions
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.structs import Doubles, Floats
from kibitz.kernels.types import Batch, Moves, Tally
from kibitz.kernels.worlds import EVERY_DEAL
from kibitz.search.halving import Sampler
from kibitz.search.native import native_sampler, per_thread
from kibitz.search.query import Query
from kibitz.search.worlds import likely_deals
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

# A playout looks a move further for each seat at these budgets, with two players. That is truer, but noisier.
DEEPER_AT_PLAYOUTS = (250, 1_000, 2_500, 20_000, 60_000, 200_000, 600_000)


def turns_ahead(playouts: float, players: int) -> int:
    """With more players a turn takes more moves, so there are fewer."""
    return math.ceil(2 * (1 + bisect(DEEPER_AT_PLAYOUTS, playouts * players / 2)) / players)


class Playouts:
    """A packed position and some of its moves."""

    def __init__(self, position: QuartexPosition, moves: Sequence[Placement], query: Query) -> None:
        self.moves = list(moves)
        self._position, self._root, self._seed = position, pack(position), query.seed
        self._packed = pack_moves(self._root, moves)
        network = network_for(len(position.players), query.weights)
        self._tools = per_thread(partial(new_tools, network))  # Each keeps its endings.
        self._past, self._deals = Past(), EVERY_DEAL

    def _verdicts(self) -> Floats:
        verdicts = np.zeros((len(self.moves), 2), np.float32)
        first_impressions(self._root, np.array(self._packed, np.int64), verdicts, self._tools())
        return verdicts

    def impressions(self) -> list[tuple[float, float]]:
        """The network's win chance and margin for each move, with no search."""
        return [(0.5 + math.tanh(odds / 2) / 2, margin) for odds, margin in self._verdicts().tolist()]

    def likeliest(self) -> list[Placement]:
        return [self.moves[index] for index in np.argsort(-self._verdicts() @ [1, MARGIN_WEIGHT], kind="stable")]

    def keep(self, moves: list[Placement]) -> None:
        packed = dict(zip(self.moves, self._packed, strict=True))
        self.moves, self._packed = moves, [packed[move] for move in moves]

    def recall(self, query: Query, deadline: Deadline) -> None:
        """From now on, worlds agree with the query's history."""
        self._past, earlier = pack_past(self._position, query.history)

        def weigh(back: int, deals: Batch, likelihoods: Doubles) -> None:
            past, then = self._past.copy(), earlier[-1 - back].copy()
            add_likelihoods(self._root, past, past.turns - 1 - back, then, deals, likelihoods, self._tools())

        if len(earlier):
            self._deals = likely_deals(weigh, len(earlier), query, deadline)

    def greedy(self) -> Sampler:
        def play(moves: Moves, worlds: Batch, tally: Tally) -> None:
            greedy_playouts(self._root, self._tools().world, moves, worlds, tally)

        return native_sampler(play, self._packed, self._seed)

    def glancing(self) -> Sampler:
        """One turn ahead, with no search of an ending."""
        return self._looking(1, 0)

    def guided(self, budget: float) -> Sampler:
        """As deep as suits the work of so many of the shortest playouts."""
        breadth = ending_breadth(self._root, len(self.moves), float(budget))
        return self._looking(turns_ahead(budget, self._root.players), breadth)

    def _looking(self, turns: int, breadth: int) -> Sampler:
        outlook = per_thread(lambda: Outlook(self._deals, self._past.copy(), turns, breadth))

        def play(moves: Moves, worlds: Batch, tally: Tally) -> None:
            add_playouts(self._root, moves, worlds, tally, outlook(), self._tools())

        return native_sampler(play, self._packed, self._seed)
