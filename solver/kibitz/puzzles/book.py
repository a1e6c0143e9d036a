"""A puzzle book as a PDF, or a sheet: the same with no cover, examples or steps."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, KeepTogether, PageBreak, Paragraph, Spacer, Table

from kibitz.kit.puzzle import GRADES, AnyKind
from kibitz.puzzles import typesetting as style
from kibitz.puzzles.catalogue import Proven, worked_example
from kibitz.puzzles.panel import example_picture
from kibitz.puzzles.typesetting import PAPERS, Drawn, Pages, fitted, text
from kibitz.show.pdf import FONT, unprintable
from kibitz.show.picture import FAINT, Picture, Shape
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, counted, unknown
from kibitz_models.words import in_a_list, plain

USUAL_TITLE = "Kibitz puzzles"
LONGEST_TITLE, LONGEST_LARGE_WORD = 120, 14
TILE_SIZES = [side * mm for side in range(16, 4, -1)]
ROOM_FOR_WORDS = 34 * mm  # Above a puzzle or its cut-outs.
ANSWER_WIDTH = 56 * mm
CUTTING_OUT = (
    "Cut along the solid outlines. Fold a tile on its dashed line, if it has one, and glue it back to back, so that it "
    "can be flipped. Each piece fits the puzzle whose number it stands under."
)


@dataclass(frozen=True)
class Design:
    title: str
    paper: str
    is_sheet: bool


def read_design(title: str | None, paper: str, is_sheet: bool) -> Design:
    if paper.casefold() not in PAPERS:
        raise KibitzError("paper", unknown("paper", paper, PAPERS))
    title = unicodedata.normalize("NFC", " ".join((title or "").split())) or USUAL_TITLE
    if len(title) > LONGEST_TITLE:
        raise KibitzError("title", f"the title is over the limit of {LONGEST_TITLE} characters")
    if character := unprintable(title):
        named = f"{character!r} (U+{ord(character):04X})"
        raise KibitzError("title", f"{named} cannot be printed: a title can be in Latin, Greek or Cyrillic letters")
    return Design(title, paper.casefold(), is_sheet)


@dataclass(frozen=True)
class _Numbered:
    """A puzzle and its cut-outs share a scale, so that the tiles fit the cells."""

    number: int
    puzzle: Proven
    scale: float
    picture: Picture
    cut_outs: Picture | None


def _numbered(number: int, puzzle: Proven, pages: Pages) -> _Numbered:
    """At the largest scale at which each fits a page."""
    Deadline().check()
    for scale in TILE_SIZES:
        width, height = pages.width / scale, (pages.height - ROOM_FOR_WORDS) / scale
        picture, cut_outs = puzzle.picture(width), puzzle.kind.cut_outs(puzzle.content, str(number), width)
        if all(part.size[0] <= width and part.size[1] <= height for part in (picture, cut_outs) if part):
            break
    return _Numbered(number, puzzle, scale, picture, cut_outs)


def _kinds_in(puzzles: Sequence[Proven]) -> list[AnyKind]:
    return list({puzzle.kind.name: puzzle.kind for puzzle in puzzles}.values())


def _cover(puzzles: Sequence[Proven], title: str, pages: Pages) -> Iterator[Any]:
    grades, kinds = [grade for grade in GRADES if any(puzzle.grade == grade for puzzle in puzzles)], _kinds_in(puzzles)
    is_long = len(title) > LONGEST_TITLE / 3 or max(map(len, title.split())) > LONGEST_LARGE_WORD
    yield Spacer(0, pages.height * 0.12)
    yield text(title, style.LONG_TITLE if is_long else style.TITLE)
    yield text(f"{counted(len(puzzles), 'puzzle')}: {plain(in_a_list(grades, 'and'))}", style.CENTRED)
    yield Spacer(0, pages.height * 0.05)
    answer = worked_example(max(kinds, key=lambda kind: bool(kind.sizes))).picture(6, solved=True)
    emblem = Picture(parts=[part for part in answer.parts if isinstance(part, Shape)])
    yield fitted(emblem, pages.width * 0.8, pages.height * 0.36, 24 * mm)
    yield Spacer(0, pages.height * 0.05)
    yield text(plain(in_a_list([kind.title for kind in kinds], "and")), style.CENTRED)
    yield text("Each puzzle has exactly one answer, which a computer has proven. Made with Kibitz.", style.ASIDE)


def _steps(puzzle: Proven) -> Iterator[Any]:
    for number, step in enumerate(puzzle.steps, 1):
        words = f"<b>{step.deduction.capitalize()}.</b> {escape(plain(step.words))}"
        yield Paragraph(words, style.STEP, f"{number}.")


def _notation(kinds: list[AnyKind], scale: float) -> Iterator[Any]:
    for notes in {notes.notation: notes for kind in kinds if (notes := kind.book_notes())}.values():
        yield from (text(notes.notation), Drawn(notes.legend, scale), Spacer(0, 2 * mm))


def _how_to_play(kinds: list[AnyKind], pages: Pages) -> Iterator[Any]:
    """A kind keeps to one page, but for the first, which would leave the heading's page nearly empty."""
    yield text("How to play", style.SECTION)
    yield from _notation(kinds, 12 * mm)
    for kind in kinds:
        example = worked_example(kind)
        picture = fitted(example_picture(kind, 11.5), pages.width, pages.height / 2, 13 * mm)
        task = Paragraph(f"<b>Example.</b> {escape(example.task)}", style.TEXT)
        about = [text(kind.title, style.HEADING), text(kind.rules), task, picture]
        steps = [Spacer(0, 3 * mm), *_steps(example), Spacer(0, 3 * mm)]
        yield from [KeepTogether(about), *steps] if kind is kinds[0] else [KeepTogether(about + steps)]


