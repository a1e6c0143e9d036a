"""Playouts that follow the value network, in worlds that agree with the history."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.fields import open_corners, parts_of
from kibitz.kernels.quartex.frames import Tools
from kibitz.kernels.quartex.history import Past, chance_of_move, deal_by_history
from kibitz.kernels.quartex.judging import best_move, judge_move, likely_move
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.narrow import prospects
from kibitz.kernels.quartex.table import deal_world, outcome, play
from kibitz.kernels.randomness import seed_world
from kibitz.kernels.structs import Doubles, Floats, Ints, overwrite
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Batch, Moves, Tally
from kibitz.kernels.worlds import deal_of

FIRST_BREADTH, BREADTH = 5, 3  # A slip in the first round is the same in many worlds, and so does not average out.
NARROWEST, WIDEST = 2, 12
# With so few tiles left, the final score is a better judge than the network. Two players have a search instead.
PLAY_OUT_FROM_TILES = 13


class Outlook(NamedTuple):
    """What worlds are dealt from, how many turns a playout looks ahead, and how widely an ending is searched."""

    deals: Ints
    past: Past
    turns: int
    breadth: int


@inlined
def tiles_left(table: Table) -> int:
    tiles: int = table.bag_size
    for seat in range(table.players):
        tiles += count_bits(table.hands[seat])
    return tiles


@kernel
def ending_breadth(root: Table, moves: int, budget: float) -> int:
    """The widest that a budget in playouts buys. Its cost is near its square, and a small bag has few worlds."""
    worlds = 1.0
    for unseen in range(root.bag_size, root.hidden[1 - root.mover % 2], -1):
        worlds *= unseen
    return min(max(int((budget / min(moves * worlds, 6 * math.sqrt(budget) + 1)) ** 0.43), NARROWEST), WIDEST)


@inlined
def _look_ahead(seat: int, outlook: Outlook, tools: Tools, tally: Tally, index: int) -> tuple[int, int]:
    """All follow the network, each from their own view, until `seat` has had the outlook's turns.

    The tally is told who takes chips up to the first of those.
    """
    table, turns = tools.world, outlook.turns
    stacks, watching, margin = table.stacks, True, 0.0
    while table.mover != GAME_OVER:
        if table.players == 2 and not table.bag_size:
            win, margin = prospects(table, outlook.breadth, tools)
            win, margin = (win, margin) if table.mover == seat else (1 - win, -margin)
            return int(win * UNIT), int(margin * UNIT)
        turns -= table.mover == seat
        is_last = turns <= 0 and (table.players == 2 or tiles_left(table) > PLAY_OUT_FROM_TILES)
        if is_last:
            move, odds, margin = best_move(table, BREADTH, tools.judge)
        else:
            move, odds = likely_move(table, FIRST_BREADTH if watching else BREADTH, tools.judge), 0.0
        if watching and table.mover == seat:
            _, cell, _ = parts_of(move)
            add_sequel(tally, index, table.stacks != stacks, open_corners(widened(table.cells[cell])) != 0)
            watching = False
        if is_last:
            return int(chance_of(odds) * UNIT), int(margin * UNIT)
        play(table, move)
    return outcome(table, seat)


@kernel
def add_likelihoods(
    root: Table, past: Past, turn: int, then: Table, deals: Batch, likelihoods: Doubles, tools: Tools
) -> None:
    """Of one turn of the past, which was made on the table `then`. The last also weighs the hands that were shown."""
    overwrite(tools.world, root)
    for deal in range(deals.first, deals.end):
        if likelihoods[deal]:
            deal_by_history(tools.world, root, past, deals.seed, deal)
            then.hands[past.seat[turn]] = past.hand[turn]
            likelihoods[deal] *= chance_of_move(then, past.move[turn], tools.judge)
            likelihoods[deal] *= past.likelihood if turn == past.turns - 1 else 1.0


@kernel
def add_playouts(root: Table, moves: Moves, worlds: Batch, tally: Tally, outlook: Outlook, tools: Tools) -> None:
    """Try each move in each of the numbered worlds, and let the network judge where that leads."""
    table = tools.world
    overwrite(table, root)
    for world in range(worlds.first, worlds.end):
        for index in range(len(moves)):
            deal_by_history(table, root, outlook.past, worlds.seed, deal_of(outlook.deals, world))
            seed_world(table, ~worlds.seed, world)
            play(table, moves[index])
            win, margin = _look_ahead(root.mover, outlook, tools, tally, index)
            add_result(tally, index, win, margin)


@kernel
def first_impressions(root: Table, moves: Moves, verdicts: Annotated[Floats, "moves", 2], tools: Tools) -> None:
    """The network's log-odds and margin for each move, with no search."""
    overwrite(tools.world, root)
    deal_world(tools.world, root, 0, 0)  # For the sizes of the hands and the bag, which are all it reads.
    for index in range(len(moves)):
        verdicts[index, 0], verdicts[index, 1] = judge_move(tools.world, moves[index], tools.judge)
