"""Samplers that play Quartex moves out on the kernel."""

import math
from collections.abc import Sequence

import numpy as np

from kibitz.kernels.quartex.features import FEATURES
from kibitz.kernels.quartex.network import MARGIN_WEIGHT, VERDICT, first_impressions, guided_playouts
from kibitz.kernels.quartex.packing import pack, pack_moves
from kibitz.kernels.quartex.playouts import greedy_playouts
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import Floats, Records, copy_of
from kibitz.search.halving import Sampler
from kibitz.search.native import native_sampler
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition


class Playouts:
    """A packed position and some of its moves."""

    def __init__(self, position: QuartexPosition, moves: Sequence[Placement], seed: int) -> None:
        self.moves = list(moves)
        self._root, self._seed = pack(position), seed
        self._packed = np.array(pack_moves(self._root, moves))
        self._weights = network_for(len(position.players)).weights

    def _verdicts(self) -> Records:
        verdicts, features = np.zeros(len(self.moves), VERDICT), np.empty(1, FEATURES)
        first_impressions(self._root, copy_of(self._root), self._packed, self._weights, features, verdicts)
        return verdicts

    def impressions(self) -> list[tuple[float, float]]:
        """The network's win chance and margin for each move, with no search."""
        return [(0.5 + math.tanh(odds / 2) / 2, margin) for odds, margin in self._verdicts().tolist()]

    def keep_likeliest(self, count: int) -> None:
        verdicts = self._verdicts()
        order = np.argsort(-verdicts["odds"] - MARGIN_WEIGHT * verdicts["margin"], kind="stable")[:count]
        self.moves, self._packed = [self.moves[index] for index in order], self._packed[order]

    def greedy(self) -> Sampler:
        return native_sampler(greedy_playouts, self._root, self._packed, self._seed)

    def guided(self, turns: int) -> Sampler:
        def tools() -> tuple[int, Floats, Records]:
            return turns, self._weights, np.empty(1, FEATURES)

        return native_sampler(guided_playouts, self._root, self._packed, self._seed, tools)
