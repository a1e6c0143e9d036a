"""The domino search and its baselines, behind the common protocol."""

from kibitz.games.domino import baselines, hints
from kibitz.games.domino.comparison import DominoComparison
from kibitz.games.domino.training import train
from kibitz.kernels.domino.weights import network_for
from kibitz.kit.engine import Engine, Player
from kibitz_models.domino.rules import DominoPosition, Move


class DominoEngine(Engine[DominoPosition, Move]):
    yardstick = "keeper"
    points_marked = 3.0
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    comparison = staticmethod(DominoComparison)
    load_network = staticmethod(network_for)
    network_move = staticmethod(baselines.network_move)
    train = staticmethod(train)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[DominoPosition, Move]]:
        return {"flat": baselines.flat_move, "keeper": baselines.keeper_move}
