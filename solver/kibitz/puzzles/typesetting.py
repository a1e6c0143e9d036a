"""A book's styles, blocks and pages, whatever is printed on them. Lengths are in points, and `y` runs down."""

import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from kibitz.puzzles.design import MM, PAPERS, Design
from kibitz.show.pdf import BOLD, FONT, draw
from kibitz.show.picture import FAINT, INK, Picture, Shape, rectangle
from kibitz_models.deadline import Deadline

USUAL_TITLE = "Kibitz puzzles"
FOOT, SQUARE = 6 * MM, 12 * MM
RULED = "#b8b8b8"

TEXT = ParagraphStyle("text", fontName=FONT, bulletFontName=FONT, fontSize=9, leading=12, spaceAfter=4, textColor=INK)
FIGURE = ParagraphStyle("figure", TEXT, alignment=TA_RIGHT)
CAPTION = ParagraphStyle("caption", TEXT, fontSize=8, leading=10.5, spaceAfter=2)
STEP = ParagraphStyle("step", CAPTION, leftIndent=15, bulletFontSize=8)
SMALL = ParagraphStyle("small", TEXT, fontSize=7, leading=9, spaceAfter=0, textColor=FAINT)
HEADING = ParagraphStyle("heading", TEXT, fontName=BOLD, fontSize=11, leading=14, spaceAfter=2)
SECTION = ParagraphStyle("section", HEADING, fontSize=17, leading=22, spaceAfter=7)
CENTRED = ParagraphStyle("centred", TEXT, fontSize=11, leading=16, alignment=TA_CENTER)
AUTHOR = ParagraphStyle("author", CENTRED, fontSize=15, leading=20, spaceAfter=12)
TITLE = ParagraphStyle("title", CENTRED, fontName=BOLD, fontSize=28, leading=35, spaceAfter=14)
LONG_TITLE = ParagraphStyle("long title", TITLE, fontSize=18, leading=23)
ASIDE = ParagraphStyle("aside", CENTRED, fontSize=8, leading=11, textColor=FAINT)


class Bookmark(NamedTuple):
    title: str
    level: int = 0


class Block(NamedTuple):
    """What keeps to one page. Each part is drawn with its top left corner at the origin."""

    height: float
    parts: tuple[tuple[float, float, Callable[[Any], None]], ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()


def marked_up(markup: str, width: float, style: Any = TEXT, bullet: str | None = None) -> Block:
    paragraph = Paragraph(markup, style, bullet)
    _, height = paragraph.wrap(width, 1e6)
    return Block(height + style.spaceAfter, ((0, 0, lambda canvas: paragraph.drawOn(canvas, 0, -height)),))


def text(words: str, width: float, style: Any = TEXT) -> Block:
    return marked_up(escape(words), width, style)


def section(title: str, width: float) -> Block:
    return text(title, width, SECTION)._replace(bookmarks=(Bookmark(title),))


def drawn(picture: Picture, scale: float, centred_in: float | None = None) -> Block:
    width, height = (side * scale for side in picture.size)
    left = (centred_in - width) / 2 if centred_in else 0
    return Block(height, ((left, height, lambda canvas: draw(canvas, picture, scale)),))


def squared_paper(width: float, height: float) -> Block:
    columns, rows = range(int(width // SQUARE)), range(int(height // SQUARE))
    squares = [Shape(rectangle(x, y, 1, 1), stroke=RULED, width=0.012) for x in columns for y in rows]
    return drawn(Picture(parts=list(squares)), SQUARE, width)


def fitting_scale(picture: Picture, width: float, height: float, largest: float) -> float:
    across, down = picture.size
    return min(width / across, height / down, largest)


def _together(placed: Sequence[tuple[float, float, Block]]) -> Block:
    return Block(
        max((top + block.height for _, top, block in placed), default=0),
        tuple((left + x, top + y, part) for left, top, block in placed for x, y, part in block.parts),
        tuple(bookmark for *_, block in placed for bookmark in block.bookmarks),
    )


def stacked(*blocks: Block, gap: float = 0) -> Block:
    placed, top = [], 0.0
    for block in blocks:
        placed.append((0.0, top, block))
        top += block.height + gap
    return _together(placed)


def side_by_side(blocks: Iterable[Block], step: float) -> Block:
    return _together([(index * step, 0, block) for index, block in enumerate(blocks)])


def _filled(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    pages, room = list[list[Block]](), 0.0
    for block in blocks:
        if not pages or block.height > room:
            pages.append([])
            room = height
        pages[-1].append(block)
        room -= block.height
    return pages


def spread(blocks: Sequence[Block], height: float) -> list[Block]:
    """Over as few pages as will hold them. The last takes blocks from those before it until it is half full."""
    pages = _filled(blocks, height)
    for later in reversed(range(1, len(pages))):
        earlier, used = pages[later - 1], sum(block.height for block in pages[later])
        while used < height / 2 and len(earlier) > 1 and used < sum(block.height for block in earlier[:-1]):
            used += earlier[-1].height
            pages[later].insert(0, earlier.pop())
    return [stacked(*page) for page in pages]


class Pages:
    """`width` and `height` are those of the room within the margins."""

    def __init__(self, design: Design) -> None:
        self._design, self._paper = design, PAPERS[design.paper]
        self.width = (self._paper.width - self._paper.margin - self._paper.inner_margin) * MM
        self.height = (self._paper.height - 2 * self._paper.margin) * MM - FOOT

    def pdf(self, pages: Iterable[Block]) -> bytes:
        design, paper, stored = self._design, self._paper, io.BytesIO()
        canvas = Canvas(stored, (paper.width * MM, paper.height * MM), invariant=True, initialFontName=FONT, lang="en")
        canvas.setTitle(design.title or USUAL_TITLE)
        canvas.setAuthor(design.author or "Kibitz")
        canvas.setSubject("Puzzles with exactly one answer")
        canvas.setCreator("Kibitz")
        for number, page in enumerate(Deadline().watching(pages), 1):
            canvas.translate(
                (paper.inner_margin if number % 2 else paper.margin) * MM, (paper.height - paper.margin) * MM
            )
            for x, y, part in page.parts:
                canvas.saveState()
                canvas.translate(x, -y)
                part(canvas)
                canvas.restoreState()
            for index, bookmark in enumerate(page.bookmarks):
                canvas.bookmarkPage(key := f"{number}.{index}")
                canvas.addOutlineEntry(bookmark.title, key, bookmark.level, closed=True)
            if number > 1 or design.sheet:
                canvas.setFont(FONT, 8)
                canvas.drawCentredString(self.width / 2, -self.height - FOOT, str(number))
            canvas.showPage()
        canvas.save()
        return stored.getvalue()
