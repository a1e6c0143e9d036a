"""Domino tiles, alone and in groups."""

from collections.abc import Sequence

from kibitz.show.picture import INK, IVORY, PAPER, Label, Picture, Shape, arc, caption, in_a_row, rectangle
from kibitz_models.domino.scoring import Grouping
from kibitz_models.domino.tiles import Domino

HALF = 0.7
STEP = HALF + 0.15
# Which of the nine places in a half hold a pip, row by row.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


def _half(number: int, x: float, y: float) -> list[Shape | Label]:
    parts: list[Shape | Label] = [Shape(rectangle(x, y, HALF, HALF), IVORY, INK)]
    if number >= len(_PIPS):
        return [*parts, Label((x + HALF / 2, y + HALF / 2), str(number), 0.36, bold=True)]
    places = (divmod(int(place), 3) for place in _PIPS[number])
    return parts + [
        Shape(arc(x + HALF * (0.24 + 0.26 * column), y + HALF * (0.24 + 0.26 * row), 0.06), INK)
        for row, column in places
    ]


def tiles_picture(tiles: Sequence[Domino], suit: int | None = None, width: float = 8, label: str = "") -> Picture:
    """Tiles stand upright, with their group's suit on top, and any label across the middle."""
    picture, across = Picture("Domino tiles"), in_a_row(len(tiles), width, HALF, STEP)
    for index, tile in enumerate(tiles):
        top, bottom = sorted(tile, key=lambda number: number != suit)
        x, y = index % across * STEP, index // across * (2 * HALF + 0.2)
        picture.add(*_half(top, x, y), *_half(bottom, x, y + HALF))
        if label:
            tag = rectangle(x + HALF / 2 - 0.16, y + HALF - 0.08, 0.32, 0.16)
            picture.add(Shape(tag, PAPER, INK, 0.008), Label((x + HALF / 2, y + HALF), label, 0.12))
    return picture


def grouping_picture(split: Grouping, width: float = 0) -> Picture:
    """Groups stand side by side as far as the width allows."""
    parts = [(f"Suit {group.suit}: {group.points:+}", tiles_picture(group.tiles, group.suit)) for group in split.groups]
    if split.singles:
        cost = split.score - sum(group.points for group in split.groups)
        parts.append((f"Singles: {cost:+}", tiles_picture(split.singles)))
    rows: list[Picture] = []
    for heading, tiles in parts:
        (part := caption(heading)).place_below(tiles, 0.08)
        if rows and rows[-1].size[0] + 0.5 + part.size[0] <= width:
            rows[-1].place_beside(part, 0.5)
        else:
            rows.append(part)
    picture = caption(f"Score {split.score}", 0.36, bold=True)
    picture.title = "Domino grouping"
    for row in rows:
        picture.place_below(row, 0.25)
    return picture
