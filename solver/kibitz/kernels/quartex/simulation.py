"""Whole Quartex games in which every seat follows the network."""

from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.frames import Tools
from kibitz.kernels.quartex.judging import best_move
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.search import BREADTH
from kibitz.kernels.quartex.table import deal_world, outcome, play, tiles_to_lay
from kibitz.kernels.structs import Ints, overwrite
from kibitz.kernels.types import Batch


@kernel
def network_games(root: Table, games: Batch, wins: Ints, removed_face_up: bool, tools: Tools) -> int:
    table, laid = tools.world, 0
    overwrite(table, root)
    for game in range(games.first, games.end):
        deal_world(table, root, games.seed, game)
        table.in_play = tiles_to_lay(table) if removed_face_up else root.in_play
        while table.mover != GAME_OVER:
            play(table, best_move(table, BREADTH, tools.judge)[0])
        laid += table.laid
        for seat in range(table.players):
            wins[seat] += outcome(table, seat)[0]
    return laid
