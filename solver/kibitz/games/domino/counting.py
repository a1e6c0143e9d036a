"""Whole domino games inside a kernel."""

from kibitz.kernels.domino.judging import new_judge
from kibitz.kernels.domino.playouts import random_games
from kibitz.kernels.domino.rules import State, pack
from kibitz.kernels.domino.scoring import new_scorer
from kibitz.kernels.domino.simulation import network_games
from kibitz.kernels.domino.weights import network_for
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.domino.game import Options
from kibitz_models.domino.rules import undealt
from kibitz_models.schema import Json


def whole_games(players: int, seed: int, options: Json, at_random: bool) -> Work:
    root = pack(undealt(players, Options.read(options).lead % players))
    if at_random:
        return native_games(lambda games, wins: random_games(root, State(), games, wins, new_scorer()), players, seed)
    weights = network_for(players)
    return native_games(
        lambda games, wins: network_games(root, State(), games, wins, new_judge(weights)), players, seed
    )
