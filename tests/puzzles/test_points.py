"""The pencil puzzle, against a solver written here from its rules alone."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

import kibitz
from kibitz.games.quartex.puzzles.deductions import solves
from kibitz.games.quartex.puzzles.notes import Notes
from kibitz.kit.puzzle import GRADES
from kibitz.puzzles import catalogue
from support import refusal, run_here

SYMBOLS = {"circle": "Y", "square": "R", "star": "B", "cross": "P"}
SMALL = "Q1E-JAFHTPKWM8E19"
ROWS = ["RBPR", "BRRR", "PBBR", "RYRP"]
LEVELS = {"only tile": 0, "only place": 0, "only way": 0, "shared corner": 1, "what if": 2}


def place(text):
    return tuple(map(int, text.split(",")))


def symbols_in(text):
    return [SYMBOLS[word] for word in re.findall("|".join(SYMBOLS), text)]


def corners(cell):
    x, y = cell
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


@cache
def name_of(face):
    return min(side[turn:] + side[:turn] for side in (face, face[::-1]) for turn in range(4))


class Paper:
    def __init__(self, request):
        width, height = map(int, request["shape"].split("x"))
        self.tiles, self.homes = set(request["tiles"]), {}
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.marks = {point: set("YRBP") for cell in self.cells for point in corners(cell)}
        self.marks |= {place(given[2:]): {given[0]} for given in request["points"]}

    def copy(self):
        other = object.__new__(Paper)
        vars(other).update(vars(self), homes=dict(self.homes), marks=dict(self.marks))
        return other

    def faces(self, cell):
        free = {self.homes[cell]} if cell in self.homes else self.tiles - set(self.homes.values())
        return [f for f in map("".join, product(*(self.marks[p] for p in corners(cell)))) if name_of(f) in free]

    def tiles_for(self, cell):
        return set(map(name_of, self.faces(cell)))

    def cells_for(self, tile):
        return [cell for cell in self.cells if tile in self.tiles_for(cell)]

    def settle(self, tile, cell):
        assert self.tiles_for(cell) == {tile} or self.cells_for(tile) == [cell]
        self.homes[cell] = tile
        for point, shown in zip(corners(cell), map(set, zip(*self.faces(cell), strict=True)), strict=True):
            self.marks[point] = shown if len(shown) == 1 else self.marks[point]

    def tick_off(self):
        for cell in self.cells:
            if all(len(self.marks[point]) == 1 for point in corners(cell)):
                self.settle(*self.tiles_for(cell), cell)

    def count(self):
        faces = {cell: self.faces(cell) for cell in self.cells if cell not in self.homes}
        if not faces:
            return 1
        cell, total = min(faces, key=lambda cell: len(faces[cell])), 0
        for face in faces[cell]:
            trial = self.copy()
            trial.homes[cell] = name_of(face)
            trial.marks |= {point: {symbol} for point, symbol in zip(corners(cell), face, strict=True)}
            total += trial.count()
        return total

    def follow(self, step):
        """Fails unless the step, as it is worded, follows from what is on the paper."""
        self.tick_off()
        cell, named = place(step.cells[0]), symbols_in(step.text)
        if step.deduction == "shared corner":
            point, left = place(step.points[0]), symbols_in(step.text.split(" is a ")[-1])
            assert {face[corners(cell).index(point)] for face in self.faces(cell)} == set(left)
            assert "No tile" not in step.text or {*named} == self.marks[point]
            assert not step.pieces or set(step.pieces) == self.tiles_for(cell)
            self.marks[point] = set(left)
        elif step.deduction == "what if":
            point, trial = place(step.points[0]), self.copy()
            trial.marks[point] = {named[0]}
            for tile, home in re.findall(r"([YRBP]{4}) on (\d,\d)", step.text):
                trial.settle(tile, place(home))
            lacking, what = re.search(r"no (tile|place) for ([\w,]+)", step.text).groups()
            assert not (trial.faces(place(what)) if lacking == "tile" else trial.cells_for(what))
            self.marks[point] = self.marks[point] - {named[0]}
        else:
            assert step.deduction != "only tile" or self.tiles_for(cell) == set(step.pieces)
            assert step.deduction != "only place" or self.cells_for(*step.pieces) == [cell]
            self.settle(*step.pieces, cell)
        assert all(self.marks[place(mark[2:])] == {mark[0]} for mark in step.enters)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", ["3x3", "4x4", "3x6", "5x5", "7x5"])
def test_one_answer_and_steps_that_need_no_guess(size, grade):
    puzzle = kibitz.puzzle("quartex-points", grade, size=size, seed=4)
    paper = Paper(puzzle.request)
    assert (puzzle.request["shape"], len(paper.tiles), paper.count()) == (size, len(paper.cells), 1)
    for step in puzzle.steps:
        paper.follow(step)
    written = {f"{symbol}@{x},{y}" for (x, y), [symbol] in paper.marks.items()}
    assert written == {*puzzle.solution, *puzzle.request["points"]}
    assert max(LEVELS[step.deduction] for step in puzzle.steps) == GRADES.index(grade)


@pytest.mark.parametrize("grade", GRADES)
def test_no_given_could_go_and_no_easier_grade_solves_it(grade):
    content = catalogue.open_id(kibitz.puzzle("quartex-points", grade, size="4x4").puzzle_id).content
    assert next(easier for easier in GRADES if solves(Notes(content.problem), easier)) == grade
    for point in content.given:
        assert not solves(Notes(replace(content, given=content.given - {point}).problem), grade)


def test_an_id_with_a_second_answer_is_refused():
    proven = catalogue.open_id(SMALL)
    bare = replace(proven, content=replace(proven.content, given=frozenset(sorted(proven.content.given)[:1])))
    assert "one proven answer" in refusal("puzzle", puzzle_id=bare.puzzle_id)


def test_an_answer_is_judged_in_any_form():
    puzzle = kibitz.puzzle(puzzle_id=SMALL)
    for attempt in (
        ROWS,
        [row.lower() for row in ROWS],
        puzzle.solution[::-1],
        kibitz.ask(puzzle.request)["placements"],
    ):
        assert kibitz.check(SMALL, attempt).correct
    assert run_here("check", SMALL, "/".join(ROWS)).stdout == "Correct.\n"
    assert run_here("puzzle", SMALL, "--solution").stdout.endswith(f"The answer: {' '.join(ROWS)}\n")


@pytest.mark.parametrize(
    ("attempt", "at", "why"),
    [
        (["B@0,1", "Y@0,0"], 1, "the top left of cell 0,0 is already a square"),
        (["Y@0,1"], 0, "cell 0,0 is BRYR, which is not in the list"),
        (["B@0,1", "P@2,0", "Y@3,0"], 2, "cell 2,0 is PRRY, which is not in the list"),
        (["R@0,1", "R@2,0"], 1, "cell 0,0 and cell 1,0 are both BRRR"),
        (["B@0,1", "P@1,3"], 1, "the cross at the bottom left of cell 1,2 is wrong"),
        (["Y@9,0"], 0, "point 9,0 is not on the 3x3 grid"),
        (["RBP"], 0, "has 3 points, but a row has 4"),
        ([*ROWS, "RRRR"], 4, "a row more than the grid has"),
        (["B@0,1", "Y/P@2,0"], None, "so far are right, with 7 points still empty"),
    ],
)
def test_a_wrong_attempt_is_told_where(attempt, at, why):
    verdict = kibitz.check(SMALL, attempt)
    assert (verdict.correct, verdict.at) == (False, at)
    assert why in verdict.why


@pytest.mark.parametrize(
    ("kind", "size", "said"),
    [
        ("quartex-points", "2x2", "size: 2x2 cannot be made: each side has 3 to 8"),
        ("quartex-fill", "7x7", "at most 42"),
        ("quartex-points", "big", "is not a size"),
        ("domino-groups", "4x4", "has no shape"),
    ],
)
def test_a_size_that_cannot_be_made_is_refused(kind, size, said):
    assert said in refusal("puzzle", kind=kind, size=size)


@pytest.mark.parametrize(("size", "grade"), [("3x3", "hard"), ("5x4", "medium"), ("7x6", "easy")])
def test_a_fill_puzzle_of_a_given_size(size, grade):
    puzzle = kibitz.puzzle("quartex-fill", grade, size=size)
    width, height = map(int, size.split("x"))
    assert (puzzle.request["shape"], kibitz.ask(puzzle.request | {"count": True})["count"]) == (
        ["#" * width] * height,
        1,
    )
    assert max(LEVELS[step.deduction] for step in puzzle.steps) == GRADES.index(grade)
    assert kibitz.puzzle(puzzle_id=puzzle.puzzle_id) == puzzle
