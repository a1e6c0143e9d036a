"""Games of the network against itself, from which it learns."""

from typing import Annotated

from kibitz.kernels.domino.features import describe
from kibitz.kernels.domino.judging import Judge, best_move, is_plain, network_move
from kibitz.kernels.domino.playouts import random_move, score_hands
from kibitz.kernels.domino.rules import GAME_OVER, State, deal_world, play
from kibitz.kernels.entries import kernel
from kibitz.kernels.learning import Learner, Turn, learn_from_game
from kibitz.kernels.network import chance_of
from kibitz.kernels.randomness import choose
from kibitz.kernels.structs import Array, overwrite
from kibitz.kernels.types import Batch

EXPLORE_ONE_IN = 9  # In every other game. The network must also know what bad moves are worth.
MOST_TURNS = 128


@kernel
def self_play(
    root: State,
    state: State,
    games: Batch,
    judge: Judge,
    learner: Learner,
    turns: Annotated[Array[Turn], MOST_TURNS],
) -> int:
    """Add to the network's gradient. Returns the choices that were made."""
    played = 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, games.seed, game)
        count, exploring = 0, game % 2 == 1
        while state.mover != GAME_OVER:
            if is_plain(state) or count == MOST_TURNS:
                play(state, network_move(state, judge))
                continue
            turn = turns[count]
            move, odds, turn.margin = best_move(state, judge)
            turn.seat, turn.win = state.mover, chance_of(odds)
            turn.explored = exploring and choose(state, EXPLORE_ONE_IN // (1 + 2 * state.drawing)) == 0
            if turn.explored:
                move = random_move(state)
            describe(state, move, judge.scorer, turn.seen)
            play(state, move)
            count += 1
        score_hands(state, judge.scorer)
        learn_from_game(learner, turns[:count], state.scores[: state.players], exploring)
        played += count
    return played
