"""`quartex-fill`: complete the shape."""

import random
from itertools import islice

from kibitz.games.quartex import pictures as drawing
from kibitz.games.quartex.puzzles import boards, common
from kibitz.games.quartex.puzzles.deductions import LEVELS, Notes
from kibitz.games.quartex.terminal import board_text
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import GRADES, PROOF_WORK, Grade, Kind, NotUniqueError, Reasoning
from kibitz.show.picture import Picture
from kibitz.show.terminal import console
from kibitz_models.deadline import Deadline
from kibitz_models.errors import IllegalMoveError
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.fill.model import CoverModel
from kibitz_models.quartex.fill.problem import FillProblem, Shape
from kibitz_models.quartex.tiles import TILES, Tile, fitting_faces
from kibitz_models.schema import Json
from kibitz_models.words import joined

# The fewest and most cells, and the box that they lie in.
RECIPES = {"easy": (6, 8, 3, 3), "medium": (8, 9, 4, 3), "hard": (11, 12, 4, 4)}
MOST_CELLS = 20
MOST_DEDUCTIONS = 24  # A longer solution is a chore, not a puzzle.


def _problem(layout: boards.Layout, tiles: list[Tile]) -> FillProblem:
    width, height = (max(axis) + 1 for axis in zip(*layout, strict=True))
    fixed = tuple(Placement(face, cell) for cell, face in layout.items() if face != boards.EMPTY)
    return FillProblem(Shape(tuple(layout), width, height), tuple(sorted(tiles)), fixed)


def _layout(problem: FillProblem) -> boards.Layout:
    return dict.fromkeys(problem.shape.cells, boards.EMPTY) | {cell: face for face, cell in problem.fixed}


def _one_answer(problem: FillProblem) -> bool:
    return len(list(islice(Notes(problem).fillings(), 2))) == 1


class QuartexFill(Kind[FillProblem, Placement]):
    name, letter = "quartex-fill", "F"
    rules = (
        "Fill every empty cell, using each loose tile once. A tile may be turned and flipped. Wherever corners meet, "
        "also diagonally, they must show the same symbol."
    )

    def candidate(self, grade: Grade, chooser: random.Random) -> FillProblem | None:
        """Each given is lifted if the answer stays unique. One that was needed then is needed ever after."""
        fewest, most, width, height = RECIPES[grade]
        laid = boards.grow_board(chooser.randint(fewest, most), width, height, chooser)
        layout = boards.from_origin({cell: face for face, cell in laid})
        problem = _problem(layout, [])
        for given in chooser.sample(problem.fixed, len(laid)):
            lifted = _problem({**_layout(problem), given.cell: boards.EMPTY}, [*problem.tiles, given.tile])
            if _one_answer(lifted):
                problem = lifted
        if len(laid) < fewest or not problem.fixed or self.grade(problem, []) != grade:
            return None
        return problem if len(Notes(problem).deduce(GRADES.index(grade))) <= MOST_DEDUCTIONS else None

    def prove(self, puzzle: FillProblem) -> list[Placement]:
        deadline = Deadline()
        found = CoverModel(puzzle, deadline).search(deadline, 2, max_deterministic_time=PROOF_WORK)
        if not found.first or not found.complete:
            raise NotUniqueError
        puzzle.check_filling(found.first)
        return found.first

    def grade(self, puzzle: FillProblem, answer: list[Placement]) -> Grade | None:
        notes = Notes(puzzle)
        for level, grade in enumerate(GRADES):
            notes.deduce(level)
            if not notes.options:
                return grade
        return None

    def steps(self, puzzle: FillProblem, answer: list[Placement]) -> list[Reasoning]:
        """One step for each tile, named after the hardest deduction that led to it."""
        steps, pending, waiting = [], [], list(answer)
        for deduction in Notes(puzzle).deduce(max(LEVELS.values())):
            pending.append(deduction)
            if deduction.placement:
                hardest = max((made.name for made in pending), key=LEVELS.__getitem__)
                steps.append(Reasoning(hardest, joined(" ", (made.words for made in pending))))
                waiting.remove(deduction.placement)
                pending = []
        return steps + [Reasoning("trial and error", ("Lay ", move.piece, ".")) for move in waiting]

    def check(self, puzzle: FillProblem, answer: list[Placement], attempt: list[str]) -> None:
        laid = list(common.placements_in(attempt))
        puzzle.check_laid(laid)
        notes = Notes(puzzle)
        for index, placement in enumerate(laid):
            notes = notes.after(placement)
            if not list(islice(notes.fillings(), 1)):
                raise IllegalMoveError(
                    index, (placement.piece, " matches, but the other tiles cannot then fill the rest")
                )
        puzzle.check_filling(laid)

    def task(self, puzzle: FillProblem) -> str:
        return "Fill the shape with the loose tiles. There is one way."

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
        console.print(board_text(_layout(puzzle)))
        console.print(f"Loose tiles: {' '.join(puzzle.tiles)}\n")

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

    def picture(self, puzzle: FillProblem, answer: list[Placement] | None) -> Picture:
        if answer is not None:
            return drawing.board_picture([*puzzle.fixed, *answer])
        picture = drawing.board_picture(puzzle.fixed, empty=puzzle.open_cells)
        picture.place_beside(drawing.tiles_picture(puzzle.tiles, across=4))
        return picture

    def cut_outs(self, puzzle: FillProblem) -> Picture:
        return drawing.folding_picture(puzzle.tiles)

    parts_typed = staticmethod(common.parts_typed)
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
        if not 0 < len(set(tiles)) == len(tiles) <= len(layout) <= MOST_CELLS:
            raise NotUniqueError
        return _problem(layout, tiles)
