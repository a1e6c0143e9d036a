"""Random domino games."""

from kibitz.kernels.domino.playouts import random_games
from kibitz.kernels.domino.rules import pack
from kibitz.kernels.domino.scoring import new_scorer
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.domino.game import Options
from kibitz_models.domino.rules import undealt
from kibitz_models.schema import Json


def random_play(players: int, seed: int, options: Json) -> Work:
    root = pack(undealt(players, Options.read(options).lead % players))
    return native_games(random_games, root, players, seed, lambda: (new_scorer(),))
