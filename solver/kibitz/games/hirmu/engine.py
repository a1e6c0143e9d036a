"""The Hirmu search and its baselines, behind the common protocol."""

from kibitz.games.hirmu import baselines, hints
from kibitz.kit.engine import Engine, Player
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move


class HirmuEngine(Engine[HirmuPosition, Move]):
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[HirmuPosition, Move]]:
        return {"flat": baselines.flat_move}
