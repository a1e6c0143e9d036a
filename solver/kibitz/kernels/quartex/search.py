"""Playouts that follow the value network, in worlds that agree with the history."""

import math

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.jit import inlined, kernel
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.fields import open_corners, parts_of
from kibitz.kernels.quartex.frames import Tools
from kibitz.kernels.quartex.history import deal_by_history, likelihood_of
from kibitz.kernels.quartex.judging import best_move, judge_move
from kibitz.kernels.quartex.layout import GAME_OVER
from kibitz.kernels.quartex.narrow import prospects
from kibitz.kernels.quartex.table import deal_world, outcome, play
from kibitz.kernels.randomness import seed_world
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Doubles, Floats, Ints, Record, Records
from kibitz.kernels.worlds import deal_of

BREADTH = 3
NARROWEST, WIDEST = 2, 12
PLAY_OUT_FROM_TILES = 13  # With so few tiles left to lay, the final score is a better judge than the network.


@inlined
def tiles_left(table: Record) -> int:
    tiles: int = table.bag_size
    for seat in range(table.players):
        tiles += count_bits(table.hands[seat])
    return tiles


@kernel
def ending_breadth(root: Records, moves: int, budget: float) -> int:
    """The widest that a budget in playouts buys. Its cost is near its square, and a small bag has few worlds."""
    worlds = 1.0
    for unseen in range(root[0].bag_size, root[0].hidden[1 - root[0].mover % 2], -1):
        worlds *= unseen
    return min(max(int((budget / min(moves * worlds, 6 * math.sqrt(budget) + 1)) ** 0.43), NARROWEST), WIDEST)


@inlined
def _look_ahead(
    table: Record, seat: int, turns: int, breadth: int, tools: Tools, tally: Ints, index: int
) -> tuple[int, int]:
    """All follow the network, each from their own view, until `seat` has had `turns` more turns.

    The tally is told who takes chips up to the first of those.
    """
    weights, policy, inputs, _, _ = tools
    stacks, watching = table.stacks, True
    while table.mover != GAME_OVER:
        if table.players == 2 and not table.bag_size:
            win, margin = prospects(table, breadth, tools)
            win, margin = (win, margin) if table.mover == seat else (1 - win, -margin)
            return int(win * UNIT), int(margin * UNIT)
        move, odds, margin = best_move(table, BREADTH, weights, policy, inputs[0])
        if watching and table.mover == seat:
            _, cell, _ = parts_of(move)
            add_sequel(tally, index, table.stacks != stacks, open_corners(widened(table.cells[cell])) != 0)
            watching = False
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
    breadth: int,
    tools: Tools,
) -> None:
    """Try each move in each of the numbered worlds, and let the network judge where that leads."""
    table = scratch[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            deal_by_history(table, root[0], past[0], seed, deal_of(deals, world))
            seed_world(table, ~seed, world)
            play(table, moves[index])
            win, margin = _look_ahead(table, root[0].mover, turns, breadth, tools, tally, index)
            add_result(tally, index, win, margin)


@kernel
def first_impressions(
    root: Records, scratch: Records, moves: Ints, weights: Floats, inputs: Records, verdicts: Floats
) -> None:
    """The network's log-odds and margin for each move, with no search."""
    deal_world(scratch[0], root[0], 0, 0)  # For the sizes of the hands and the bag, which are all it reads.
    for index in range(len(moves)):
        verdicts[index, 0], verdicts[index, 1] = judge_move(scratch[0], moves[index], weights, inputs[0])
