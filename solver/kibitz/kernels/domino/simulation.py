"""Whole domino games in which every seat follows the network."""

from kibitz.kernels.domino.judging import network_move
from kibitz.kernels.domino.playouts import score_hands
from kibitz.kernels.domino.rules import GAME_OVER, deal_world, play
from kibitz.kernels.domino.search import Tools
from kibitz.kernels.jit import kernel
from kibitz.kernels.tally import add_wins
from kibitz.kernels.types import Ints, Records


@kernel
def network_games(root: Records, scratch: Records, seed: int, first: int, count: int, wins: Ints, tools: Tools) -> int:
    state, (weights, scorer, inputs, _), made = scratch[0], tools, 0
    for world in range(first, first + count):
        scratch[0] = root[0]
        deal_world(state, seed, world)
        while state.mover != GAME_OVER:
            play(state, network_move(state, weights, scorer, inputs[0]))
            made += 1
        score_hands(state, scorer)
        add_wins(wins, state.scores, state.players)
    return made
