"""The back of a book: the steps that matter, and the answers."""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from kibitz.kit.puzzle import Diagram, Reasoning
from kibitz.puzzles import typesetting as style
from kibitz.puzzles.catalogue import Proven
from kibitz.puzzles.design import MM
from kibitz.puzzles.typesetting import (
    Block,
    Pages,
    drawn,
    fitting_scale,
    marked_up,
    section,
    side_by_side,
    stacked,
    text,
)
from kibitz_models.deadline import Deadline
from kibitz_models.words import plain

MOST_KEY_STEPS = 5
GAP = 4 * MM
DIAGRAM_WIDTH, DIAGRAM_TILE = 56 * MM, 6.5 * MM
ANSWER_WITHIN, LEAST_ANSWER_TILE, LARGEST_ANSWER_TILE = 7.5, 5.8 * MM, 16 * MM
ABOUT_KEY_STEPS = (
    f"Here are each puzzle's hardest steps, in their order, and at most {MOST_KEY_STEPS}. Make all the easier "
    "steps that you can before you read each one."
)


def step_block(step: Reasoning, width: float, bullet: str) -> Block:
    return marked_up(f"<b>{step.deduction.capitalize()}.</b> {escape(plain(step.words))}", width, style.STEP, bullet)


def _diagram_block(diagram: Diagram, width: float) -> Block:
    picture = drawn(diagram.picture, fitting_scale(diagram.picture, width, width, DIAGRAM_TILE))
    return stacked(picture, text(diagram.caption, width, style.CAPTION), gap=GAP / 2)


def _key_steps(number: int, puzzle: Proven, width: float) -> Block:
    steps, column = puzzle.key_steps[:MOST_KEY_STEPS], (width + GAP) / (width // DIAGRAM_WIDTH)
    diagrams = [_diagram_block(step.diagram, column - GAP) for step in steps if step.diagram]
    room = width - column * len(diagrams)
    told = [step_block(step, room, "\N{BULLET}") for step in steps if not step.diagram]
    if left_out := len(puzzle.key_steps) - len(steps):
        told.append(text(f"Steps like these still to find: {left_out}.", room, style.STEP))
    heading = text(f"Puzzle {number}", width, style.HEADING)
    return stacked(heading, side_by_side([*diagrams, stacked(*told)], column), Block(GAP / 2))


def key_step_blocks(puzzles: Sequence[Proven], width: float) -> list[Block]:
    first, *others = (_key_steps(number, one, width) for number, one in enumerate(Deadline().watching(puzzles), 1))
    return [stacked(section("Key steps", width), text(ABOUT_KEY_STEPS, width), first), *others, Block(GAP)]


def answer_blocks(puzzles: Sequence[Proven], pages: Pages) -> list[Block]:
    """A few are drawn as large as one page allows."""
    pictures = [puzzle.picture(ANSWER_WITHIN, solved=True) for puzzle in Deadline().watching(puzzles)]
    widest = max(picture.size[0] for picture in pictures)
    most_across = max(int((pages.width + GAP) // (widest * LEAST_ANSWER_TILE + GAP)), 1)

    def rows(across: int) -> Iterator[Block]:
        width = (pages.width + GAP) / across - GAP
        scale = min(width / (widest + 0.2), LARGEST_ANSWER_TILE)
        cells = [
            stacked(
                text(f"Puzzle {number}", width, style.HEADING),
                drawn(picture, fitting_scale(picture, width, pages.height * 0.75, scale)),
                Block(GAP),
            )
            for number, picture in enumerate(pictures, 1)
        ]
        for start in range(0, len(cells), across):
            row = side_by_side(cells[start : start + across], width + GAP)
            yield row if start else stacked(section("Answers", pages.width), row)

    roomier = (list(rows(across)) for across in range(1, most_across) if len(pictures) <= across * (across + 2))
    on_one_page = (blocks for blocks in roomier if sum(block.height for block in blocks) <= pages.height)
    return next(on_one_page, None) or list(rows(most_across))
