"""A picture as plain shapes, so that one drawing can become SVG or a printed page. A tile is one unit wide."""

import math
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape

from kibitz_models.words import as_written

XY = tuple[float, float]
INK = "#23262d"
FAINT = "#6b7280"
PAPER = "#ffffff"
IVORY = "#fbf8f0"
SHADE = "#e4e4e4"
ACCENT = "#047857"
PIXELS_A_UNIT = 64
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Shape:
    points: tuple[XY, ...]
    fill: str = "none"
    stroke: str = "none"
    width: float = 0.02
    dash: float = 0.0  # The length of each dash of the outline, and of each gap.


@dataclass(frozen=True)
class Label:
    """`at` is the middle of the line's height, and its start, middle or end as `anchor` says."""

    at: XY
    text: str
    size: float = 0.26
    anchor: str = "middle"
    fill: str = INK
    bold: bool = False
    room: float | None = None  # A width that it is known to keep within.

    @property
    def baseline(self) -> float:
        return self.at[1] + self.size * 0.35

    @property
    def corners(self) -> tuple[XY, XY]:
        """A generous guess, since the viewer chooses the font."""
        width = self.room or len(self.text) * self.size * 0.62
        left = self.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return (left, self.at[1] - self.size * 0.6), (left + width, self.at[1] + self.size * 0.6)


def rectangle(x: float, y: float, width: float, height: float) -> tuple[XY, ...]:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def arc(x: float, y: float, radius: float, degrees: int = 360) -> tuple[XY, ...]:
    angles = map(math.radians, range(0, degrees + 1, 10))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


@dataclass
class Picture:
    title: str = ""
    parts: list[Shape | Label] = field(default_factory=list)

    def add(self, *parts: Shape | Label) -> None:
        self.parts += parts

    def place(self, other: "Picture", x: float, y: float, scale: float = 1.0) -> None:
        """Add another picture with its top left corner at `x`, `y`."""
        left, top, _, _ = other.bounds

        def moved(point: XY) -> XY:
            return x + (point[0] - left) * scale, y + (point[1] - top) * scale

        for part in other.parts:
            if isinstance(part, Label):
                self.add(replace(part, at=moved(part.at), size=part.size * scale, room=part.room and part.room * scale))
            else:
                points = tuple(map(moved, part.points))
                self.add(replace(part, points=points, width=part.width * scale, dash=part.dash * scale))

    def place_below(self, other: "Picture", gap: float = 0.4) -> None:
        left, _, _, bottom = self.bounds
        self.place(other, left, bottom + gap)

    def add_row(self, heading: str, row: "Picture") -> None:
        self.place_below(caption(heading), 0.3)
        if row.parts:
            self.place_below(row, 0.1)

    def place_beside(self, other: "Picture", gap: float = 0.5) -> None:
        _, top, right, _ = self.bounds
        self.place(other, right + gap, top)

    def place_in_width(self, arranged: Callable[[float], "Picture"], width: float, least: float) -> None:
        """Beside, if that leaves it the least width that it needs, or else below. `arranged` keeps within a width."""
        own = self.size[0]
        if (beside := width - own - 0.5) >= least:
            self.place_beside(arranged(beside), 0.5)
        else:
            self.place_below(arranged(max(width, own)), 0.3)

    @property
    def size(self) -> XY:
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        points = [p for part in self.parts for p in (part.corners if isinstance(part, Label) else part.points)]
        xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def svg(self, margin: float = 0.3) -> str:
        left, top, right, bottom = self.bounds
        x, y, width, height = (
            _pixels(v) for v in (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
        )
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
                f'viewBox="{x} {y} {width} {height}" font-family="sans-serif" stroke-linejoin="round">',
                f"<title>{_text(self.title)}</title>",
                f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>',
                *map(_element, self.parts),
                "</svg>\n",
            ]
        )


def _pixels(units: float) -> str:
    return f"{units * PIXELS_A_UNIT:.1f}".removesuffix(".0")


def _text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", as_written(text)), quote=False)


def _element(part: Shape | Label) -> str:
    if isinstance(part, Shape):
        points = " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in part.points)
        outline = f'stroke="{part.stroke}" stroke-width="{_pixels(part.width)}"'
        outline += f' stroke-dasharray="{_pixels(part.dash)}"' if part.dash else ""
        return f'<polygon points="{points}" fill="{part.fill}" {outline}/>'
    return (
        f'<text x="{_pixels(part.at[0])}" y="{_pixels(part.baseline)}" fill="{part.fill}" '
        f'font-size="{_pixels(part.size)}" font-weight="{"bold" if part.bold else "normal"}" '
        f'text-anchor="{part.anchor}">{_text(part.text)}</text>'
    )


def in_a_row(pieces: int, width: float, side: float, step: float) -> int:
    """How many pieces to draw in a row: for the fewest rows within the width, as even as they can be."""
    rows = math.ceil(pieces / max(int((width - side) / step) + 1, 1))
    return math.ceil(pieces / rows) if rows else 1


def caption(text: str, size: float = 0.26, bold: bool = False) -> Picture:
    return Picture(parts=[Label((0, 0), text, size, "start", bold=bold)])


def paragraph(
    text: str, size: float, width: float, *, bold: bool = False, letter_width: float = 0.56, fill: str = INK
) -> Picture:
    """`letter_width` is that of English in DejaVu Sans, the widest font that a viewer is likely to choose."""
    lines = textwrap.wrap(text, int(width / (size * letter_width * (1.12 if bold else 1))), break_on_hyphens=False)
    return lines_of(lines, size, width, bold=bold, fill=fill)


def lines_of(lines: list[str], size: float, width: float, *, bold: bool = False, fill: str = INK) -> Picture:
    labels = (Label((0, row * size * 1.35), line, size, "start", fill, bold, width) for row, line in enumerate(lines))
    return Picture(parts=list(labels))


def seat_heading(seat: int, to_move: int | None) -> str:
    return f"Seat {seat}{', to move' if seat == to_move else ''}"
