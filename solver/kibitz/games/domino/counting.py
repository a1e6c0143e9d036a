"""Whole domino games inside a kernel."""

from kibitz.kernels.domino.playouts import random_games
from kibitz.kernels.domino.rules import pack
from kibitz.kernels.domino.scoring import new_scorer
from kibitz.kernels.domino.search import new_tools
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
        return native_games(random_games, root, players, seed, lambda: (new_scorer(),))
    return native_games(network_games, root, players, seed, lambda: (new_tools(network_for(players)),))
