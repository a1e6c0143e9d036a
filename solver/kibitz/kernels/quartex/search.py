"""Playouts that follow the value network, in worlds that agree with the history."""

import numpy as np

from kibitz.kernels.bits import count_bits
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.endgame import Tools, margin_bound
from kibitz.kernels.quartex.history import deal_by_history, likelihood_of
from kibitz.kernels.quartex.judging import best_move, judge_move
from kibitz.kernels.quartex.layout import GAME_OVER
from kibitz.kernels.quartex.table import deal_world, outcome, play
from kibitz.kernels.randomness import seed_world
from kibitz.kernels.tally import add_result
from kibitz.kernels.types import UNIT, Doubles, Floats, Ints, Record, Records
from kibitz.kernels.worlds import deal_of

BREADTH = 3
# By the turns ahead: two players with an empty bag and so few tiles play exactly.
SOLVED_FROM_TILES = np.array([6, 7, 8, 8, 9, 10])
PLAY_OUT_FROM_TILES = 13  # With so few tiles left to lay, the final score is a better judge than the network.


@inlined
def tiles_left(table: Record) -> int:
    tiles: int = table.bag_size
    for seat in range(table.players):
        tiles += count_bits(table.hands[seat])
    return tiles


@inner
def solved_result(table: Record, seat: int, tools: Tools) -> tuple[int, int]:
    """A seat's share of the win under best play, and the network's guess at its margin. Exact margins are dear."""
    weights, policy, inputs, _, _ = tools
    _, _, margin = best_move(table, 1, weights, policy, inputs[0])
    bound = margin_bound(table, 1, tools)
    if bound == 0:
        bound = margin_bound(table, bound, tools)
    win = ((bound > 0) + (bound >= 0)) * UNIT // 2
    margin = (max(margin, bound) if bound > 0 else min(margin, bound) if bound else 0) * UNIT
    return (win, int(margin)) if table.mover == seat else (UNIT - win, -int(margin))


@inlined
def _look_ahead(table: Record, seat: int, turns: int, tools: Tools) -> tuple[int, int]:
    """All follow the network, each from their own view, until `seat` has had `turns` more turns."""
    weights, policy, inputs, _, _ = tools
    solved_from = SOLVED_FROM_TILES[min(turns, len(SOLVED_FROM_TILES)) - 1] if table.players == 2 else 0
    while table.mover != GAME_OVER:
        if not table.bag_size and tiles_left(table) <= solved_from:
            return solved_result(table, seat, tools)
        move, odds, margin = best_move(table, BREADTH, weights, policy, inputs[0])
        turns -= table.mover == seat
        if turns <= 0 and tiles_left(table) > PLAY_OUT_FROM_TILES:
            return int(chance_of(odds) * UNIT), int(margin * UNIT)
        play(table, move)
    return outcome(table, seat)


@kernel
def add_likelihoods(
    root: Records,
    scratch: Records,
    seed: int,
    first: int,
    count: int,
    likelihoods: Doubles,
    past: Records,
    earlier: Records,
    weights: Floats,
    policy: Floats,
    inputs: Records,
) -> None:
    for deal in range(first, first + count):
        deal_by_history(scratch[0], root[0], past[0], seed, deal)
        likelihoods[deal] = likelihood_of(past[0], earlier, weights, policy, inputs[0])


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
    past: Records,
    turns: int,
    tools: Tools,
) -> None:
    """Try each move in each of the numbered worlds, and let the network judge where that leads."""
    table = scratch[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            deal_by_history(table, root[0], past[0], seed, deal_of(deals, world))
            seed_world(table, ~seed, world)
            play(table, moves[index])
            win, margin = _look_ahead(table, root[0].mover, turns, tools)
            add_result(tally, index, win, margin)


@kernel
def first_impressions(
    root: Records, scratch: Records, moves: Ints, weights: Floats, inputs: Records, verdicts: Floats
) -> None:
    """The network's log-odds and margin for each move, with no search."""
    deal_world(scratch[0], root[0], 0, 0)  # For the sizes of the hands and the bag, which are all it reads.
    for index in range(len(moves)):
        verdicts[index, 0], verdicts[index, 1] = judge_move(scratch[0], moves[index], weights, inputs[0])
