"""The Quartex search and its baselines, behind the common protocol."""

from typing import Any

from kibitz.games.quartex import baselines, hints
from kibitz.games.quartex.comparison import QuartexComparison
from kibitz.kernels.quartex.weights import network_for
from kibitz.kit.engine import Engine, Player
from kibitz.search.lessons import Lesson
from kibitz_models.quartex.rules import QuartexPosition


class QuartexEngine(Engine[QuartexPosition, Any]):
    yardstick = "greedy"
    points_marked = 2.0
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    comparison = staticmethod(QuartexComparison)
    load_network = staticmethod(network_for)
    network_move = staticmethod(baselines.network_move)
    greedy_move = staticmethod(baselines.greedy_move)

    def train(self, lesson: Lesson) -> None:
        from kibitz.games.quartex.training import train  # It starts processes, which a hint has no need of.

        train(lesson)

    def baselines(self) -> dict[str, Player[QuartexPosition, Any]]:
        return {"flat": baselines.flat_move}
