"""What stands before the puzzles: a book's cover, contents and lessons, or a sheet's heading and rules."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from kibitz.kit.puzzle import GRADES, AnyKind, BookNotes
from kibitz.puzzles import typesetting as style
from kibitz.puzzles.catalogue import Proven, worked_example
from kibitz.puzzles.design import LONGEST_NAME, MM, Design
from kibitz.puzzles.panel import example_picture
from kibitz.puzzles.solutions import step_block
from kibitz.puzzles.typesetting import (
    USUAL_TITLE,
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
from kibitz.show.picture import INK, Picture, Shape, rectangle
from kibitz_models.errors import counted
from kibitz_models.words import in_a_list, plain

LONGEST_LARGE_WORD = 14
MOST_STRETCHES = 8
GAP = 4 * MM


def _kinds_in(puzzles: Sequence[Proven]) -> list[AnyKind]:
    return list({puzzle.kind.name: puzzle.kind for puzzle in puzzles}.values())


def _grades_in(puzzles: Sequence[Proven]) -> str:
    return plain(in_a_list([grade for grade in GRADES if any(one.grade == grade for one in puzzles)], "and"))


def cover(puzzles: Sequence[Proven], design: Design, pages: Pages) -> Block:
    title, kinds, width, space = design.title or USUAL_TITLE, _kinds_in(puzzles), pages.width, pages.height / 20
    is_long = len(title) > LONGEST_NAME / 3 or max(map(len, title.split())) > LONGEST_LARGE_WORD
    above = stacked(
        Block(2 * space),
        text(title, width, style.LONG_TITLE if is_long else style.TITLE),
        *([text(design.author, width, style.AUTHOR)] if design.author else []),
        text(f"{counted(len(puzzles), 'puzzle')}: {_grades_in(puzzles)}", width, style.CENTRED),
    )
    below = stacked(
        text(plain(in_a_list([kind.title for kind in kinds], "and")), width, style.CENTRED),
        text("Each puzzle has exactly one answer, which a computer has proven. Made with Kibitz.", width, style.ASIDE),
    )
    answer = worked_example(max(kinds, key=lambda kind: bool(kind.sizes))).picture(6, solved=True)
    emblem = Picture(parts=[part for part in answer.parts if isinstance(part, Shape)])
    room = min(pages.height - above.height - below.height - 2 * space, pages.height * 0.4)
    return stacked(above, drawn(emblem, fitting_scale(emblem, width * 0.8, room, 24 * MM), width), below, gap=space)


def stretches(puzzles: Sequence[Proven]) -> Iterator[tuple[str, int]]:
    """The lines of the contents for the puzzles, each with its first one's index: by grade, or else by tens."""
    runs = [len(list(run)) for _, run in groupby(puzzle.grade for puzzle in puzzles)]
    if not 1 < len(runs) <= len(GRADES):
        tens = 10 * math.ceil(len(puzzles) / (10 * MOST_STRETCHES))
        runs = [tens] * math.ceil(len(puzzles) / tens)
    start = 0
    for length in runs:
        stretch = puzzles[start : start + length]
        numbers = f"Puzzles {start + 1} to {start + len(stretch)}" if stretch[1:] else f"Puzzle {start + 1}"
        yield f"{numbers}: {_grades_in(stretch)}", start
        start += length


def contents(lines: Sequence[tuple[str, int]], width: float) -> Block:
    rows = (side_by_side([text(title, width), text(str(page), width, style.FIGURE)], 0) for title, page in lines)
    rule = drawn(Picture(parts=[Shape(rectangle(0, 0, width, 0.3), style.RULED)]), 1)
    ruled = (stacked(row, rule, Block(MM)) for row in rows)
    return stacked(section("Contents", width), *ruled, Block(2 * GAP))


def _notes_on(kinds: list[AnyKind]) -> list[BookNotes]:
    """Of kinds that share a notation, the one with the fullest legend speaks for all."""
    every = sorted(filter(None, (kind.book_notes() for kind in kinds)), key=lambda notes: len(notes.legend.parts))
    return list({notes.notation: notes for notes in every}.values())


def _legend(notes: BookNotes, width: float, scale: float) -> Block:
    return stacked(drawn(notes.legend, scale, width), Block(GAP))


def _about_the_code(design: Design, width: float) -> list[Block]:
    said = f"The code beside a puzzle opens it on a phone, with hints. Or type its ID under Puzzles at {design.link}"
    return [text(said, width)] if design.link else []


def _example(kind: AnyKind, pages: Pages) -> Block:
    example, width = worked_example(kind), pages.width
    room = width, pages.height * 0.42, 14 * MM
    picture = max((example_picture(kind, within) for within in (9, 13, 18)), key=lambda one: fitting_scale(one, *room))
    return stacked(
        marked_up(f"<b>Example.</b> {escape(example.task)}", width),
        drawn(picture, fitting_scale(picture, *room), width),
        Block(GAP / 2),
        *(step_block(step, width, f"{number}.") for number, step in enumerate(example.steps, 1)),
        Block(GAP / 2),
    )


def how_to_play(puzzles: Sequence[Proven], design: Design, pages: Pages) -> Iterator[Block]:
    kinds, width = _kinds_in(puzzles), pages.width
    ratings = "A puzzle's rating is computed from the work that it takes: 100 more is about twice as much."
    notation = [stacked(text(notes.notation, width), _legend(notes, width, 10 * MM)) for notes in _notes_on(kinds)]
    advised = {kind.advice: kind for kind in reversed(kinds) if kind.advice}.values()
    for kind in kinds:
        rules = stacked(text(kind.title, width, style.HEADING), text(kind.rules, width))
        lesson = stacked(_example(kind, pages), *[text(kind.advice, width)] * (kind in advised), Block(GAP))
        if kind is kinds[0]:  # Its example may go on to the next page, and must not leave this one nearly empty.
            about_all = *notation, text(ratings, width), *_about_the_code(design, width), Block(GAP / 2)
            yield from (stacked(section("How to play", width), rules, *about_all), lesson)
        else:
            yield stacked(rules, lesson)


def name_line(width: float) -> Block:
    def blank(label: str, start: float, length: float) -> Block:
        line = drawn(Picture(parts=[Shape(rectangle(0, 0, length - start, 0.5), INK)]), 1)
        return side_by_side([text(label, start), stacked(Block(style.TEXT.leading), line)], start)

    line = side_by_side([blank("Name", 12 * MM, width * 0.62), blank("Date", 10 * MM, width * 0.35)], width * 0.65)
    return stacked(Block(MM), line, Block(GAP / 2))


def sheet_heading(puzzles: Sequence[Proven], design: Design, width: float) -> list[Block]:
    kinds = _kinds_in(puzzles)
    return [
        section(design.title or USUAL_TITLE, width),
        *([text(design.author, width)] if design.author else []),
        *(marked_up(f"<b>{kind.title}.</b> {escape(kind.rules)}", width) for kind in kinds),
        *_about_the_code(design, width),
        *(_legend(notes, width, 8 * MM) for notes in _notes_on(kinds)),
    ]
