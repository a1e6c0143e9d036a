"""Random domino games."""

from kibitz.kernels.domino.playouts import random_games
from kibitz.kernels.domino.rules import pack
from kibitz.kernels.domino.scoring import new_scorer
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.domino.rules import undealt


def random_play(players: int, seed: int) -> Work:
    root = pack(undealt(players))
    return native_games(random_games, root, players, seed, lambda: (new_scorer(),))
