"""A book's papers, styles and pages, whatever is printed on them."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib import pagesizes
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Paragraph, Spacer
from reportlab.platypus.flowables import DocIf

from kibitz.show.pdf import BOLD, FONT, draw
from kibitz.show.picture import FAINT, INK, Picture
from kibitz_models.deadline import Deadline

PAPERS = {"a4": (pagesizes.A4, 18 * mm), "letter": (pagesizes.LETTER, 18 * mm), "a5": (pagesizes.A5, 13 * mm)}
FOOT = 5 * mm

TEXT = ParagraphStyle("text", fontName=FONT, bulletFontName=FONT, fontSize=9, leading=12.5, spaceAfter=5, textColor=INK)
STEP = ParagraphStyle("step", TEXT, fontSize=7.5, leading=10, spaceAfter=1.5, leftIndent=17, bulletFontSize=7.5)
HEADING = ParagraphStyle("heading", TEXT, fontName=BOLD, fontSize=11.5, leading=15, spaceBefore=10, spaceAfter=3)
SECTION = ParagraphStyle("section", HEADING, fontSize=18, leading=23, spaceBefore=0, spaceAfter=6)
CENTRED = ParagraphStyle("centred", TEXT, fontSize=11, leading=16, alignment=TA_CENTER)
TITLE = ParagraphStyle("title", CENTRED, fontName=BOLD, fontSize=28, leading=35, spaceAfter=14)
LONG_TITLE = ParagraphStyle("long title", TITLE, fontSize=18, leading=23)
ASIDE = ParagraphStyle("aside", CENTRED, fontSize=8, leading=11, textColor=FAINT)


def text(words: str, style: Any = TEXT, bullet: str | None = None) -> Any:
    return Paragraph(escape(words), style, bullet)


class Drawn(Flowable):  # type: ignore[misc]
    def __init__(self, picture: Picture, scale: float, align: str = "CENTER") -> None:
        super().__init__()
        self._picture, self._scale, self.hAlign = picture, scale, align
        self.width, self.height = (side * scale for side in picture.size)

    def draw(self) -> None:
        draw(self.canv, self._picture, self._scale)


def fitted(picture: Picture, width: float, height: float, largest: float, align: str = "CENTER") -> Drawn:
    return Drawn(picture, min(width / picture.size[0], height / picture.size[1], largest), align)


class Pages:
    def __init__(self, paper: str) -> None:
        self._size, self._margin = PAPERS[paper]
        self.width, self.height = self._size[0] - 2 * self._margin, self._size[1] - 2 * self._margin - FOOT

    def height_of(self, block: Iterable[Any]) -> float:
        heights = (
            part.wrap(self.width, self.height)[1] + part.getSpaceBefore() + part.getSpaceAfter() for part in block
        )
        return float(sum(heights))

    def new_leaf(self) -> Iterator[Any]:
        """Goes on to an odd page, which has nothing before it on its back."""
        yield PageBreak()
        yield DocIf("doc.page % 2 == 0", [Spacer(0, self.height / 2), text("This page is blank.", ASIDE), PageBreak()])

    def one_sided(self, blocks: Sequence[list[Any]], on_the_back: str) -> Iterator[Any]:
        """On odd pages alone, so that printing on both sides puts nothing behind them but a note."""
        yield from self.new_leaf()
        room = self.height
        for block in blocks:
            if (height := self.height_of(block)) > room:
                yield from self._back(on_the_back)
                yield PageBreak()
                room = self.height
            yield from block
            room -= height
        yield from self._back(on_the_back)

    def _back(self, note: str) -> list[Any]:
        return [PageBreak(), Spacer(0, self.height / 2), text(note, ASIDE)]

    def pdf(self, story: list[Any], title: str, *, has_cover: bool) -> bytes:
        def number_page(canvas: Any, document: Any) -> None:
            Deadline().check()
            if document.page > 1 or not has_cover:
                canvas.setFont(FONT, 8)
                canvas.drawCentredString(self._size[0] / 2, self._margin - 3 * mm, str(document.page))

        frame = Frame(self._margin, self._margin + FOOT, self.width, self.height, 0, 0, 0, 0)
        BaseDocTemplate(
            stored := io.BytesIO(),
            pagesize=self._size,
            pageTemplates=[PageTemplate(frames=[frame], onPage=number_page)],
            title=title,
            author="Kibitz",
            invariant=True,
            initialFontName=FONT,
        ).build(story)
        return stored.getvalue()
