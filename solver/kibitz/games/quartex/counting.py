"""Perft, and whole games inside a kernel."""

from typing import Any

import numpy as np

from kibitz.kernels.network import new_inputs
from kibitz.kernels.quartex import perft as kernel
from kibitz.kernels.quartex.packing import pack, pack_tiles
from kibitz.kernels.quartex.playouts import random_games
from kibitz.kernels.quartex.simulation import network_games
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import Ints, copy_of
from kibitz.search.native import native_games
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


def whole_games(players: int, seed: int, options: Json, at_random: bool) -> Work:
    set_up, games = Options.read(options), random_games if at_random else network_games

    def tools() -> tuple[Any, ...]:
        return () if at_random else ((*network_for(players), new_inputs()), set_up.removed_face_up)

    from_empty_table = native_games(games, pack(rules.undealt(players)), players, seed, tools)

    def from_starting_tile(first: int, count: int) -> Ints:
        """The rules deal each game, since the kernel's deal cannot settle a first player who is stuck."""
        sums, further = np.zeros(players + 1, np.int64), tools()
        for number in range(first, first + count):
            start = rules.deal(players, SeededChance(f"{seed} {number} start"), None, **set_up.model_dump())
            root = pack(start)
            if start.removed_face_down:
                root["in_play"] |= pack_tiles(listed(start.removed))
            sums[-1] += games(root, copy_of(root), seed, number, 1, sums, *further)
        return sums

    return from_starting_tile if set_up.starting_tile else from_empty_table
