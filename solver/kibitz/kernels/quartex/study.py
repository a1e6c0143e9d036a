"""Learning from what a search found in the turns of its own games."""

from typing import Annotated

from kibitz.kernels.bits import widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.lanes import WIDTH, Matrix
from kibitz.kernels.marks import inner
from kibitz.kernels.network import MARGIN_SCALE, Inputs, add_gradient, chance_of
from kibitz.kernels.quartex.judging import Judge, judge_move
from kibitz.kernels.quartex.layout import TILE_COUNT, BySeat, Table
from kibitz.kernels.quartex.rows import ROW_COUNT
from kibitz.kernels.quartex.table import lay, with_slot
from kibitz.kernels.structs import Array, Doubles, Floats, Int32s, Struct, overwrite

MOST_RATED = 6
LEVEL_WEIGHT = 0.3  # Of the error that a turn's moves share. The differences between them are what a search knows best.


class SearchedTurn(Struct):
    """The mover's view, and the moves that the search rated. They have no slot. The first was played."""

    mover: int
    hands: BySeat  # Of a rival's, only the size is read.
    in_play: int
    out: int
    bag_size: int
    count: int
    moves: Annotated[Int32s, MOST_RATED]
    wins: Annotated[Floats, MOST_RATED]
    margins: Annotated[Floats, MOST_RATED]


class SearchedGame(Struct):
    count: int
    turns: Annotated[Array[SearchedTurn], TILE_COUNT]


class Desk(Struct):
    """Room for a game, and for the moves of one turn."""

    table: Table
    seen: Annotated[Array[Inputs], MOST_RATED]
    win_errors: Annotated[Doubles, MOST_RATED]
    margin_errors: Annotated[Doubles, MOST_RATED]


@inner
def _study_turn(turn: SearchedTurn, judge: Judge, gradient: Matrix, desk: Desk) -> None:
    shared_win = shared_margin = 0.0
    for index in range(turn.count):
        move = with_slot(desk.table, widened(turn.moves[index]))
        odds, margin = judge_move(desk.table, move, Judge(judge.weights, judge.policy, desk.seen[index]))
        desk.win_errors[index] = chance_of(odds) - turn.wins[index]
        desk.margin_errors[index] = (margin - turn.margins[index]) / MARGIN_SCALE
        shared_win += desk.win_errors[index] * (1 - LEVEL_WEIGHT) / turn.count
        shared_margin += desk.margin_errors[index] * (1 - LEVEL_WEIGHT) / turn.count
    for index in range(turn.count):
        win_error, margin_error = desk.win_errors[index] - shared_win, desk.margin_errors[index] - shared_margin
        add_gradient(judge.weights, gradient, desk.seen[index], win_error, margin_error)


@kernel
def study(
    root: Table, games: Array[SearchedGame], judge: Judge, gradient: Annotated[Floats, ROW_COUNT, WIDTH], desk: Desk
) -> None:
    table = desk.table
    for game in range(len(games)):
        overwrite(table, root)
        for index in range(games[game].count):
            turn = games[game].turns[index]
            table.mover, table.in_play, table.out, table.bag_size = turn.mover, turn.in_play, turn.out, turn.bag_size
            for seat in range(table.players):
                table.hands[seat] = turn.hands[seat]
            _study_turn(turn, judge, gradient, desk)
            lay(table, with_slot(table, widened(turn.moves[0])))
