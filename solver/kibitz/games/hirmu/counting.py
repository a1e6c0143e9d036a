"""Random games of multi-card Hirmu with the built-in deck."""

from dataclasses import replace

from kibitz.kernels.hirmu.playouts import random_games
from kibitz.kernels.hirmu.state import pack, pack_deck
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.chance import SeededChance
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.hirmu.position import Player
from kibitz_models.pieces import size


def random_play(players: int, seed: int) -> Work:
    start = Hirmu().start(players, SeededChance(0), {})
    undealt = replace(start, players=tuple(Player(size(player.hand)) for player in start.players))
    deck = pack_deck(start.deck, start.compare)
    return native_games(random_games, pack(undealt), players, seed, lambda: (deck,))
