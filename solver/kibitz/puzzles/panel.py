"""One puzzle, or its answer, as a picture that stands alone: to drop into a newsletter."""

from kibitz.kit.puzzle import AnyKind
from kibitz.puzzles.catalogue import Proven, worked_example
from kibitz.puzzles.design import MM, Design
from kibitz.puzzles.links import CLEAR_MM, CODE_MM, code_picture
from kibitz.show.picture import FAINT, Picture, caption, lines_of, paragraph
from kibitz_models.words import plain

FORMATS = ("svg", "pdf", "png")
WIDTH = 6.0  # About two columns of a newspaper. A wider board makes a wider panel.
LEAST_WIDTH = 4.0
LEGEND_SCALE, DIAGRAM_SCALE = 0.55, 0.55
MARGIN = 0.2  # With a code at its edge, that is the code's clear border.
POINTS_A_UNIT = 42.0
CODE, CLEAR = (side * MM / POINTS_A_UNIT for side in (CODE_MM, CLEAR_MM))


def _name(name: str, size: float, width: float, *, bold: bool) -> Picture:
    """An editor's words may be in wide letters, so they are measured."""
    from kibitz.show.pdf import wrapped

    return lines_of(*wrapped(name, size, width, bold=bold), width, bold=bold)


def _heading(puzzle: Proven, design: Design, width: float, solved: bool, number: int | None) -> Picture:
    what = f"{puzzle.kind.title}: {'answer' if solved else puzzle.grade}"
    what = f"No. {number} \N{MIDDLE DOT} {what}" if number else what
    if design.title:
        picture = _name(design.title, 0.32, width, bold=True)
        picture.place_below(paragraph(what, 0.19, width, bold=True), 0.06)
    else:
        picture = paragraph(what, 0.27, width, bold=True)
    if design.author:
        picture.place_below(_name(f"by {design.author}", 0.17, width, bold=False), 0.06)
    return picture


def _why_the_only_one(puzzle: Proven, width: float) -> Picture:
    step = puzzle.key_steps[0]
    picture = caption("Why no other way?", 0.19, bold=True)
    picture.place_below(paragraph(step.diagram.caption if step.diagram else plain(step.words), 0.17, width), 0.06)
    if step.diagram:
        picture.place(step.diagram.picture, 0, picture.bounds[3] + 0.08, DIAGRAM_SCALE)
    return picture


def _picture(puzzle: Proven, design: Design, solved: bool, number: int | None) -> Picture:
    body, site = puzzle.picture(WIDTH, solved=solved), None if solved else design.link
    width = max(body.size[0], LEAST_WIDTH if solved and puzzle.kind.sizes else WIDTH)
    beside_the_code = width - CODE - CLEAR if site else width
    picture = _heading(puzzle, design, beside_the_code, solved, number)
    picture.title = f"{'Answer to puzzle' if solved else 'Puzzle'} {puzzle.puzzle_id}"
    if not solved:
        picture.place_below(paragraph(puzzle.task, 0.19, beside_the_code), 0.08)
    if site:
        top = picture.bounds[1]
        picture.place(code_picture(site, puzzle.puzzle_id), width - CODE, top, CODE)
        picture.place(paragraph("Scan for hints", 0.15, CODE, fill=FAINT), width - CODE + 0.14, top + CODE + 0.14)
    picture.place(body, (width - body.size[0]) / 2, picture.bounds[3] + 0.2)
    if not solved:
        picture.place_below(paragraph(puzzle.kind.rules, 0.16, width), 0.2)
        if notes := puzzle.kind.book_notes():
            picture.place(notes.legend, picture.bounds[0], picture.bounds[3] + 0.12, LEGEND_SCALE)
    elif not puzzle.kind.sizes:  # A grid is deduced, so nothing in it tempts.
        picture.place_below(_why_the_only_one(puzzle, width), 0.25)
    small_print = puzzle.puzzle_id if solved else f"Rating {puzzle.rating} \N{MIDDLE DOT} {puzzle.puzzle_id}"
    picture.place_below(paragraph(small_print, 0.13, width, letter_width=0.72, fill=FAINT), 0.12)
    return picture


def panel(puzzle: Proven, design: Design, form: str, *, solved: bool, number: int | None = None) -> bytes:
    picture = _picture(puzzle, design, solved, number)
    if form == "svg":
        return picture.svg(MARGIN).encode()
    if form == "png":
        from kibitz.show.png import picture_png

        return picture_png(picture, POINTS_A_UNIT, MARGIN)
    from kibitz.show.pdf import picture_pdf

    return picture_pdf(picture, POINTS_A_UNIT, MARGIN, design.author or "Kibitz")


def example_picture(kind: AnyKind, width: float) -> Picture:
    """The kind's worked example, and then its answer."""
    example = worked_example(kind)
    picture, answer = caption("A puzzle", 0.24, bold=True), caption("Its answer", 0.24, bold=True)
    picture.title = f"An example of {kind.title}"
    answer.place_below(example.picture(width / 2, solved=True), 0.12)
    picture.place_below(example.picture(width - answer.size[0] - 0.6), 0.12)
    picture.place_beside(answer, 0.6)
    return picture
