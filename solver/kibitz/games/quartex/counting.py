"""Perft, and whole games inside a kernel."""

from functools import partial

import numpy as np

from kibitz.kernels.quartex import perft as kernel
from kibitz.kernels.quartex.frames import new_tools
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.packing import pack, pack_tiles
from kibitz.kernels.quartex.playouts import random_games
from kibitz.kernels.quartex.simulation import network_games
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.structs import Ints
from kibitz.kernels.types import Batch
from kibitz.search.native import native_games, per_thread
from kibitz.search.workers import Work
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.pieces import listed, size
from kibitz_models.quartex import rules
from kibitz_models.quartex.game import Options
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.schema import Json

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
    table = pack(position)
    table.bag_size = 0  # What is still unseen was removed face down.
    levels = kernel.Level.array(min(depth, sum(size(player.hand) for player in position.players)))
    total = ply = 0
    while ply != kernel.FINISHED:
        if deadline.expired:
            return None
        leaves, ply = kernel.count_leaves(table, levels, ply, STEPS_A_SLICE)
        total += leaves
    return total


def whole_games(players: int, seed: int, options: Json, at_random: bool) -> Work:
    set_up, tools = Options.read(options), per_thread(lambda: new_tools(network_for(players)))

    def play(root: Table, games: Batch, wins: Ints) -> int:
        if at_random:
            return random_games(root, Table(), games, wins)
        return network_games(root, games, wins, set_up.removed_face_up, tools())

    from_empty_table = native_games(partial(play, pack(rules.undealt(players))), players, seed)

    def from_starting_tile(first: int, count: int) -> Ints:
        """The rules deal each game, since the kernel's deal cannot settle a first player who is stuck."""
        sums = np.zeros(players + 1, np.int64)
        for number in range(first, first + count):
            start = rules.deal(players, SeededChance(f"{seed} {number} start"), None, **set_up.model_dump())
            root = pack(start)
            if start.removed_face_down:
                root.in_play |= pack_tiles(listed(start.removed))
            sums[-1] += play(root, Batch(seed, number, number + 1), sums)
        return sums

    return from_starting_tile if set_up.starting_tile else from_empty_table
