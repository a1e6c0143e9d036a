"""Playouts in which everyone follows the value network, in worlds that agree with what rivals took and passed over."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.domino.judging import Judge, best_move, is_plain, judge_move, network_move, new_judge, worth_of
from kibitz.kernels.domino.playouts import outcome, simple_move
from kibitz.kernels.domino.rules import GAME_OVER, State, any_of, deal_world, play
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined
from kibitz.kernels.network import chance_of
from kibitz.kernels.randomness import seed_world
from kibitz.kernels.structs import Array, Doubles, Floats, Ints, overwrite
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Batch, Moves, Tally
from kibitz.kernels.worlds import deal_of

TEMPERATURE = 0.1  # In log-odds.
SURPRISE = 0.1  # The likelihood of a move that the network would never make. People do.
MOST_WEIGHED = 16  # Of the latest moves.
# What the network's verdict counts for. Late moves differ by less than the noise in a few hundred playouts.
PRIOR_PLAYOUTS = 300
PLAY_OUT_FROM_WALL = 4  # With so few tiles left, the final score is a better judge than the network.


class Tools(NamedTuple):
    judge: Judge
    dealt: State
    played: State


class Past(NamedTuple):
    """The moves of seats whose hands are hidden, newest first, and the table before each."""

    moves: Annotated[Ints, "turns"]
    tables: Annotated[Array[State], "turns"]


class Outlook(NamedTuple):
    """The deals that worlds are taken from, and how many turns a playout looks ahead."""

    deals: Ints
    turns: int


def new_tools(weights: Floats) -> Tools:
    return Tools(new_judge(weights), State(), State())


@inlined
def _look_ahead(state: State, seat: int, turns: int, judge: Judge) -> tuple[int, int, bool]:
    """Until `seat` ends its turn for the `turns`-th time, or to the end of the game if that is near.

    Gives the win, the margin, and whether a rival took the discard that `seat` has on offer now.
    """
    offered, taken = state.discards[seat], False
    while state.mover != GAME_OVER:
        turns -= state.mover == seat and not state.drawing
        if turns <= 0 and state.mover == seat and not state.drawing and state.wall_size > PLAY_OUT_FROM_WALL:
            _, odds, margin = best_move(state, judge)
            return int(chance_of(odds) * UNIT), int(margin * UNIT), taken
        move = network_move(state, judge)
        taken |= state.drawing != 0 and (move & offered) != 0
        play(state, move)
    win, lead = outcome(state, seat, judge.scorer)
    return win, lead, taken


@inlined
def _chance_of_move(state: State, seen: int, judge: Judge) -> float:
    """Against the best move. A `keep` is nearly always right, and so tells too little for what it costs to weigh."""
    if is_plain(state) or not (state.drawing or seen):
        return 1.0
    _, odds, margin = best_move(state, judge)
    shortfall = worth_of(odds, margin) - worth_of(*judge_move(state, seen, judge))
    return math.exp(-max(shortfall, 0) / TEMPERATURE) + SURPRISE


@kernel
def add_likelihoods(root: State, past: Past, deals: Batch, likelihoods: Doubles, tools: Tools) -> None:
    world, then = tools.dealt, tools.played
    for deal in range(deals.first, deals.end):
        overwrite(world, root)
        deal_world(world, deals.seed, deal)
        likelihoods[deal] = 1
        for turn in range(len(past.moves)):
            overwrite(then, past.tables[turn])
            seat, seen = then.mover, past.moves[turn]
            drew = then.drawing and not seen
            world.hands[seat] ^= any_of(world, world.hands[seat] & ~then.known[seat]) if drew else seen
            then.hands[seat] = world.hands[seat]
            likelihoods[deal] *= _chance_of_move(then, seen, tools.judge)


@kernel
def add_playouts(root: State, moves: Moves, worlds: Batch, tally: Tally, outlook: Outlook, tools: Tools) -> None:
    judge, dealt, played = tools
    for world in range(worlds.first, worlds.end):
        overwrite(dealt, root)
        deal_world(dealt, worlds.seed, deal_of(outlook.deals, world))
        seed_world(dealt, ~worlds.seed, world)
        for index in range(len(moves)):
            overwrite(played, dealt)
            play(played, moves[index])
            win, margin, taken = _look_ahead(played, root.mover, outlook.turns + root.drawing, judge)
            add_result(tally, index, win, margin)
            add_sequel(tally, index, taken, False)


@kernel
def first_impressions(root: State, moves: Moves, verdicts: Annotated[Doubles, "moves", 2], judge: Judge) -> None:
    """The network's log-odds and margin for each move, with no search."""
    for index in range(len(moves)):
        verdicts[index, 0], verdicts[index, 1] = judge_move(root, moves[index], judge)


@kernel
def add_priors(root: State, moves: Moves, tally: Tally, judge: Judge) -> None:
    """Start each move's tally with the network's verdict. It learned nothing of turns that are plain."""
    for index in range(0 if is_plain(root) else len(moves)):
        odds, margin = judge_move(root, moves[index], judge)
        for _playout in range(PRIOR_PLAYOUTS):
            add_result(tally, index, int(chance_of(odds) * UNIT), int(margin * UNIT))


@kernel
def play_on(
    worlds: Annotated[Array[State], "worlds"],
    move: int,
    to_the_end: bool,
    results: Annotated[Doubles, "worlds", 2],
    judge: Judge,
) -> None:
    """Play the move in each world, and go on until the mover has a choice again, or `to_the_end`.

    Where the game ends, the mover's share of the win and its margin are written in `results`.
    """
    for index in range(len(worlds)):
        state, seat = worlds[index], worlds[index].mover
        play(state, move)
        while state.mover != GAME_OVER and (to_the_end or state.mover != seat or is_plain(state)):
            if state.keepers and state.mover != seat:
                play(state, simple_move(state, True, judge.scorer))
            else:
                play(state, network_move(state, judge))
        if state.mover == GAME_OVER:
            win, margin = outcome(state, seat, judge.scorer)
            results[index, 0], results[index, 1] = win / UNIT, margin / UNIT
