"""Quartex tiles and boards. Symbols differ in shape as well as colour, so they print in black and white."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from kibitz.show.picture import (
    ACCENT,
    FAINT,
    INK,
    IVORY,
    PAPER,
    XY,
    Label,
    Picture,
    Shape,
    arc,
    caption,
    in_a_row,
    rectangle,
)
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import Cell, Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS, Face

COLOURS = {"Y": "#f6c343", "R": "#d93a35", "B": "#3b8fe0", "P": "#6b2fa0"}
_STAR = [(0.45 if step % 2 == 0 else 0.24, step * math.pi / 8) for step in range(5)]
# The quarter of each symbol that lies in a tile's top left corner.
_QUARTERS: dict[str, tuple[XY, ...]] = {
    "Y": ((0, 0), *arc(0, 0, 0.37, 90)),
    "R": rectangle(0, 0, 0.31, 0.31),
    "B": ((0, 0), *((reach * math.cos(angle), reach * math.sin(angle)) for reach, angle in _STAR)),
    "P": ((0, 0), (0.41, 0), (0.41, 0.13), (0.13, 0.13), (0.13, 0.41), (0, 0.41)),
}
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def tile_shapes(face: Face, x: float, y: float, fill: str = IVORY, *, outlined: bool = True) -> list[Shape]:
    shapes = [Shape(rectangle(x, y, 1, 1), fill)]
    for symbol, (right, down) in zip(face, _CORNERS, strict=True):
        points = tuple((x + abs(right - u), y + abs(down - v)) for u, v in _QUARTERS[symbol])
        shapes.append(Shape(points, COLOURS[symbol], INK, 0.008))
    return [*shapes, Shape(rectangle(x, y, 1, 1), stroke=INK, width=0.018)] if outlined else shapes


def board_picture(
    laid: Sequence[Placement],
    marked: Sequence[Placement] = (),
    empty: Sequence[Cell] = (),
    free: Sequence[Cell] = (),
    *,
    is_mistake: bool = False,
) -> Picture:
    """`empty` cells must be filled, and the fainter `free` may be.

    `marked` placements are outlined and numbered. Those of a mistake have letters, so as not to be taken for an answer.
    """
    picture = Picture("Quartex board")
    picture.add(*(Shape(rectangle(*cell, 1, 1), PAPER, FAINT, 0.005) for cell in free))
    picture.add(*(Shape(rectangle(*cell, 1, 1), PAPER, INK, 0.018) for cell in empty))
    for face, cell in (*laid, *marked):
        picture.add(*tile_shapes(face, *cell))
    for index, (_, (x, y)) in enumerate(marked):
        colour, name = (INK, ascii_uppercase[index]) if is_mistake else (ACCENT, str(index + 1))
        picture.add(
            Shape(rectangle(x, y, 1, 1), stroke=colour, width=0.07),
            Shape(arc(x + 0.5, y + 0.5, 0.24), colour),
            Label((x + 0.5, y + 0.5), name, 0.32, fill=PAPER, bold=True),
        )
    xs, ys = zip(*[*(placement.cell for placement in (*laid, *marked)), *empty, *free] or [(0, 0)], strict=True)
    picture.add(*(Label((x + 0.5, min(ys) - 0.25), str(x), 0.22, fill=FAINT) for x in range(min(xs), max(xs) + 1)))
    picture.add(*(Label((min(xs) - 0.15, y + 0.5), str(y), 0.22, "end", FAINT) for y in range(min(ys), max(ys) + 1)))
    return picture


def tiles_picture(faces: Sequence[Face], width: float = 7.1) -> Picture:
    picture, across = Picture("Quartex tiles"), in_a_row(len(faces), width, 1, 1.2)
    for index, face in enumerate(faces):
        x, y = index % across * 1.2, index // across * 1.5
        picture.add(*tile_shapes(face, x, y), Label((x + 0.5, y + 1.2), face, 0.2, fill=FAINT))
    return picture


def symbol_shapes(symbol: str, x: float, y: float, scale: float) -> list[Shape]:
    """A whole symbol, centred on a point."""
    quarter = _QUARTERS[symbol][1:]
    turns = [
        [(u, v) for u, v in quarter],
        [(-v, u) for u, v in quarter],
        [(-u, -v) for u, v in quarter],
        [(v, -u) for u, v in quarter],
    ]
    return [
        Shape(
            tuple((x + u * scale, y + v * scale) for turn in turns for u, v in turn),
            COLOURS[symbol],
            INK,
            0.008,
        )
    ]


def _chips_picture(heading: str, counts: Sequence[int]) -> Picture:
    picture = caption(heading, 0.21)
    for index, (symbol, count) in enumerate(zip(SYMBOLS, counts, strict=True)):
        picture.add(
            *symbol_shapes(symbol, 1.9 + index * 0.8, 0, 0.38),
            Label((2.12 + index * 0.8, 0), str(count), 0.21, "start"),
        )
    return picture


def table_picture(position: QuartexPosition, owners: Sequence[str], width: float) -> Picture:
    """The board with room round it, and the first seats' chips and hands. Their owners are named as in `Your`."""

    def seats(room: float) -> Picture:
        side = _chips_picture("Chips untaken", position.stacks)
        for owner, player in zip(owners, position.players, strict=False):
            side.place_below(_chips_picture(f"{owner} chips", player.chips), 0.2)
            side.place_below(tiles_picture(listed(player.hand), room), 0.12)
        return side

    columns, rows = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*position.board.faces, strict=True))
    picture = board_picture(position.board.placements, free=[(x, y) for x in columns for y in rows])
    picture.place_in_width(seats, width, least=4.8)
    return picture


def legend_picture(*, with_a_tile: bool) -> Picture:
    picture = tiles_picture([SYMBOLS] * with_a_tile)
    for index, symbol in enumerate(SYMBOLS):
        picture.add(*symbol_shapes(symbol, 2.2 + index * 1.9, 0.5, 0.9))
        picture.add(Label((2.2 + index * 1.9, 1.2), f"{symbol}: {SYMBOL_NAMES[symbol]}", 0.3))
    return picture
