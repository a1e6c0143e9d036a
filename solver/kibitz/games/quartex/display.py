"""Quartex in the terminal and in pictures."""

from collections.abc import Sequence

from kibitz.games.quartex import pictures
from kibitz.games.quartex.terminal import show_table
from kibitz.kit.display import Display
from kibitz.show.picture import Picture, seat_heading
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import Move, QuartexPosition


def _placements(moves: Sequence[Move]) -> list[Placement]:
    return [move for move in moves if isinstance(move, Placement)]


class QuartexDisplay(Display[QuartexPosition, Move]):
    how_to_move = "Lay a tile as FACE@x,y, with its corners clockwise from the top left: YRBP@0,0."
    how_to_follow = "Enter every player's move. If the mover is stuck, enter swap, or out if nothing in the bag fits."
    marks_moves = True

    def print_table(self, position: QuartexPosition, marked: Sequence[Move]) -> None:
        show_table(position, _placements(marked))

    def print_briefly(self, position: QuartexPosition, marked: Sequence[Move]) -> None:
        show_table(position, _placements(marked), briefly=True)

    def draw(self, position: QuartexPosition, marked: Sequence[Move]) -> Picture:
        picture = pictures.board_picture(position.board.placements, _placements(marked))
        for seat, player in enumerate(position.players):
            if hand := listed(player.hand):
                picture.add_row(seat_heading(seat, position.to_move), pictures.tiles_picture(hand))
        return picture
