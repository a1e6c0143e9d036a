"""`quartex-points`: write a symbol at every point, so that the cells are the listed tiles."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from kibitz.games.quartex.puzzles import boards, common, pencil, print_pictures, telling
from kibitz.games.quartex.puzzles.deductions import Home, grade_of, solves
from kibitz.games.quartex.puzzles.notes import Notes
from kibitz.games.quartex.puzzles.worked import tiles_and_points, worked
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import (
    WRONG_ENTRY,
    BookNotes,
    Grade,
    Kind,
    NotUniqueError,
    Reasoning,
    Size,
    Sizes,
    UnfinishedError,
)
from kibitz.show.picture import Picture
from kibitz_models.errors import IllegalMoveError, counted
from kibitz_models.quartex.board import Mark, Placement, Point, points_of
from kibitz_models.quartex.fill.problem import FillProblem, read_shape
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS
from kibitz_models.schema import Json
from kibitz_models.words import Words, worded

USUAL_SIZES = {"easy": Size(4, 4), "medium": Size(5, 5), "hard": Size(5, 5)}
SMALL_GRID_UNDER = 620


@dataclass(frozen=True)
class PointsPuzzle:
    """The full grid from which the puzzle was made, and the points of it that are given."""

    size: Size
    symbols: dict[Point, str]
    given: frozenset[Point]

    @cached_property
    def placements(self) -> list[Placement]:
        cells = read_shape(str(self.size)).cells
        return [Placement("".join(self.symbols[point] for point in points_of(cell)), cell) for cell in cells]

    def marks(self, *, given: bool) -> list[Mark]:
        points = pencil.grid_points(self.size)
        return [Mark(self.symbols[point], point) for point in points if (point in self.given) == given]

    @cached_property
    def problem(self) -> FillProblem:
        tiles = tuple(sorted(placement.tile for placement in self.placements))
        return FillProblem(read_shape(str(self.size)), tiles, marks=tuple(self.marks(given=True)))


def _wrong(puzzle: PointsPuzzle, entries: list[pencil.Entry]) -> pencil.Entry | None:
    return next((entry for entry in entries if puzzle.symbols[entry.point] not in entry.symbols), None)


def _about(entry: pencil.Entry, size: Size, sentence: str) -> Words:
    return worded(sentence, symbol=SYMBOL_NAMES[entry.symbols[0]], point=pencil.point_words(entry.point, size))


class QuartexPoints(Kind[PointsPuzzle, Mark]):
    name, letter = "quartex-points", "Q"
    example = "Q1E-JAFHTPKWM8E19"
    rules = (
        "Write a circle, square, star or cross in every empty ring of the grid. The four corners of each cell must "
        "make one of the listed tiles, turned or flipped as you like. Each tile is used once, so tick it off when its "
        "cell is done."
    )
    sizes: Sizes = boards.SIZES
    least_mm = 10
    advice = common.HARDER_DEDUCTIONS

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> PointsPuzzle | None:
        """A given is taken away if the grade's deductions find it again. One that was needed is needed ever after."""
        size = size or USUAL_SIZES[grade]
        if not (board := boards.full_board(size, chooser)):
            return None
        blank = Notes(PointsPuzzle(size, board.symbols, frozenset()).problem)
        given = set(board.symbols)
        for point in chooser.sample(sorted(given), len(given)):
            notes = blank.copy()
            for other in given - {point}:
                notes.narrow(other, board.symbols[other])
            if solves(notes, grade, partial(Notes.is_known, point=point), board.symbols):
                given.remove(point)
        return PointsPuzzle(size, board.symbols, frozenset(given))

    def eased(self, puzzle: PointsPuzzle, answer: list[Mark]) -> list[PointsPuzzle]:
        return [replace(puzzle, given=puzzle.given | {mark.point}) for mark in answer if answer[1:]]

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        return boards.bounds_at(size, (500, 590, 690, 900), (95, 100, 95, 60)) if size else (420, 530, 680, 900)

    def size_to_reach(self, rating: int) -> Size | None:
        """A larger grid would be mostly given."""
        return USUAL_SIZES["easy"] if rating < SMALL_GRID_UNDER else None

    def largest(self, grade: Grade, size: Size | None) -> PointsPuzzle:
        size = size or USUAL_SIZES[grade]
        return PointsPuzzle(size, dict.fromkeys(pencil.grid_points(size), SYMBOLS[0]), frozenset())

    def prove(self, puzzle: PointsPuzzle) -> list[Mark]:
        common.only_filling(puzzle.problem)
        return puzzle.marks(given=False)

    def grade(self, puzzle: PointsPuzzle, answer: list[Mark]) -> Grade | None:
        return grade_of(Notes(puzzle.problem), puzzle.symbols)

    def steps(self, puzzle: PointsPuzzle, answer: list[Mark], attempt: list[str]) -> Iterator[Reasoning]:
        """Ticking off a cell that is complete is no deduction, so it has no step."""
        entries, notes = pencil.read_entries(attempt, puzzle.size), Notes(puzzle.problem)
        if wrong := _wrong(puzzle, entries):
            said = (
                "The pencil marks at {point} leave out the right symbol."
                if len(wrong.symbols) > 1
                else "The {symbol} at {point} is wrong."
            )
            yield Reasoning(WRONG_ENTRY, _about(wrong, puzzle.size, said))
            return
        for entry in entries:
            notes.narrow(entry.point, entry.symbols)
        for made in worked(notes, puzzle.placements, tiles_and_points):
            deduction, before, after = made
            if not isinstance(deduction, Home) or before.unknown_corners(deduction.cell):
                written = [mark for mark in answer if after.is_known(mark.point) and not before.is_known(mark.point)]
                yield telling.told(made, with_tiles=False)._replace(enters=tuple(map(str, written)))

    def check(self, puzzle: PointsPuzzle, answer: list[Mark], attempt: list[str]) -> None:
        entries = [entry for entry in pencil.read_entries(attempt, puzzle.size) if len(entry.symbols) == 1]
        written = pencil.check_entries(puzzle.problem, entries)
        if wrong := _wrong(puzzle, entries):
            said = "the {symbol} at {point} is wrong: the tiles cannot then fill the rest"
            raise IllegalMoveError(wrong.part, _about(wrong, puzzle.size, said))
        if empty := [mark.point for mark in answer if mark.point not in written]:
            said = (
                "the symbols so far are right, with {count} points still empty, such as {point}"
                if len(empty) > 1
                else "the symbols so far are right, with only {point} still empty"
            )
            raise UnfinishedError("", worded(said, count=len(empty), point=pencil.point_words(empty[0], puzzle.size)))

    def parts_typed(self, argument: str) -> list[str]:
        return argument.split() if "@" in argument else argument.replace("/", " ").split()

    def answer_typed(self, puzzle: PointsPuzzle, answer: list[Mark]) -> list[str]:
        return pencil.as_rows(puzzle.size, puzzle.symbols)

    def task(self, puzzle: PointsPuzzle, answer: list[Mark]) -> str:
        points, tiles = counted(len(answer), "empty point"), len(puzzle.placements)
        return f"Write a symbol at the {points}, so that the cells are these {tiles} tiles, each once."

    def request(self, puzzle: PointsPuzzle) -> Json:
        return {
            "command": "fill",
            "shape": str(puzzle.size),
            "tiles": list(puzzle.problem.tiles),
            "points": list(map(str, puzzle.problem.marks)),
            "turn": "flip",
        }

    def show(self, puzzle: PointsPuzzle) -> None:
        from kibitz.games.quartex.terminal import points_text, tiles_text
        from kibitz.show.terminal import console

        console.print(points_text(*puzzle.size, puzzle.problem.marks), soft_wrap=True)
        console.print(tiles_text(puzzle.problem.tiles), soft_wrap=True)

    def answer_form(self, puzzle: PointsPuzzle) -> str:
        return " ".join(pencil.as_rows(puzzle.size, {point: puzzle.symbols[point] for point in puzzle.given}))

    def picture(self, puzzle: PointsPuzzle, answer: list[Mark] | None, width: float) -> Picture:
        picture = print_pictures.grid_picture(puzzle.size, puzzle.problem.marks, answer or ())
        if answer is None:
            picture.place_in_width(partial(print_pictures.tile_list, puzzle.problem.tiles), width, least=3.2)
        return picture

    def book_notes(self) -> BookNotes:
        return common.book_notes(with_a_tile=False)

    def likeness(self, puzzle: PointsPuzzle) -> str:
        """Two puzzles with one answer count as alike, whatever is given."""
        return boards.likeness({cell: face for face, cell in puzzle.placements}, [])

    def write(self, puzzle: PointsPuzzle, digits: Digits) -> None:
        for side in puzzle.size:
            digits.put(side, boards.SIDES)
        for point in pencil.grid_points(puzzle.size):
            digits.put(puzzle.symbols[point], SYMBOLS)
            digits.put(point in puzzle.given, (False, True))

    def read(self, digits: Digits) -> PointsPuzzle:
        size = Size(digits.take(boards.SIDES), digits.take(boards.SIDES))
        self.sizes.check(size)
        points = {point: (digits.take(SYMBOLS), digits.take((False, True))) for point in pencil.grid_points(size)}
        given = frozenset(point for point, (_, is_given) in points.items() if is_given)
        puzzle = PointsPuzzle(size, {point: symbol for point, (symbol, _) in points.items()}, given)
        if len(puzzle.problem.supply) < len(puzzle.placements) or len(given) == len(points):
            raise NotUniqueError
        return puzzle
