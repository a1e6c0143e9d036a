"""Perft and random games, which test and time the kernel."""

import numpy as np

from kibitz.kernels.quartex import perft as kernel
from kibitz.kernels.quartex.packing import pack
from kibitz.kernels.quartex.playouts import random_games
from kibitz.search.native import native_games
from kibitz.search.workers import Work
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.pieces import size
from kibitz_models.quartex import rules
from kibitz_models.quartex.rules import QuartexPosition

STEPS_A_SLICE = 200_000


def perft(position: QuartexPosition, depth: int, deadline: Deadline) -> int | None:
    """The number of move sequences of this length, a finished game counting once. None if stopped."""
    if position.bag_size:
        raise ImpossibleError("", f"perft needs an empty bag, and this one holds {counted(position.bag_size, 'tile')}")
    position = rules.deduce(position)
    for seat, player in enumerate(position.players):
        if player.active:
            position.hand_of(seat)
    position = rules.settle(position, SeededChance(0))
    if depth == 0 or position.to_move is None:
        return 1
    tables = pack(position)
    tables["bag_size"] = 0  # What is still unseen was removed face down.
    levels = np.zeros(min(depth, sum(size(player.hand) for player in position.players)), kernel.LEVEL)
    total = ply = 0
    while ply != kernel.FINISHED:
        if deadline.expired:
            return None
        leaves, ply = kernel.count_leaves(tables, levels, ply, STEPS_A_SLICE)
        total += leaves
    return total


def random_play(players: int, seed: int) -> Work:
    return native_games(random_games, pack(rules.undealt(players)), players, seed)
