"""Puzzles on their pages: how many on each, in what rows, and how large.

A page has one zoom. At a zoom of 1, each puzzle is as small as its kind allows.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from kibitz.kit.puzzle import GRADES, AnyKind
from kibitz.puzzles import typesetting as style
from kibitz.puzzles.catalogue import Proven, worked_example
from kibitz.puzzles.design import MM, Design
from kibitz.puzzles.links import CLEAR_MM, CODE_MM, code_picture
from kibitz.puzzles.typesetting import (
    Block,
    Bookmark,
    Pages,
    drawn,
    marked_up,
    side_by_side,
    squared_paper,
    stacked,
    text,
)
from kibitz.show.pdf import FONT
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError

ARRANGED_WIDTHS = (5, 6, 7, 8, 9, 10, 11, 12, 13, 16)  # In tiles.
ZOOMS = [hundredths / 100 for hundredths in range(50, 300, 2)]
SNUG, ROOMY = 1.1, 1.35
MOST_SPARE = 0.4  # Of a page. Any more becomes room to work.
MOST_UNASKED, MOST_COLUMNS = 6, 3
LARGEST_TILE, LARGEST_TO_CUT_OUT = 24 * MM, 16 * MM
NARROWEST_WORDS = 52 * MM
GAP, UNDER_THE_WORDS = 7 * MM, CLEAR_MM * MM
CUT_OUT_HEADINGS = 34 * MM


class Arranged(NamedTuple):
    """The size of a puzzle's picture when it is kept `within` a width."""

    within: int
    width: float
    height: float


class Entry:
    """`content` is the puzzle's own, unless it stands in for one that is yet to be made."""

    def __init__(self, number: int, puzzle: Proven, content: Any, design: Design, pages: Pages) -> None:
        Deadline().check()
        self.number, self.puzzle, self._site = number, puzzle, design.link
        kind = puzzle.kind
        self._ways = [Arranged(within, *kind.picture(content, None, within).size) for within in ARRANGED_WIDTHS]
        self._words: dict[float, Block] = {}
        self.is_cut_out = design.cutouts and kind.cut_outs(content, "", 2) is not None
        self._largest = LARGEST_TO_CUT_OUT if self.is_cut_out else LARGEST_TILE
        while self.is_cut_out and (pieces := kind.cut_outs(content, "", pages.width / self._largest)):
            if pieces.size[1] * self._largest <= pages.height - CUT_OUT_HEADINGS:
                break
            self._largest -= MM / 2

    def words_width(self, width: float) -> float:
        return width - ((CODE_MM + CLEAR_MM) * MM if self._site else 0)

    def words(self, width: float) -> Block:
        if width not in self._words:
            puzzle, level, room = self.puzzle, GRADES.index(self.puzzle.grade) + 1, self.words_width(width)
            dots = "\N{BLACK CIRCLE}" * level + "\N{WHITE CIRCLE}" * (len(GRADES) - level)
            grade = f'<font name="{FONT}" size="9">{dots}&nbsp;{puzzle.grade.capitalize()}</font>'
            self._words[width] = stacked(
                marked_up(f"{self.number}. {escape(puzzle.kind.title)}&nbsp; {grade}", room, style.HEADING),
                text(puzzle.task, room),
                text(f"Rating {puzzle.rating} \N{MIDDLE DOT} {puzzle.puzzle_id}", room, style.SMALL),
            )
        return self._words[width]

    def zoom_within(self, width: float) -> float:
        """The most that the width allows."""
        return width / min(way.width for way in self._ways) / (self.puzzle.kind.least_mm * MM)

    def scale(self, width: float, zoom: float) -> float:
        return min(min(zoom, self.zoom_within(width)) * self.puzzle.kind.least_mm * MM, self._largest)

    def _way(self, width: float, zoom: float) -> Arranged:
        room = width / self.scale(width, zoom) + 1e-6
        return min((way for way in self._ways if way.width <= room), key=lambda way: way.height)

    def height(self, width: float, zoom: float) -> float:
        words = max(self.words(width).height, CODE_MM * MM if self._site else 0)
        return words + UNDER_THE_WORDS + self._way(width, zoom).height * self.scale(width, zoom)

    def block(self, width: float, zoom: float) -> Block:
        top, puzzle = self.words(width), self.puzzle
        if self._site:
            code = drawn(code_picture(self._site, puzzle.puzzle_id), CODE_MM * MM)
            top = side_by_side([top, code], width - CODE_MM * MM)
        picture = drawn(puzzle.picture(self._way(width, zoom).within), self.scale(width, zoom), width)
        bookmark = Bookmark(f"{self.number}. {puzzle.kind.title}, {puzzle.grade}", 1)
        return stacked(top, picture, gap=UNDER_THE_WORDS)._replace(bookmarks=(bookmark,))