def _puzzle(entry: _Numbered) -> Any:
    puzzle, level = entry.puzzle, GRADES.index(entry.puzzle.grade) + 1
    grade = "\N{BLACK CIRCLE}" * level + "\N{WHITE CIRCLE}" * (len(GRADES) - level) + f" {puzzle.grade.capitalize()}"
    heading = f'{entry.number}. {puzzle.kind.title} <font name="{FONT}" size="9">&nbsp; {grade}</font>'
    name = f'<font size="6.5" color="{FAINT}">{puzzle.puzzle_id}</font>'
    words = [Paragraph(heading, style.HEADING), Paragraph(f"{escape(puzzle.task)}<br/>{name}", style.TEXT)]
    return KeepTogether([*words, Drawn(entry.picture, entry.scale), Spacer(0, 4 * mm)])


def _cut_outs(entries: list[_Numbered], pages: Pages) -> Iterator[Any]:
    blocks = [
        [text(f"Puzzle {entry.number}", style.HEADING), Drawn(entry.cut_outs, entry.scale, "LEFT")]
        for entry in entries
        if entry.cut_outs
    ]
    if blocks:
        blocks[0][:0] = [text("Pieces to cut out", style.SECTION), text(CUTTING_OUT)]
        yield from pages.one_sided(blocks, "This is the back of pieces to cut out.")


def _step_by_step(entries: list[_Numbered]) -> Iterator[Any]:
    yield from (PageBreak(), text("Step by step", style.SECTION))
    yield text("For a hint, read down to the first step that you have not made.")
    for entry in entries:
        yield from (CondPageBreak(22 * mm), text(f"Puzzle {entry.number}", style.HEADING), *_steps(entry.puzzle))


def _answers(entries: list[_Numbered], pages: Pages) -> Iterator[Any]:
    across = int(pages.width // ANSWER_WIDTH)
    width = pages.width / across - 8 * mm
    cells = [
        [
            text(f"Puzzle {entry.number}", style.HEADING),
            fitted(entry.puzzle.picture(7.5, solved=True), width, width, 10 * mm, "LEFT"),
        ]
        for entry in entries
    ]
    every_cell = [("VALIGN", "TOP"), ("LEFTPADDING", 0), ("BOTTOMPADDING", 4 * mm), ("FONTNAME", FONT)]
    rules = [(name, (0, 0), (-1, -1), value) for name, value in every_cell]
    yield text("Answers", style.SECTION)
    for start in range(0, len(cells), across):
        yield Table([cells[start : start + across]], pages.width / across, style=rules, hAlign="LEFT")


def book_pdf(puzzles: Sequence[Proven], design: Design) -> bytes:
    pages, kinds = Pages(design.paper), _kinds_in(puzzles)
    entries = [_numbered(number, puzzle, pages) for number, puzzle in enumerate(puzzles, 1)]
    if design.is_sheet:
        story = [text(design.title, style.SECTION)]
        story += [Paragraph(f"<b>{kind.title}.</b> {escape(kind.rules)}", style.TEXT) for kind in kinds]
        story += [*_notation(kinds, 8 * mm), *map(_puzzle, entries), *_cut_outs(entries, pages), *pages.new_leaf()]
    else:
        story = [*_cover(puzzles, design.title, pages), PageBreak(), *_how_to_play(kinds, pages), PageBreak()]
        story += [*map(_puzzle, entries), *_cut_outs(entries, pages), *_step_by_step(entries), PageBreak()]
    return pages.pdf([*story, *_answers(entries, pages)], design.title, has_cover=not design.is_sheet)
