"""Whole Hirmu games inside a kernel."""

from functools import partial

from kibitz.kernels.hirmu.deck import pack_deck
from kibitz.kernels.hirmu.playouts import random_games
from kibitz.kernels.hirmu.search import new_tools
from kibitz.kernels.hirmu.simulation import network_games
from kibitz.kernels.hirmu.state import MODES, State, undealt
from kibitz.kernels.hirmu.weights import networks_in
from kibitz.kernels.structs import Ints
from kibitz.search.native import native_games, per_thread
from kibitz.search.workers import Work
from kibitz_models.hirmu.notation import Options
from kibitz_models.hirmu.rules import check_deal
from kibitz_models.schema import Json


def whole_games(players: int, seed: int, options: Json, at_random: bool) -> Work:
    table = Options.read(options).position((), None)
    check_deal(table, players)
    root = undealt(MODES.index(table.mode), players, table.hand_size, len(table.deck.cards))
    deck = pack_deck(table.deck, table.compare)
    if at_random:
        games = native_games(lambda batch, wins: random_games(root, State(), batch, wins, deck), players, seed)
    else:
        tools = per_thread(partial(new_tools, deck, networks_in()))
        games = native_games(lambda batch, wins: network_games(root, batch, wins, tools()), players, seed)

    def one_card_games(first: int, count: int) -> Ints:
        """The kernel counts each card as a move, where the rules count only the naming of the attribute."""
        sums = games(first, count)
        sums[-1] //= players
        return sums

    return one_card_games if table.mode == "one-card" else games
