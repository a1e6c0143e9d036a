"""Games from which the policy and the value network learn.

The policy learns from every move's playout on the same luck, with a bonus for entropy that keeps it mixing.
"""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.policy import AS_TRAINED, Manner, describe_move, policy_move, weigh_moves
from kibitz.kernels.hirmu.ranks import MOST_MOVES, Survey
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.search import Tools, look_ahead, worth_of
from kibitz.kernels.hirmu.state import NOBODY, State
from kibitz.kernels.hirmu.value import prospects, spread_of
from kibitz.kernels.hirmu.weights import Networks, Policy
from kibitz.kernels.lanes import Matrix
from kibitz.kernels.marks import inner
from kibitz.kernels.network import Inputs, add_gradient
from kibitz.kernels.randomness import choose
from kibitz.kernels.structs import Array, Doubles, Struct, overwrite
from kibitz.kernels.types import Batch

TRICKS_AHEAD = 4
# A move is learned from by this power of its chance. By the chance itself, a move that it has ruled out would stay so.
ATTENTION = Manner(0.3, 0.0)
TRACE = 0.8
LONGEST_GAME = 200  # In tricks.


class Notebook(Struct):
    """Room for a game, and for the moves that are being weighed while playouts use the tools."""

    starts: Annotated[Array[State], LONGEST_GAME]  # Of its tricks.
    survey: Survey
    inputs: Inputs
    worths: Annotated[Doubles, MOST_MOVES]


class Training(NamedTuple):
    rivals: Policy
    gradients: Networks
    entropy: float
    notebook: Notebook


@inner
def _teach_policy(state: State, training: Training, tools: Tools) -> None:
    survey, inputs, worths = training.notebook.survey, training.notebook.inputs, training.notebook.worths
    count, mean = weigh_moves(state, tools.deck, tools.networks.policy, survey, inputs, ATTENTION), 0.0
    for index in range(count * (count > 1)):
        overwrite(tools.played, state)
        win, margin, _ = look_ahead(tools.played, survey.moves[index], TRICKS_AHEAD, training.rivals, AS_TRAINED, tools)
        bonus = -training.entropy * math.log(survey.chances[index] + 1e-12) / ATTENTION.power
        worths[index] = worth_of(win, margin, spread_of(state)) + bonus
        mean += survey.chances[index] * worths[index]
    for index in range(count * (count > 1)):
        describe_move(state, tools.deck, survey, inputs, survey.moves[index])
        error = survey.chances[index] * (mean - worths[index])
        add_gradient(tools.networks.policy, training.gradients.policy, inputs, error, 0.0)


@inner
def _teach_value(starts: Array[State], seat: int, gradient: Matrix, tools: Tools) -> None:
    """TD(lambda), back from the last of the `starts` of tricks, which is the end of the game."""
    deck, value, survey, inputs = tools.deck, tools.networks.value, tools.survey, tools.inputs
    win, margin = prospects(starts[len(starts) - 1], deck, seat, value, survey, inputs)
    for index in range(len(starts) - 2, -1, -1):
        guess, guessed_margin = prospects(starts[index], deck, seat, value, survey, inputs)
        add_gradient(value, gradient, inputs, guess - win, (guessed_margin - margin) / spread_of(starts[index]))
        win, margin = TRACE * win + (1 - TRACE) * guess, TRACE * margin + (1 - TRACE) * guessed_margin


@kernel
def self_play(root: State, games: Batch, training: Training, tools: Tools) -> int:
    """One seat plays by the tools' networks, and learns. Returns the tricks that were played."""
    state, deck, starts, played = tools.dealt, tools.deck, training.notebook.starts, 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, root, deck, games.seed, game)
        learner, tricks = choose(state, state.players), 0
        while state.mover != NOBODY:
            if state.leader == NOBODY:
                overwrite(starts[tricks], state)
                tricks += 1
            if state.mover == learner:
                _teach_policy(state, training, tools)
            policy = tools.networks.policy if state.mover == learner else training.rivals
            play(state, deck, policy_move(state, deck, policy, tools.survey, tools.inputs, AS_TRAINED))
        overwrite(starts[tricks], state)
        _teach_value(starts[: tricks + 1], learner, training.gradients.value, tools)
        played += tricks
    return played
