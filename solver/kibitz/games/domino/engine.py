"""The domino search and its baselines, behind the common protocol."""

from functools import partial

from kibitz.games.domino import baselines, hints, sampling
from kibitz.games.domino.comparison import DominoComparison
from kibitz.games.domino.training import train
from kibitz.kernels.domino.duel import Game, duel
from kibitz.kernels.domino.rules import pack
from kibitz.kernels.domino.search import new_tools
from kibitz.kernels.domino.weights import FORMAT, network_for
from kibitz.kit.engine import Engine, Player
from kibitz.search.duels import Sides, native_duel, pack_sides
from kibitz.search.native import per_thread
from kibitz.search.workers import Work
from kibitz_models.domino.rules import DominoPosition, Move, undealt


class DominoEngine(Engine[DominoPosition, Move]):
    points_marked = 3.0
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    comparison = staticmethod(DominoComparison)
    train = staticmethod(train)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[DominoPosition, Move]]:
        return {"flat": baselines.flat_move, "keeper": baselines.keeper_move}

    def duel(self, start: DominoPosition, sides: Sides, seed: int, seat: int | None = None) -> Work:
        networks = [FORMAT.load(side.weights)[0] if side.weights else network_for(len(start.players)) for side in sides]

        root = pack(undealt(len(start.players)) if seat is None else start)
        game, (ours, theirs) = per_thread(Game), (per_thread(partial(new_tools, weights)) for weights in networks)
        return native_duel(
            lambda match, deals: duel(root, match, deals, game(), ours(), theirs()),
            pack_sides(sides, lambda _: sampling.TURNS_AHEAD, sampling.SHORTLIST),
            range(len(start.players)) if seat is None else [seat],
            seed,
        )
