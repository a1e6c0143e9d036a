"""Random games of multi-card Hirmu with the built-in deck."""

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import random_games
from kibitz.kernels.hirmu.state import MULTI_CARD, undealt
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.hirmu.deck import built_in_deck
from kibitz_models.hirmu.position import DEFAULT_HAND


def random_play(players: int, seed: int) -> Work:
    root = undealt(MULTI_CARD, players, DEFAULT_HAND, len(built_in_deck().cards))
    decks = pack_deck(built_in_deck(), "numbers")
    return native_games(random_games, root, players, seed, lambda: (decks,))
