"""The Hirmu search and its baselines, behind the common protocol."""

from dataclasses import replace
from pathlib import Path

from kibitz.games.hirmu import baselines, hints
from kibitz.games.hirmu.comparison import HirmuComparison
from kibitz.games.hirmu.training.rounds import train
from kibitz.kernels.hirmu.weights import EXPLOITER_FILE, networks_in
from kibitz.kit.engine import Engine, Player
from kibitz.kit.levels import Level
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move

# Greedy play is too near the search to fit two levels between them, so these slip at random.
SLIPS = {"beginner": 0.9, "casual": 0.62, "club": 0.38, "expert": 0.17}


class HirmuEngine(Engine[HirmuPosition, Move]):
    levels = {name: Level(random=share, playouts=100) for name, share in SLIPS.items()} | {"full": Level()}
    yardstick = "greedy"
    warm_up = staticmethod(hints.warm_up)
    advise = staticmethod(hints.advise)
    choose = staticmethod(hints.choose)
    comparison = staticmethod(HirmuComparison)
    network_move = staticmethod(baselines.policy_move)
    train = staticmethod(train)
    greedy_move = staticmethod(baselines.greedy_move)

    def load_network(self, players: int, file: Path) -> object:
        return networks_in(file)

    def baselines(self) -> dict[str, Player[HirmuPosition, Move]]:
        return {
            "flat": baselines.flat_move,
            "policy": baselines.policy_move,
            "exploiter": lambda view, query: baselines.policy_move(view, replace(query, weights=EXPLOITER_FILE)),
        }
