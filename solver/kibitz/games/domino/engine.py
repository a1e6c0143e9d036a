"""The domino search and its baselines, behind the common protocol."""

from kibitz.games.domino import baselines, hints
from kibitz.kit.engine import Engine, Player
from kibitz_models.domino.rules import DominoPosition, Move


class DominoEngine(Engine[DominoPosition, Move]):
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[DominoPosition, Move]]:
        return {"flat": baselines.flat_move}
