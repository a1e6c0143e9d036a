"""The ways to turn, flip and recolour a table that leave all of it as it was."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from kibitz_models.history import Turn
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import ORIGIN, Cell, Placement
from kibitz_models.quartex.rules import Move, QuartexPosition
from kibitz_models.quartex.tiles import ORIENTATIONS, SYMBOLS, Orientation, Tile, tile_of


class Symmetry(NamedTuple):
    orientation: Orientation
    centre: Cell
    renaming: dict[int, int]

    def __call__(self, placement: Placement) -> Placement:
        x, y = self.orientation.moved(*(placement.cell[axis] - self.centre[axis] for axis in (0, 1)))
        face = self.orientation.applied(placement.face).translate(self.renaming)
        return Placement(face, (x + self.centre[0], y + self.centre[1]))


def _renamings(view: QuartexPosition, history: Sequence[Turn[Move]]) -> Iterator[dict[int, int]]:
    """Those that keep every pile of known tiles, and everyone's chips."""
    piles: list[Iterable[Tile]] = [listed(player.hand) for player in view.players]
    piles += [listed(view.removed), *(turn.shown for turn in history)]
    for order in permutations(range(len(SYMBOLS))):
        renaming = str.maketrans(SYMBOLS, "".join(SYMBOLS[index] for index in order))
        same_tiles = all(tile_of(tile.translate(renaming)) in pile for pile in piles for tile in pile)
        if same_tiles and all(tuple(player.chips[index] for index in order) == player.chips for player in view.players):
            yield renaming


def symmetries(view: QuartexPosition, history: Sequence[Turn[Move]]) -> list[Symmetry]:
    """Each leaves every laid tile on its own cell, so that it also keeps who laid what."""
    laid = view.board.placements
    tried = map(Symmetry._make, product(ORIENTATIONS, [laid[0].cell if laid else ORIGIN], _renamings(view, history)))
    return [symmetry for symmetry in tried if all(symmetry(placement) == placement for placement in laid)]
