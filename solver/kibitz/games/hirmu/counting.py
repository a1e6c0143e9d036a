"""Random Hirmu games."""

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import random_games
from kibitz.kernels.hirmu.state import MODES, undealt
from kibitz.kernels.types import Ints
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.hirmu.notation import Options
from kibitz_models.schema import Json


def random_play(players: int, seed: int, options: Json) -> Work:
    table = Options.read(options).position((), None)
    root = undealt(MODES.index(table.mode), players, table.hand_size, len(table.deck.cards))
    decks = pack_deck(table.deck, table.compare)
    games = native_games(random_games, root, players, seed, lambda: (decks,))

    def one_card_games(first: int, count: int) -> Ints:
        """The kernel counts each card as a move, where the rules count only the naming of the attribute."""
        sums = games(first, count)
        sums[-1] //= players
        return sums

    return one_card_games if table.mode == "one-card" else games
