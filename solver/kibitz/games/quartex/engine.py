"""The Quartex search and its baselines, behind the common protocol."""

from functools import partial
from typing import Any

from kibitz.games.quartex import baselines, hints, sampling
from kibitz.games.quartex.comparison import QuartexComparison
from kibitz.games.quartex.training import train
from kibitz.kernels.quartex.duel import Game, duel
from kibitz.kernels.quartex.frames import new_tools
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.weights import FORMAT, Network, network_for
from kibitz.kit.engine import Engine, Player
from kibitz.search.duels import Sides, native_duel, pack_sides
from kibitz.search.native import per_thread
from kibitz.search.workers import Work
from kibitz_models.quartex.rules import QuartexPosition, undealt


class QuartexEngine(Engine[QuartexPosition, Any]):
    points_marked = 2.0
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

        root = pack(undealt(players, *start.board.placements) if seat is None else start)
        game, (ours, theirs) = per_thread(Game), (per_thread(partial(new_tools, network)) for network in networks)
        return native_duel(
            lambda match, deals: duel(root, match, deals, game(), ours(), theirs()),
            pack_sides(sides, sampling.turns_ahead, hints.SHORTLIST),
            range(players) if seat is None else [seat],
            seed,
        )