class Side(NamedTuple):
    """The puzzles of one page, each in a column of this `width`. `height` is the room for them all."""

    rows: list[Sequence[Entry]]
    width: float
    height: float
    zoom: float

    @property
    def entries(self) -> list[Entry]:
        return [entry for row in self.rows for entry in row]

    @property
    def spare(self) -> float:
        used = sum(max(entry.height(self.width, self.zoom) for entry in row) for row in self.rows)
        return self.height - used - GAP * (len(self.rows) - 1)

    @property
    def least_zoom(self) -> float:
        return min(self.zoom, *(entry.zoom_within(self.width) for entry in self.entries))

    def block(self) -> Block:
        rows = (side_by_side((e.block(self.width, self.zoom) for e in row), self.width + GAP) for row in self.rows)
        if self.spare > self.height * MOST_SPARE:
            across = (self.width + GAP) * len(self.rows[0]) - GAP
            return stacked(*rows, squared_paper(across, self.spare - GAP), gap=GAP)
        return stacked(*rows, gap=GAP + max(self.spare, 0) / len(self.rows))


def _in_columns(entries: Sequence[Entry], columns: int, width: float, height: float) -> Side:
    rows = [entries[start : start + columns] for start in range(0, len(entries), columns)]
    side = Side(rows, (width + GAP) / columns - GAP, height, 0)
    too_large = bisect_left(ZOOMS, True, key=lambda zoom: side._replace(zoom=zoom).spare < 0)
    return side._replace(zoom=ZOOMS[max(too_large - 1, 0)])


def _best_side(entries: Sequence[Entry], width: float, height: float) -> Side:
    sides = [
        _in_columns(entries, columns, width, height)
        for columns in range(1, min(MOST_COLUMNS, len(entries)) + 1)
        if columns == 1 or entries[0].words_width((width + GAP) / columns - GAP) >= NARROWEST_WORDS
    ]
    return max(sides, key=lambda side: side.least_zoom)


def _is_comfortable(side: Side, design: Design) -> bool:
    """A page may be snug for any two reasons: it is a sheet, it has only two puzzles, or no piece is cut out."""
    reasons = [design.sheet, len(side.entries) <= 2, not any(entry.is_cut_out for entry in side.entries)]
    return side.least_zoom >= (SNUG if sum(reasons) >= 2 else ROOMY)


def fullest_side(entries: Sequence[Entry], design: Design, width: float, height: float) -> Side | None:
    """With as many of the first entries as were asked for and fit, or else as fit in comfort."""
    for count in reversed(range(1, min(design.per_page or MOST_UNASKED, len(entries)) + 1)):
        side = _best_side(entries[:count], width, height)
        if side.least_zoom >= 1 if design.per_page or count == 1 else _is_comfortable(side, design):
            return side
    return None


def sides_of(entries: Sequence[Entry], design: Design, width: float, height: float) -> Iterator[Side]:
    while entries:
        yield (side := fullest_side(entries, design, width, height) or _best_side(entries[:1], width, height))
        entries = entries[len(side.entries) :]


def check_fit(contents: Iterable[tuple[AnyKind, Any]], design: Design, pages: Pages, height: float) -> None:
    """Refuses a layout in which a page full of any one of these would be too small."""
    if not (asked := design.per_page) or asked == 1:
        return
    entries = [Entry(1000, worked_example(kind), content, design, pages) for kind, content in contents]
    for count in range(2, asked + 1):
        cramped = next((e for e in entries if _best_side([e] * count, pages.width, height).least_zoom < 1), None)
        if cramped:
            kind = cramped.puzzle.kind
            raise KibitzError(
                "per_page",
                f"{asked} puzzles a page would make a cell or tile of {kind.title} smaller than {kind.least_mm} mm: "
                f"on {design.paper} paper, at most {count - 1} will fit",
            )
