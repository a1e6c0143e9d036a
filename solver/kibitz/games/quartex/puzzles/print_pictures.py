"""Pictures made for paper: the pencil grid and its list of tiles, and tiles to cut out."""

from collections.abc import Sequence

from kibitz.games.quartex.pictures import symbol_shapes, tile_shapes
from kibitz.games.quartex.puzzles.pencil import grid_points
from kibitz.kit.puzzle import Size
from kibitz.show.picture import FAINT, INK, IVORY, PAPER, SHADE, Label, Picture, Shape, arc, in_a_row, rectangle
from kibitz_models.quartex.board import Mark
from kibitz_models.quartex.tiles import Orientation, Tile

WRITING_ROOM, DASH = 0.25, 0.0392  # Twenty dashes to a ring.
LISTED_SIDE, LISTED_STEP = 0.68, 0.84
_LISTED_CORNERS = ((0.18, 0.18), (0.5, 0.18), (0.5, 0.5), (0.18, 0.5))


def grid_picture(size: Size, given: Sequence[Mark], written: Sequence[Mark]) -> Picture:
    """A point to write in has a ring, which stays round an answer. It is dashed, so as not to be taken for a circle."""
    picture, columns, rows = Picture("Quartex grid"), range(size.width), range(size.height)
    picture.add(*(Shape(rectangle(x, y, 1, 1), IVORY, INK, 0.014) for x in columns for y in rows))
    if not written:  # An answer is printed too small for rulers.
        picture.add(*(Label((x + 0.5, -0.3), str(x), 0.2, fill=FAINT) for x in columns))
        picture.add(*(Label((-0.3, y + 0.5), str(y), 0.2, fill=FAINT) for y in rows))
    marks = {mark.point: mark for mark in (*given, *written)}
    for point in grid_points(size):
        mark, (x, y) = marks.get(point), (axis + 0.5 for axis in point)
        picture.add(Shape(arc(x, y, WRITING_ROOM), PAPER, "none" if mark in given else FAINT, 0.012, DASH))
        if mark:
            picture.add(*symbol_shapes(mark.symbol, x, y, 0.54 if mark in given else 0.42))
    return picture


def tile_list(tiles: Sequence[Tile], width: float) -> Picture:
    """Whole symbols, as in the grid: quarters this small would be hard to tell apart."""
    picture, across = Picture("Quartex tiles"), in_a_row(len(tiles), width, LISTED_SIDE, LISTED_STEP)
    for index, tile in enumerate(tiles):
        x, y = index % across * LISTED_STEP, index // across * (LISTED_SIDE + 0.34)
        picture.add(Shape(rectangle(x, y, LISTED_SIDE, LISTED_SIDE), PAPER, INK, 0.012))
        for symbol, (right, down) in zip(tile, _LISTED_CORNERS, strict=True):
            picture.add(*symbol_shapes(symbol, x + right, y + down, 0.3))
        picture.add(Label((x + LISTED_SIDE / 2, y + LISTED_SIDE + 0.14), tile, 0.2))
    return picture


def folding_picture(tiles: Sequence[Tile], label: str, width: float) -> Picture:
    """Each tile beside its mirror image, to be folded back to back. The back is shaded, and says so."""
    picture, across = Picture("Tiles to cut out"), in_a_row(len(tiles), width, 2, 2.12)
    for index, tile in enumerate(tiles):
        x, y = index % across * 2.12, index // across * 1.12
        back = Orientation(flipped=True, turns=0).applied(tile)
        picture.add(
            *tile_shapes(tile, x, y, PAPER, outlined=False), *tile_shapes(back, x + 1, y, SHADE, outlined=False)
        )
        picture.add(Shape(rectangle(x, y, 2, 1), stroke=INK, width=0.018))
        picture.add(*(Shape(rectangle(x + 0.993, y + dash / 10, 0.014, 0.05), INK) for dash in range(10)))
        picture.add(Label((x + 0.5, y + 0.5), tile, 0.14, bold=True), Label((x + 1.5, y + 0.5), f"{label}: back", 0.14))
    return picture
