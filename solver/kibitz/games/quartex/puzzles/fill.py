"""`quartex-fill`: complete the shape."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from kibitz.games.quartex import pictures as drawing
from kibitz.games.quartex.proving import Prover
from kibitz.games.quartex.puzzles import boards, common, print_pictures, telling
from kibitz.games.quartex.puzzles.deductions import grade_of, solves
from kibitz.games.quartex.puzzles.notes import Notes
from kibitz.games.quartex.puzzles.worked import tiles_laid, worked
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import Grade, Kind, NotUniqueError, Reasoning, Size, Sizes, UnfinishedError
from kibitz.show.picture import Picture
from kibitz_models.deadline import Deadline
from kibitz_models.errors import IllegalMoveError, counted
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.fill.problem import FillProblem, Shape
from kibitz_models.quartex.tiles import TILES, Tile, fitting_faces, tile_of
from kibitz_models.schema import Json
from kibitz_models.words import worded

# With no size given: the fewest and most cells, and the box that they lie in.
RECIPES = {"easy": (6, 8, 3, 3), "medium": (8, 9, 4, 3), "hard": (11, 12, 4, 4)}
Fairness = Callable[[list[Placement]], bool]  # Whether these givens are enough, on a shape that was blank.


def _problem(layout: boards.Layout, tiles: list[Tile]) -> FillProblem:
    width, height = (max(axis) + 1 for axis in zip(*layout, strict=True))
    fixed = tuple(Placement(face, cell) for cell, face in layout.items() if face != boards.EMPTY)
    return FillProblem(Shape(tuple(layout), width, height), tuple(sorted(tiles)), fixed)


def _layout(problem: FillProblem) -> boards.Layout:
    return dict.fromkeys(problem.shape.cells, boards.EMPTY) | {cell: face for face, cell in problem.fixed}


def _lifted(
    laid: list[Placement], is_fair_in: Callable[[FillProblem], Fairness], chooser: random.Random
) -> FillProblem:
    """Each given is lifted if the puzzle stays fair. One that was needed then is needed ever after."""
    full = boards.from_origin({cell: face for face, cell in laid})
    is_fair = is_fair_in(_problem(dict.fromkeys(full, boards.EMPTY), [placement.tile for placement in laid]))
    given = [Placement(face, cell) for cell, face in full.items()]
    for lifted in chooser.sample(given, len(laid)):
        if is_fair(fewer := [placement for placement in given if placement != lifted]):
            given = fewer
    loose = {cell: tile_of(face) for cell, face in full.items() if (face, cell) not in given}
    return _problem(full | dict.fromkeys(loose, boards.EMPTY), list(loose.values()))


def _has_one_answer(blank: FillProblem) -> Fairness:
    prover = Prover(blank)

    def is_fair(given: list[Placement]) -> bool:
        prover.restart(Board(given).symbols)
        return prover.search(Deadline(), 2).count == 1

    return is_fair


def _yields_to(grade: Grade, blank: FillProblem) -> Fairness:
    nothing_noted = Notes(blank)

    def is_fair(given: list[Placement]) -> bool:
        notes = nothing_noted.copy()
        for placement in given:
            notes.lay(placement)
        return solves(notes, grade)

    return is_fair


class QuartexFill(Kind[FillProblem, Placement]):
    name, letter = "quartex-fill", "F"
    example = "F1E-APPYJ5P8ZA4DG"
    sizes: Sizes = boards.SIZES
    least_mm = 9
    advice = common.HARDER_DEDUCTIONS
    rules = (
        "Fill every empty cell, using each loose tile once. A tile may be turned and flipped. Wherever corners meet, "
        "also diagonally, they must show the same symbol."
    )

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> FillProblem | None:
        """A small shape loses every given that one answer allows. A rectangle would then be beyond any grade."""
        if size:
            board = boards.full_board(size, chooser)
            problem = board and _lifted(board.placements, partial(_yields_to, grade), chooser)
        else:
            fewest, most, width, height = RECIPES[grade]
            laid = boards.grow_board(chooser.randint(fewest, most), width, height, chooser)
            problem = _lifted(laid, _has_one_answer, chooser) if len(laid) >= fewest else None
        return problem if problem and problem.fixed else None

    def eased(self, puzzle: FillProblem, answer: list[Placement]) -> list[FillProblem]:
        return [
            _problem({**_layout(puzzle), laid.cell: laid.face}, [tile for tile in puzzle.tiles if tile != laid.tile])
            for laid in answer
            if answer[1:]
        ]

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        return boards.bounds_at(size, (460, 555, 650, 850), (135, 128, 98, 75)) if size else (220, 350, 530, 760)

    def largest(self, grade: Grade, size: Size | None) -> FillProblem:
        """At least one tile is given."""
        cells, width, height = (size.width * size.height, *size) if size else RECIPES[grade][1:]
        return _problem(dict.fromkeys(product(range(width), range(height)), boards.EMPTY), list(TILES[: cells - 1]))

    def prove(self, puzzle: FillProblem) -> list[Placement]:
        return common.only_filling(puzzle)

    def grade(self, puzzle: FillProblem, answer: list[Placement]) -> Grade | None:
        return grade_of(Notes(puzzle), Board(answer).symbols)

    def steps(self, puzzle: FillProblem, answer: list[Placement], attempt: list[str]) -> Iterator[Reasoning]:
        laid, notes = list(common.placements_in(attempt)), Notes(puzzle)
        if wrong := telling.first_misplaced(laid, answer):
            yield wrong
            return
        puzzle.check_laid(laid)
        for placement in laid:
            notes.lay(placement)
        for made in worked(notes, answer, tiles_laid):
            filled = tiles_laid(made.after) - tiles_laid(made.before)
            yield telling.told(made, with_tiles=True)._replace(enters=tuple(str(p) for p in answer if p.cell in filled))

    def check(self, puzzle: FillProblem, answer: list[Placement], attempt: list[str]) -> None:
        laid = list(common.placements_in(attempt))
        puzzle.check_laid(laid)
        for index, placement in enumerate(laid):
            if placement not in answer:
                said = "{move} matches, but the other tiles cannot then fill the rest"
                raise IllegalMoveError(index, worded(said, move=placement.piece))
        if empty := [cell for cell in puzzle.open_cells if cell not in {placement.cell for placement in laid}]:
            said = (
                "the tiles so far are right, with {count} cells still empty, such as {cell}"
                if len(empty) > 1
                else "the tiles so far are right, with only {cell} still empty"
            )
            raise UnfinishedError("", worded(said, count=len(empty), cell=telling.on_cell(empty[0])))

    def task(self, puzzle: FillProblem, answer: list[Placement]) -> str:
        return f"Fill the {counted(len(puzzle.open_cells), 'empty cell')} with the loose tiles. There is one way."

    def request(self, puzzle: FillProblem) -> Json:
        fixed = list(map(str, puzzle.fixed))
        return {
            "command": "fill",
            "shape": puzzle.shape.rows,
            "tiles": list(puzzle.tiles),
            "fixed": fixed,
            "turn": "flip",
        }

    def show(self, puzzle: FillProblem) -> None:
        from kibitz.games.quartex.terminal import board_text, tiles_text
        from kibitz.show.terminal import console

        console.print(board_text(_layout(puzzle)))
        console.print(tiles_text(puzzle.tiles), soft_wrap=True)

    def page_facts(self, puzzle: FillProblem, attempt: list[str]) -> Json:
        laid = list(common.placements_in(attempt))
        puzzle.check_laid(laid)
        board = Board([*puzzle.fixed, *laid])
        tiles = [tile for tile in puzzle.tiles if tile not in {placement.tile for placement in laid}]
        empty = [cell for cell in puzzle.open_cells if cell not in board.faces]
        places = [
            Placement(f, cell) for tile in tiles for cell in empty for f in fitting_faces(tile, board.pattern(cell))
        ]
        return common.board_facts(puzzle.fixed, places) | {"empty": empty, "hands": [tiles]}

    def picture(self, puzzle: FillProblem, answer: list[Placement] | None, width: float) -> Picture:
        if answer is not None:
            return drawing.board_picture([*puzzle.fixed, *answer])
        picture = drawing.board_picture(puzzle.fixed, empty=puzzle.open_cells)
        picture.place_in_width(partial(drawing.tiles_picture, puzzle.tiles), width, least=3.4)
        return picture

    def cut_outs(self, puzzle: FillProblem, label: str, width: float) -> Picture:
        return print_pictures.folding_picture(puzzle.tiles, label, width)

    parts_typed = staticmethod(common.parts_typed)
    answer_form = staticmethod(common.answer_form)
    book_notes = staticmethod(common.book_notes)

    def likeness(self, puzzle: FillProblem) -> str:
        return boards.likeness(_layout(puzzle), [puzzle.tiles])

    def write(self, puzzle: FillProblem, digits: Digits) -> None:
        boards.write_layout(_layout(puzzle), digits)
        for tile in puzzle.tiles:
            digits.put(tile, TILES)

    def read(self, digits: Digits) -> FillProblem:
        layout = boards.read_layout(digits)
        tiles = [digits.take(TILES) for face in layout.values() if face == boards.EMPTY]
        if not 0 < len(set(tiles)) == len(tiles) <= len(layout) <= self.sizes.most_cells:
            raise NotUniqueError
        return _problem(layout, tiles)
