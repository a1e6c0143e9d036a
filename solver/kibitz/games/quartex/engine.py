"""The Quartex search and its baselines, behind the common protocol."""

from typing import Any

from kibitz.games.quartex import baselines, hints
from kibitz.kit.engine import Engine, Player
from kibitz_models.quartex.rules import QuartexPosition


class QuartexEngine(Engine[QuartexPosition, Any]):
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    greedy_move = staticmethod(baselines.greedy_move)

    def baselines(self) -> dict[str, Player[QuartexPosition, Any]]:
        return {"flat": baselines.flat_move}
