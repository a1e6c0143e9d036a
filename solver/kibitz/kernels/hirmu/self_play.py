"""Games from which the policy and the value network learn.

The policy learns from every move's playout on the same luck, with a bonus for entropy that keeps it mixing.
"""

import math

from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.policy import describe_move, policy_move, weigh_moves
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.search import look_ahead, worth_of
from kibitz.kernels.hirmu.state import NOBODY
from kibitz.kernels.hirmu.value import prospects, spread_of
from kibitz.kernels.jit import inner, kernel
from kibitz.kernels.network import add_gradient
from kibitz.kernels.randomness import choose
from kibitz.kernels.types import Doubles, Floats, Record, Records

TRICKS_AHEAD = 2
TRACE = 0.8
LONGEST_GAME = 200  # In tricks.


@inner
def _teach_policy(
    states: Records,
    deck: Record,
    weights: Record,
    rivals: Floats,
    gradient: Floats,
    entropy: float,
    surveys: Records,
    inputs: Records,
    worths: Doubles,
) -> None:
    state, survey, mean = states[0], surveys[1], 0.0
    count = weigh_moves(state, deck, weights[0], survey, inputs[1])
    for index in range(count * (count > 1)):
        states[1] = states[0]
        win, margin, _ = look_ahead(
            states[1], deck, survey.moves[index], TRICKS_AHEAD, weights[0], rivals, weights[1], surveys[0], inputs[0]
        )
        worths[index] = worth_of(win, margin, spread_of(state)) - entropy * math.log(survey.chances[index] + 1e-12)
        mean += survey.chances[index] * worths[index]
    for index in range(count * (count > 1)):
        describe_move(state, deck, survey, inputs[1], survey.moves[index])
        add_gradient(weights[0], gradient, inputs[1], survey.chances[index] * (mean - worths[index]), 0.0)


@inner
def _teach_value(
    starts: Records, deck: Record, seat: int, value: Floats, gradient: Floats, survey: Record, inputs: Record
) -> None:
    """TD(lambda), back from the last of the `starts` of tricks, which is the end of the game."""
    win, margin = prospects(starts[-1], deck, seat, value, survey, inputs)
    for index in range(len(starts) - 2, -1, -1):
        guess, guessed_margin = prospects(starts[index], deck, seat, value, survey, inputs)
        add_gradient(value, gradient, inputs, guess - win, (guessed_margin - margin) / spread_of(starts[index]))
        win, margin = TRACE * win + (1 - TRACE) * guess, TRACE * margin + (1 - TRACE) * guessed_margin


@kernel
def self_play(
    root: Records,
    decks: Records,
    seed: int,
    games: int,
    weights: Record,
    rivals: Floats,
    gradients: Record,
    entropy: float,
    states: Records,
    surveys: Records,
    inputs: Records,
    worths: Doubles,
) -> int:
    """One seat plays by `weights`, a policy and a value network, and learns. Returns the tricks that were played."""
    state, deck, starts, played = states[0], decks[0], states[2:], 0
    for world in range(games):
        states[0] = root[0]
        deal_world(state, root[0], deck, seed, world)
        learner, tricks = choose(state, state.players), 0
        while state.mover != NOBODY:
            if state.leader == NOBODY:
                starts[tricks] = states[0]
                tricks += 1
            if state.mover == learner:
                _teach_policy(states, deck, weights, rivals, gradients[0], entropy, surveys, inputs, worths)
            policy = weights[0] if state.mover == learner else rivals
            play(state, deck, policy_move(state, deck, policy, surveys[0], inputs[0]))
        starts[tricks] = states[0]
        _teach_value(starts[: tricks + 1], deck, learner, weights[1], gradients[1], surveys[0], inputs[0])
        played += tricks
    return played
