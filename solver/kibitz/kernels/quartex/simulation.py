"""Whole Quartex games in which every seat follows the network."""

from kibitz.kernels.jit import kernel
from kibitz.kernels.quartex.judging import best_move
from kibitz.kernels.quartex.layout import GAME_OVER
from kibitz.kernels.quartex.search import BREADTH
from kibitz.kernels.quartex.table import deal_world, outcome, play, tiles_to_lay
from kibitz.kernels.types import Floats, Ints, Records


@kernel
def network_games(
    root: Records,
    scratch: Records,
    seed: int,
    first: int,
    count: int,
    wins: Ints,
    tools: tuple[Floats, Floats, Records],
    removed_face_up: bool,
) -> int:
    table, (weights, policy, inputs), laid = scratch[0], tools, 0
    for world in range(first, first + count):
        deal_world(table, root[0], seed, world)
        table.in_play = tiles_to_lay(table) if removed_face_up else root[0].in_play
        while table.mover != GAME_OVER:
            play(table, best_move(table, BREADTH, weights, policy, inputs[0])[0])
        laid += table.laid
        for seat in range(table.players):
            wins[seat] += outcome(table, seat)[0]
    return laid
