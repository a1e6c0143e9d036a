"""The Quartex search and its baselines, behind the common protocol."""

from typing import Any

import numpy as np

from kibitz.games.quartex import baselines, hints, sampling
from kibitz.games.quartex.comparison import QuartexComparison
from kibitz.games.quartex.training import train
from kibitz.kernels.quartex import duel
from kibitz.kernels.quartex.frames import new_tools
from kibitz.kernels.quartex.history import PAST
from kibitz.kernels.quartex.layout import MAX_SEATS, TABLE
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.weights import FORMAT, Network, network_for
from kibitz.kit.engine import Engine, Player
from kibitz.search.duels import Sides, native_duel, pack_sides
from kibitz.search.workers import Work
from kibitz_models.quartex.rules import QuartexPosition, undealt


class QuartexEngine(Engine[QuartexPosition, Any]):
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    comparison = staticmethod(QuartexComparison)
    train = staticmethod(train)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[QuartexPosition, Any]]:
        return {"flat": baselines.flat_move}

    def duel(self, start: QuartexPosition, sides: Sides, seed: int, seat: int | None = None) -> Work:
        players = len(start.players)
        networks = [Network(*FORMAT.load(side.weights)) if side.weights else network_for(players) for side in sides]

        def tools() -> tuple[Any, ...]:
            tables, drawn = np.empty(duel.TABLES, TABLE), np.empty(MAX_SEATS, np.int64)
            return tables, np.zeros(1, PAST), drawn, tuple(map(new_tools, networks))

        root = pack(undealt(players, *start.board.placements) if seat is None else start)
        return native_duel(duel.duel, root, pack_sides(sides, sampling.turns_ahead, hints.SHORTLIST), seed, seat, tools)
