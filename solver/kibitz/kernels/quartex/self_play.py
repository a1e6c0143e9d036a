"""Games of the network against itself, from which it and the policy learn."""

from kibitz.kernels.bits import widened
from kibitz.kernels.jit import inner, kernel
from kibitz.kernels.learning import learn_from_game
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.fields import parts_of
from kibitz.kernels.quartex.judging import best_move, judge_move, worth_of
from kibitz.kernels.quartex.layout import GAME_OVER, TILE_OF_FACE
from kibitz.kernels.quartex.policy import list_promising, teach
from kibitz.kernels.quartex.table import deal_world, list_moves, outcome, play, tiles_to_lay
from kibitz.kernels.randomness import choose, to_shares
from kibitz.kernels.types import Floats, Record, Records

BREADTH = 5
EXPLORE_ONE_IN = 24  # The network must also know what bad moves are worth.
TEACH_ONE_IN = 48
TRACE = 0.6
# Most games are decided late, so each one's last part is played several times, with other draws.
ENDINGS, ENDING_FROM_BAG = 3, 12
TEMPERATURE = 0.04  # In log-odds. The policy learns to give each move the share that its worth has in a softmax.


@inner
def _teach_policy(table: Record, weights: Floats, policy: Floats, inputs: Record, worths: Floats, rate: float) -> None:
    count = list_promising(table, table.moves, table.promise, policy)
    for index in range(count):
        worths[index] = worth_of(*judge_move(table, widened(table.moves[index]), weights, inputs)) / TEMPERATURE
    to_shares(worths, count)
    to_shares(table.promise, count)
    for index in range(count):
        error = worths[index] - table.promise[index]
        if abs(error) > 1e-3:
            slot, _, face = parts_of(widened(table.moves[index]))
            teach(table, slot, widened(TILE_OF_FACE[face]), face, policy, rate * error)


@kernel
def self_play(
    root: Records,
    tables: Records,
    seed: int,
    games: int,
    weights: Floats,
    gradient: Floats,
    policy: Floats,
    policy_rate: float,
    seen: Records,
    turns: Records,
    worths: Floats,
) -> int:
    """Add to the network's gradient, and teach the policy. Returns the turns that were played."""
    table, late, played = tables[0], tables[1], 0
    for game in range(games * ENDINGS):
        if game % ENDINGS == 0:
            tables[0] = root[0]
            tables[1] = root[0]
        deal_world(table, late, seed, game)
        if game % ENDINGS == 0:  # The removed tiles lie face up.
            table.in_play = tiles_to_lay(table)
        count = 0
        while table.mover != GAME_OVER:
            if not late.laid and table.bag_size <= ENDING_FROM_BAG:
                tables[1] = tables[0]
                late.face_down = 0
                for seat in range(table.players):
                    late.hidden[seat] = 0
            turn, inputs = turns[count], seen[count]
            if choose(table, TEACH_ONE_IN) == 0:
                _teach_policy(table, weights, policy, inputs, worths, policy_rate)
            move, odds, turn.margin = best_move(table, BREADTH, weights, policy, inputs)
            turn.seat, turn.win, turn.explored = table.mover, chance_of(odds), choose(table, EXPLORE_ONE_IN) == 0
            if turn.explored:
                move = widened(table.moves[choose(table, list_moves(table, table.moves))])
            judge_move(table, move, weights, inputs)
            play(table, move)
            count += 1
        outcome(table, table.players - 1)
        learn_from_game(weights, gradient, seen, turns, count, table.scores, table.players, TRACE)
        played += count
    return played
