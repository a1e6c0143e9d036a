"""Playouts in which everyone follows the value network, in worlds that agree with what rivals took and passed over."""

import math

import numpy as np

from kibitz.kernels.domino.judging import best_move, is_plain, judge_move, network_move, worth_of
from kibitz.kernels.domino.playouts import outcome, simple_move
from kibitz.kernels.domino.rules import GAME_OVER, STATE, any_of, deal_world, play
from kibitz.kernels.domino.scoring import Scorer, new_scorer
from kibitz.kernels.jit import inlined, kernel
from kibitz.kernels.network import chance_of, new_inputs
from kibitz.kernels.randomness import seed_world
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Doubles, Floats, Ints, Record, Records
from kibitz.kernels.worlds import deal_of

TEMPERATURE = 0.1  # In log-odds.
SURPRISE = 0.1  # The likelihood of a move that the network would never make. People do.
MOST_WEIGHED = 16  # Of the latest moves.
# What the network's verdict counts for. Late moves differ by less than the noise in a few hundred playouts.
PRIOR_PLAYOUTS = 300
PLAY_OUT_FROM_WALL = 4  # With so few tiles left, the final score is a better judge than the network.

Tools = tuple[Floats, Scorer, Records, Records]  # The network, and scratch space.


def new_tools(weights: Floats) -> Tools:
    return weights, new_scorer(), new_inputs(), np.empty(1, STATE)


@inlined
def _look_ahead(
    state: Record, seat: int, turns: int, weights: Floats, scorer: Scorer, inputs: Record
) -> tuple[int, int, bool]:
    """Until `seat` ends its turn for the `turns`-th time, or to the end of the game if that is near.

    Gives the win, the margin, and whether a rival took the discard that `seat` has on offer now.
    """
    offered, taken = state.discards[seat], False
    while state.mover != GAME_OVER:
        turns -= state.mover == seat and not state.drawing
        if turns <= 0 and state.mover == seat and not state.drawing and state.wall_size > PLAY_OUT_FROM_WALL:
            _, odds, margin = best_move(state, weights, scorer, inputs)
            return int(chance_of(odds) * UNIT), int(margin * UNIT), taken
        move = network_move(state, weights, scorer, inputs)
        taken |= state.drawing != 0 and (move & offered) != 0
        play(state, move)
    win, lead = outcome(state, seat, scorer)
    return win, lead, taken


@inlined
def _chance_of_move(state: Record, seen: int, weights: Floats, scorer: Scorer, inputs: Record) -> float:
    """Against the best move. A `keep` is nearly always right, and so tells too little for what it costs to weigh."""
    if is_plain(state) or not (state.drawing or seen):
        return 1.0
    _, odds, margin = best_move(state, weights, scorer, inputs)
    shortfall = worth_of(odds, margin) - worth_of(*judge_move(state, seen, weights, scorer, inputs))
    return math.exp(-max(shortfall, 0) / TEMPERATURE) + SURPRISE


@kernel
def add_likelihoods(
    root: Records,
    scratch: Records,
    seed: int,
    first: int,
    count: int,
    likelihoods: Doubles,
    earlier: Records,
    seen: Ints,
    tools: Tools,
) -> None:
    """`seen` has the moves of seats whose hands are hidden, newest first, and `earlier` the table before each."""
    weights, scorer, inputs, spare = tools
    world, then = scratch[0], spare[0]
    for deal in range(first, first + count):
        scratch[0] = root[0]
        deal_world(world, seed, deal)
        likelihoods[deal] = 1
        for turn in range(len(seen)):
            spare[0] = earlier[turn]
            seat = then.mover
            drew = then.drawing and not seen[turn]
            world.hands[seat] ^= any_of(world, world.hands[seat] & ~then.known[seat]) if drew else seen[turn]
            then.hands[seat] = world.hands[seat]
            likelihoods[deal] *= _chance_of_move(then, seen[turn], weights, scorer, inputs[0])


@kernel
def add_playouts(
    root: Records,
    scratch: Records,
    moves: Ints,
    seed: int,
    first: int,
    count: int,
    tally: Ints,
    deals: Ints,
    turns: int,
    tools: Tools,
) -> None:
    weights, scorer, inputs, dealt = tools
    for world in range(first, first + count):
        dealt[0] = root[0]
        deal_world(dealt[0], seed, deal_of(deals, world))
        seed_world(dealt[0], ~seed, world)
        for index in range(len(moves)):
            scratch[0] = dealt[0]
            play(scratch[0], moves[index])
            ahead = turns + root[0].drawing
            win, margin, taken = _look_ahead(scratch[0], root[0].mover, ahead, weights, scorer, inputs[0])
            add_result(tally, index, win, margin)
            add_sequel(tally, index, taken, False)


@kernel
def first_impressions(root: Records, moves: Ints, verdicts: Doubles, tools: Tools) -> None:
    """The network's log-odds and margin for each move, with no search."""
    weights, scorer, inputs, _ = tools
    for index in range(len(moves)):
        verdicts[index, 0], verdicts[index, 1] = judge_move(root[0], moves[index], weights, scorer, inputs[0])


@kernel
def add_priors(root: Records, moves: Ints, tally: Ints, tools: Tools) -> None:
    """Start each move's tally with the network's verdict. It learned nothing of turns that are plain."""
    weights, scorer, inputs, _ = tools
    for index in range(0 if is_plain(root[0]) else len(moves)):
        odds, margin = judge_move(root[0], moves[index], weights, scorer, inputs[0])
        for _playout in range(PRIOR_PLAYOUTS):
            add_result(tally, index, int(chance_of(odds) * UNIT), int(margin * UNIT))


@kernel
def play_on(worlds: Records, move: int, to_the_end: bool, results: Doubles, tools: Tools) -> None:
    """Play the move in each world, and go on until the mover has a choice again, or `to_the_end`.

    Where the game ends, the mover's share of the win and its margin are written in `results`.
    """
    weights, scorer, inputs, _ = tools
    for index in range(len(worlds)):
        state, seat = worlds[index], worlds[index].mover
        play(state, move)
        while state.mover != GAME_OVER and (to_the_end or state.mover != seat or is_plain(state)):
            if state.keepers and state.mover != seat:
                play(state, simple_move(state, True, scorer))
            else:
                play(state, network_move(state, weights, scorer, inputs[0]))
        if state.mover == GAME_OVER:
            win, margin = outcome(state, seat, scorer)
            results[index, 0], results[index, 1] = win / UNIT, margin / UNIT
