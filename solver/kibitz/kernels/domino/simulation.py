"""Whole domino games in which every seat follows the network."""

from kibitz.kernels.domino.judging import Judge, network_move
from kibitz.kernels.domino.playouts import score_hands
from kibitz.kernels.domino.rules import GAME_OVER, State, deal_world, play
from kibitz.kernels.entries import kernel
from kibitz.kernels.structs import Ints, overwrite
from kibitz.kernels.tally import add_wins
from kibitz.kernels.types import Batch


@kernel
def network_games(root: State, state: State, games: Batch, wins: Ints, judge: Judge) -> int:
    made = 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, games.seed, game)
        while state.mover != GAME_OVER:
            play(state, network_move(state, judge))
            made += 1
        score_hands(state, judge.scorer)
        add_wins(wins, state.scores, state.players)
    return made
