"""Games of the network against itself, from which it learns."""

from kibitz.kernels.domino.features import describe
from kibitz.kernels.domino.judging import best_move, is_plain, network_move
from kibitz.kernels.domino.playouts import random_move, score_hands
from kibitz.kernels.domino.rules import GAME_OVER, deal_world, play
from kibitz.kernels.domino.scoring import Scorer
from kibitz.kernels.jit import kernel
from kibitz.kernels.learning import learn_from_game
from kibitz.kernels.network import chance_of
from kibitz.kernels.randomness import choose
from kibitz.kernels.types import Floats, Records

EXPLORE_ONE_IN = 12  # The network must also know what bad moves are worth.
TRACE = 0.6
MOST_TURNS = 128


@kernel
def self_play(
    root: Records,
    scratch: Records,
    seed: int,
    games: int,
    weights: Floats,
    gradient: Floats,
    scorer: Scorer,
    seen: Records,
    turns: Records,
) -> int:
    """Add to the network's gradient. Returns the choices that were made."""
    state, played = scratch[0], 0
    for world in range(games):
        scratch[0] = root[0]
        deal_world(state, seed, world)
        count = 0
        while state.mover != GAME_OVER:
            if is_plain(state) or count == MOST_TURNS:
                play(state, network_move(state, weights, scorer, seen[MOST_TURNS]))
                continue
            turn = turns[count]
            move, odds, turn.margin = best_move(state, weights, scorer, seen[count])
            turn.seat, turn.win = state.mover, chance_of(odds)
            turn.explored = choose(state, EXPLORE_ONE_IN // (1 + 2 * state.drawing)) == 0
            if turn.explored:
                move = random_move(state)
            describe(state, move, scorer, seen[count])
            play(state, move)
            count += 1
        score_hands(state, scorer)
        learn_from_game(weights, gradient, seen, turns, count, state.scores, state.players, TRACE)
        played += count
    return played
