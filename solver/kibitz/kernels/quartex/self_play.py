"""Games of the network against itself, from which it and the policy learn."""

from typing import Annotated

from kibitz.kernels.bits import widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.learning import Learner, Turn, learn_from_game
from kibitz.kernels.marks import inner
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.fields import parts_of
from kibitz.kernels.quartex.judging import Judge, best_move, judge_move, worth_of
from kibitz.kernels.quartex.layout import GAME_OVER, TILE_COUNT, TILE_OF_FACE, Promises, Table
from kibitz.kernels.quartex.policy import list_promising, teach
from kibitz.kernels.quartex.table import deal_world, list_moves, outcome, play, tiles_to_lay
from kibitz.kernels.randomness import choose, to_shares
from kibitz.kernels.structs import Array, Struct, overwrite
from kibitz.kernels.types import Batch

BREADTH = 5
EXPLORE_ONE_IN = 14  # In every other game. The network must also know what bad moves are worth.
TEACH_ONE_IN = 48
# Most games are decided late, so each one's last part is played several times, with other draws.
ENDINGS, ENDING_FROM_BAG = 3, 12
TEMPERATURE = 0.04  # In log-odds. The policy learns to give each move the share that its worth has in a softmax.


class Notebook(Struct):
    """Room for a game."""

    table: Table
    late: Table  # Where its last part starts.
    turns: Annotated[Array[Turn], TILE_COUNT]
    worths: Promises


@inner
def _teach_policy(table: Table, judge: Judge, worths: Promises, rate: float) -> None:
    count = list_promising(table, table.moves, table.promise, judge.policy)
    for index in range(count):
        worths[index] = worth_of(*judge_move(table, widened(table.moves[index]), judge)) / TEMPERATURE
    to_shares(worths, count)
    to_shares(table.promise, count)
    for index in range(count):
        error = worths[index] - table.promise[index]
        if abs(error) > 1e-3:
            slot, _, face = parts_of(widened(table.moves[index]))
            teach(table, slot, widened(TILE_OF_FACE[face]), face, judge.policy, rate * error)


@kernel
def self_play(
    root: Table,
    games: Batch,
    judge: Judge,
    learner: Learner,
    policy_rate: float,
    notebook: Notebook,
) -> int:
    """Add to the network's gradient, and teach the policy. Returns the turns that were played."""
    table, late, played = notebook.table, notebook.late, 0
    for game in range(games.first * ENDINGS, games.end * ENDINGS):
        if game % ENDINGS == 0:
            overwrite(table, root)
            overwrite(late, root)
        deal_world(table, late, games.seed, game)
        if game % ENDINGS == 0:  # The removed tiles lie face up.
            table.in_play = tiles_to_lay(table)
        count, exploring = 0, game // ENDINGS % 2 == 1
        while table.mover != GAME_OVER:
            if not late.laid and table.bag_size <= ENDING_FROM_BAG:
                overwrite(late, table)
                late.face_down = 0
                for seat in range(table.players):
                    late.hidden[seat] = 0
            turn = notebook.turns[count]
            if choose(table, TEACH_ONE_IN) == 0:
                _teach_policy(table, judge, notebook.worths, policy_rate)
            move, odds, turn.margin = best_move(table, BREADTH, judge)
            turn.seat, turn.win = table.mover, chance_of(odds)
            turn.explored = exploring and choose(table, EXPLORE_ONE_IN) == 0
            if turn.explored:
                move = widened(table.moves[choose(table, list_moves(table, table.moves))])
            judge_move(table, move, Judge(judge.weights, judge.policy, turn.seen))
            play(table, move)
            count += 1
        outcome(table, table.players - 1)
        learn_from_game(learner, notebook.turns[:count], table.scores[: table.players], exploring)
        played += count
    return played
