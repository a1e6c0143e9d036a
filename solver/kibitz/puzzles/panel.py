"""One puzzle, or its answer, as a picture that stands alone: to drop into a newsletter."""

from kibitz.kit.puzzle import AnyKind
from kibitz.puzzles.catalogue import Proven, worked_example
from kibitz.show.picture import FAINT, Picture, caption, paragraph

WIDTH = 6.0  # About two columns of a newspaper. A wider board makes a wider panel.
LEAST_WIDTH = 3.6
LEGEND_SCALE = 0.6
MARGIN = 0.12
POINTS_A_UNIT = 42.0


def _panel(puzzle: Proven, solved: bool) -> Picture:
    body = puzzle.picture(WIDTH, solved=solved)
    width = max(body.size[0], LEAST_WIDTH if solved else WIDTH)
    picture = paragraph(f"{puzzle.kind.title}: {'answer' if solved else puzzle.grade}", 0.27, width, bold=True)
    picture.title = f"{'Answer to puzzle' if solved else 'Puzzle'} {puzzle.puzzle_id}"
    if not solved:
        picture.place_below(paragraph(puzzle.task, 0.19, width), 0.08)
    picture.place(body, (width - body.size[0]) / 2, picture.bounds[3] + 0.2)
    if not solved:
        picture.place_below(paragraph(puzzle.kind.rules, 0.16, width), 0.2)
        if notes := puzzle.kind.book_notes():
            picture.place(notes.legend, picture.bounds[0], picture.bounds[3] + 0.12, LEGEND_SCALE)
    picture.place_below(paragraph(puzzle.puzzle_id, 0.13, width, letter_width=0.72, fill=FAINT), 0.12)
    return picture


def panel_svg(puzzle: Proven, solved: bool) -> str:
    return _panel(puzzle, solved).svg(MARGIN)


def panel_pdf(puzzle: Proven, solved: bool) -> bytes:
    from kibitz.show.pdf import picture_pdf

    return picture_pdf(_panel(puzzle, solved), POINTS_A_UNIT, MARGIN)


def example_picture(kind: AnyKind, width: float) -> Picture:
    """The kind's worked example, and then its answer."""
    example = worked_example(kind)
    picture, answer = caption("A puzzle", 0.24, bold=True), caption("Its answer", 0.24, bold=True)
    picture.title = f"An example of {kind.title}"
    answer.place_below(example.picture(width / 2, solved=True), 0.12)
    picture.place_below(example.picture(width - answer.size[0] - 0.6), 0.12)
    picture.place_beside(answer, 0.6)
    return picture
