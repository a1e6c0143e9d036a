"""A puzzle book as a PDF: the rules, the puzzles, tiles to cut out, and the solutions at the back."""

import io
from collections.abc import Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from reportlab.graphics import shapes
from reportlab.lib import colors, pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import KeepTogether, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from kibitz.kit.puzzle import BookNotes
from kibitz.puzzles.catalogue import Proven
from kibitz.show.picture import FAINT, INK, Label, Picture
from kibitz_models.words import plain

TILE = 16 * mm  # Puzzles and cut-outs share this scale, so that the tiles fit the cells.
SOLUTION_WIDTH = 48 * mm
MARGIN = 18 * mm

_TEXT = ParagraphStyle("text", fontName="Helvetica", fontSize=10.5, leading=14.5, spaceAfter=5, textColor=INK)
_SMALL = ParagraphStyle("small", _TEXT, fontSize=8.5, leading=11, spaceAfter=2)
_HEADING = ParagraphStyle("heading", _TEXT, fontName="Helvetica-Bold", fontSize=13, spaceBefore=12, keepWithNext=True)
_TITLE = ParagraphStyle("title", _HEADING, fontSize=24, leading=30, spaceBefore=0, spaceAfter=10)


def _colour(name: str) -> Any:
    return None if name == "none" else colors.HexColor(name)


def _drawing(picture: Picture, scale: float = TILE) -> Any:
    left, top, right, bottom = picture.bounds
    drawing = shapes.Drawing((right - left) * scale, (bottom - top) * scale)
    for part in picture.parts:
        if isinstance(part, Label):
            x, y = (part.at[0] - left) * scale, (bottom - part.at[1] - part.size * 0.35) * scale
            font = {"fontName": "Helvetica-Bold" if part.bold else "Helvetica", "fontSize": part.size * scale}
            drawing.add(shapes.String(x, y, part.text, textAnchor=part.anchor, fillColor=_colour(part.fill), **font))
        else:
            points = [value * scale for x, y in part.points for value in (x - left, bottom - y)]
            outline = {
                "strokeColor": _colour(part.stroke),
                "strokeWidth": part.width * scale,
                "strokeLineJoin": 1,
            }
            drawing.add(shapes.Polygon(points, fillColor=_colour(part.fill), **outline))
    return drawing


def _notes_for(puzzles: Sequence[Proven]) -> list[BookNotes]:
    every = filter(None, (puzzle.kind.book_notes() for puzzle in puzzles))
    return list({notes.notation: notes for notes in every}.values())


def _front(puzzles: Sequence[Proven]) -> Iterator[Any]:
    yield Paragraph("Kibitz puzzles", _TITLE)
    yield Paragraph("Each puzzle has exactly one answer, which a computer has proven. Grades are computed too.", _TEXT)
    kinds = {puzzle.kind.name: puzzle.kind for puzzle in puzzles}
    for name, kind in kinds.items():
        yield Paragraph(f"How to play {name}", _HEADING)
        yield Paragraph(escape(kind.rules), _TEXT)
    for notes in _notes_for(puzzles):
        yield Paragraph("How moves are written", _HEADING)
        yield Paragraph(escape(notes.notation), _TEXT)
        yield _drawing(notes.legend)


def _puzzle(number: int, puzzle: Proven) -> Any:
    heading = f'{number}. {puzzle.grade.capitalize()} <font size="8" color="{FAINT}">&nbsp; {puzzle.puzzle_id}</font>'
    task, picture = puzzle.kind.task(puzzle.content), puzzle.kind.picture(puzzle.content, None)
    return KeepTogether(
        [Paragraph(heading, _HEADING), Paragraph(escape(task), _TEXT), _drawing(picture), Spacer(0, 8 * mm)]
    )


def _cut_outs(number: int, puzzle: Proven) -> Any:
    picture = puzzle.kind.cut_outs(puzzle.content)
    return KeepTogether([Paragraph(f"<b>Puzzle {number}</b>", _SMALL), _drawing(picture), Spacer(0, 4 * mm)])


def _solution(number: int, puzzle: Proven, width: float) -> Iterator[Any]:
    picture = puzzle.kind.picture(puzzle.content, puzzle.answer)
    left, top, right, bottom = picture.bounds
    drawing = _drawing(picture, min(SOLUTION_WIDTH / max(right - left, (bottom - top) / 1.5), 10 * mm))
    text = [
        Paragraph(f"<b>{step.deduction.capitalize()}.</b> {escape(plain(step.words))}", _SMALL) for step in puzzle.steps
    ]
    style = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("LEFTPADDING", (0, 0), (-1, -1), 0)]
    widths = [SOLUTION_WIDTH + 6 * mm, width - SOLUTION_WIDTH - 6 * mm]
    yield Paragraph(f"Puzzle {number}", _HEADING)
    yield Table([[drawing, text]], widths, style=style, splitInRow=1, hAlign="LEFT")


def _number_page(canvas: Any, document: Any) -> None:
    canvas.setFont("Helvetica", 8.5)
    canvas.drawCentredString(document.pagesize[0] / 2, MARGIN / 2, str(document.page))


def book_pdf(puzzles: Sequence[Proven], paper: str) -> bytes:
    stored, numbered = io.BytesIO(), list(enumerate(puzzles, 1))
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), MARGIN)
    size = pagesizes.A4 if paper == "a4" else pagesizes.LETTER
    document = SimpleDocTemplate(
        stored, pagesize=size, title="Kibitz puzzles", author="Kibitz", invariant=True, **margins
    )
    story = [*_front(puzzles), Spacer(0, 6 * mm), *(_puzzle(*entry) for entry in numbered), PageBreak()]
    story.append(Paragraph("Tiles to cut out", _TITLE))
    story += [Paragraph(escape(notes.cutting_out), _TEXT) for notes in _notes_for(puzzles)]
    story += [*(_cut_outs(*entry) for entry in numbered), PageBreak(), Paragraph("Solutions", _TITLE)]
    story += [part for entry in numbered for part in _solution(*entry, document.width - 12)]
    document.build(story, onFirstPage=_number_page, onLaterPages=_number_page)
    return stored.getvalue()
