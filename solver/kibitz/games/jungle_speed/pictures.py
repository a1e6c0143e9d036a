"""Our 18 Jungle Speed shapes, in six families of three. No two are alike when turned, as cards are seen."""

import math
from collections.abc import Sequence

from kibitz.show.picture import FAINT, INK, IVORY, XY, Label, Picture, Shape, arc, rectangle
from kibitz_models.jungle_speed.cards import COLOUR_NAMES, Card, colour_of, shape_of

COLOURS = {"R": "#d93a35", "Y": "#f0b400", "G": "#1f9d55", "P": "#6b2fa0"}
Outline = tuple[XY, ...]
Layer = tuple[Outline, bool]  # An outline about the origin, and whether it is ink or a hole.


def _turned(outline: Outline, degrees: float) -> Outline:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((x * cos - y * sin, x * sin + y * cos) for x, y in outline)


def _polygon(corners: int, radius: float, degrees: float = 0) -> Outline:
    return tuple(_turned(((0, -radius),), degrees + 360 * step / corners)[0] for step in range(corners))


def _star(points: int) -> list[Layer]:
    tips, valleys = _polygon(points, 1), _polygon(points, 0.48, 180 / points)
    return [(tuple(point for pair in zip(tips, valleys, strict=True) for point in pair), True)]


def _around(outline: Outline, count: int) -> list[Layer]:
    return [(_turned(outline, 360 * step / count), True) for step in range(count)]


def _ring(centre: Outline) -> list[Layer]:
    return [(arc(0, 0, 0.92), True), (arc(0, 0, 0.64), False), (centre, True)]


def _frame(*dots: XY) -> list[Layer]:
    frame = [(rectangle(-0.82, -0.82, 1.64, 1.64), True), (rectangle(-0.6, -0.6, 1.2, 1.2), False)]
    return frame + [(arc(x * 0.28, y * 0.28, 0.2), True) for x, y in dots]


def _triangle(hole: Outline) -> list[Layer]:
    return [(tuple((x, y + 0.22) for x, y in part), ink) for part, ink in ((_polygon(3, 1.08), True), (hole, False))]


def _pinwheel(blades: int, side: int) -> list[Layer]:
    return _around(((0, 0), (0, -0.95), (0.5 * side, -0.52)), blades)


def _cross(end: Outline) -> list[Layer]:
    return _around(rectangle(-0.1, -0.7, 0.2, 0.7), 4) + _around(tuple((x, y - 0.68) for x, y in end), 4)


SHAPES: dict[str, list[Layer]] = {
    "ring with a dot": _ring(arc(0, 0, 0.33)),
    "ring with a square": _ring(_polygon(4, 0.42, 45)),
    "ring with a pentagon": _ring(_polygon(5, 0.39)),
    "star of five": _star(5),
    "star of six": _star(6),
    "star of seven": _star(7),
    "frame, dots across": _frame((-1, -1), (1, 1)),
    "frame, dots along": _frame((-1, -1), (1, -1)),
    "frame, three dots": _frame((-1, -1), (1, -1), (1, 1)),
    "triangle, upright hole": _triangle(_polygon(3, 0.44)),
    "triangle, upturned hole": _triangle(_polygon(3, 0.42, 180)),
    "triangle, round hole": _triangle(arc(0, 0, 0.3)),
    "pinwheel, right": _pinwheel(4, 1),
    "pinwheel, left": _pinwheel(4, -1),
    "pinwheel of five": _pinwheel(5, 1),
    "cross, round ends": _cross(arc(0, 0, 0.26)),
    "cross, square ends": _cross(_polygon(4, 0.33, 45)),
    "cross, pointed ends": _cross(_polygon(4, 0.32)),
}
SHAPE_NAMES = list(SHAPES)


def _arrows(card: Card) -> list[Shape]:
    outward = (
        (-0.1, -0.2),
        (-0.1, -0.58),
        (-0.3, -0.58),
        (0, -0.98),
        (0.3, -0.58),
        (0.1, -0.58),
        (0.1, -0.2),
    )
    arrow = outward if card == "outward" else tuple((x, -1.18 - y) for x, y in outward)
    fills = COLOURS.values() if card == "colour" else [INK] * 4
    return [Shape(outline, fill) for (outline, _), fill in zip(_around(arrow, 4), fills, strict=True)]


def card_picture(card: Card | None, numbered: bool = True) -> Picture:
    """2.6 units square. The corner names the colour, for those who cannot tell it."""
    picture, shape, colour = Picture(card or "no card"), shape_of(card), colour_of(card)
    picture.add(Shape(rectangle(-1.3, -1.3, 2.6, 2.6), IVORY if card else "none", INK if card else FAINT, 0.03))
    if shape and colour:
        if shape <= len(SHAPES):
            picture.title = f"{COLOUR_NAMES[colour]} {SHAPE_NAMES[shape - 1]}"
            picture.add(
                *(Shape(outline, COLOURS[colour] if ink else IVORY) for outline, ink in SHAPES[SHAPE_NAMES[shape - 1]])
            )
        else:
            picture.add(Label((0, 0), str(shape), 1.2, fill=COLOURS[colour], bold=True))
        picture.add(Label((-1.2, -1.1), f"{shape if numbered else ''}{colour}", 0.24, "start", FAINT))
    elif card:
        picture.title = f"{card} arrow"
        picture.add(*_arrows(card))
    return picture


def cards_picture(cards: Sequence[Card | None], labels: Sequence[str], across: int = 6) -> Picture:
    picture = Picture("Jungle Speed cards")
    for index, (card, label) in enumerate(zip(cards, labels, strict=True)):
        x, y = index % across * 2.3, index // across * 2.65
        picture.place(card_picture(card), x, y, 0.8)
        picture.add(Label((x + 1.04, y + 2.3), label, 0.17))
    return picture
