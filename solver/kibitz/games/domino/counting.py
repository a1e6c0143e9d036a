"""Random domino games."""

from kibitz.kernels.domino.playouts import pack, random_games
from kibitz.kernels.domino.scoring import new_stack
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.domino.rules import FIRST_HAND, DominoPosition, Player


def random_play(players: int, seed: int) -> Work:
    root = pack(DominoPosition((Player(FIRST_HAND),) * players, to_move=0))
    return native_games(random_games, root, players, seed, lambda: (new_stack(),))
