"""A puzzle book or a class sheet as a PDF: its parts, in their order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kibitz.kit.puzzle import AnyKind
from kibitz.puzzles import front
from kibitz.puzzles import typesetting as style
from kibitz.puzzles.catalogue import Proven
from kibitz.puzzles.design import MM, Design
from kibitz.puzzles.placing import Entry, Side, check_fit, fullest_side, sides_of
from kibitz.puzzles.solutions import answer_blocks, key_step_blocks
from kibitz.puzzles.typesetting import Block, Bookmark, Pages, drawn, section, spread, squared_paper, stacked, text

FEWEST_WITH_CONTENTS = 12
UNLISTED = ("Contents", "Puzzles")
CUTTING_OUT = (
    "Cut along the solid outlines. Fold a tile on its dashed line, if it has one, and glue it back to back, so that it "
    "can be flipped. Each piece fits the puzzle whose number it stands under."
)


def _room_for_puzzles(design: Design, pages: Pages) -> float:
    return pages.height - (front.name_line(pages.width).height if design.sheet else 0)


def check_layout(contents: Iterable[tuple[AnyKind, Any]], design: Design) -> None:
    pages = Pages(design)
    check_fit(contents, design, pages, _room_for_puzzles(design, pages))


def _on_a_new_leaf(part: list[Block], so_far: int, pages: Pages) -> list[Block]:
    """After squared paper, if it would otherwise begin on the back of the last page."""
    if so_far % 2 == 0 or not part:
        return part
    heading = text("Room to work", pages.width, style.SECTION)
    return [stacked(heading, squared_paper(pages.width, pages.height - heading.height)), *part]


def _cut_out_blocks(sides: Sequence[Side], width: float) -> Iterator[Block]:
    """At their puzzle's scale, so that the tiles fit the cells."""
    for side in sides:
        for entry in side.entries:
            scale, puzzle = entry.scale(side.width, side.zoom), entry.puzzle
            if entry.is_cut_out and (pieces := puzzle.kind.cut_outs(puzzle.content, str(entry.number), width / scale)):
                yield stacked(text(f"Puzzle {entry.number}", width, style.HEADING), drawn(pieces, scale), Block(3 * MM))


def _cut_out_pages(sides: Sequence[Side], pages: Pages) -> list[Block]:
    """Each has only a note on its back, for printing on both sides."""
    if not (blocks := list(_cut_out_blocks(sides, pages.width))):
        return []
    blocks[0] = stacked(section("Pieces to cut out", pages.width), text(CUTTING_OUT, pages.width), blocks[0])
    back = stacked(Block(pages.height / 2), text("This is the back of pieces to cut out.", pages.width, style.ASIDE))
    return [page for face in spread(blocks, pages.height) for page in (face, back)]


def _sheet(entries: list[Entry], design: Design, pages: Pages) -> list[Block]:
    """The rules share a side with as many puzzles as fit under them."""
    puzzles, name, room = [e.puzzle for e in entries], front.name_line(pages.width), _room_for_puzzles(design, pages)
    *faces, rules = spread(front.sheet_heading(puzzles, design, pages.width), room)
    first = fullest_side(entries, design, pages.width, room - rules.height)
    others = list(sides_of(entries[len(first.entries) if first else 0 :], design, pages.width, room))
    faces += [stacked(rules, first.block()) if first else rules, *(side.block() for side in others)]
    printed = [stacked(name, face) for face in faces]
    printed += _on_a_new_leaf(_cut_out_pages([first, *others] if first else others, pages), len(printed), pages)
    return printed + _on_a_new_leaf(spread(answer_blocks(puzzles, pages), pages.height), len(printed), pages)


def _book(entries: list[Entry], design: Design, pages: Pages) -> list[Block]:
    puzzles, sides = [entry.puzzle for entry in entries], list(sides_of(entries, design, pages.width, pages.height))
    side_of = [index for index, side in enumerate(sides) for _ in side.entries]
    opening, *puzzle_pages = (side.block() for side in sides)
    puzzle_pages.insert(0, opening._replace(bookmarks=(Bookmark("Puzzles"), *opening.bookmarks)))
    cut_outs = _cut_out_pages(sides, pages)
    steps = key_step_blocks(puzzles, pages.width) if design.steps else []
    solutions = spread([*steps, *answer_blocks(puzzles, pages)], pages.height)
    cover, lessons = front.cover(puzzles, design, pages), list(front.how_to_play(puzzles, design, pages))

    def bound(lines: list[tuple[str, int]]) -> tuple[list[Block], list[tuple[str, int]]]:
        """With these contents, and the contents that it should then have."""
        printed = [cover, *spread([front.contents(lines, pages.width), *lessons] if lines else lessons, pages.height)]
        due = [(title, len(printed) + side_of[index] + 1) for title, index in front.stretches(puzzles)]
        printed += puzzle_pages
        printed += [*_on_a_new_leaf(cut_outs, len(printed), pages), *solutions]
        marks = ((mark, number) for number, page in enumerate(printed, 1) for mark in page.bookmarks)
        due += [(mark.title, number) for mark, number in marks if not mark.level and mark.title not in UNLISTED]
        return printed, sorted(due, key=lambda line: line[1])

    printed, lines = bound([])
    if len(puzzles) >= FEWEST_WITH_CONTENTS:  # The contents move the pages that they list, but only once.
        printed, _ = bound(bound(lines)[1])
    return printed


def book_pdf(puzzles: Sequence[Proven], design: Design) -> bytes:
    pages = Pages(design)
    entries = [Entry(number, puzzle, puzzle.content, design, pages) for number, puzzle in enumerate(puzzles, 1)]
    return pages.pdf((_sheet if design.sheet else _book)(entries, design, pages))
