import json
import random
from collections import Counter
from itertools import product

import pytest

import kibitz
from kibitz.games.quartex import filling
from kibitz.games.quartex.backtracking import Backtracker
from kibitz_models.deadline import Deadline
from kibitz_models.quartex.fill.problem import read_problem
from kibitz_models.quartex.fill.transfer import transfer_count
from kibitz_models.quartex.tiles import TILES, all_faces, faces_of, turns_of

# OEIS A006506: the n by n arrays of 0 and 1 with no two 1s side by side, from n = 2.
A006506 = [7, 63, 1234, 55447, 5598861, 1280128950, 660647962955, 770548397261707, 2030049051145980050]
NO_TWO_SQUARES_ADJACENT = [face for face in all_faces("YR") if "RR" not in face + face[0]]
KINDS = {"flip": lambda face: min(faces_of(face)), "rotate": lambda face: min(turns_of(face)), "none": str}


def backtracked(problem):
    search = Backtracker(problem, Deadline())
    search.run(Deadline())
    return search.found


def test_the_55_tiles_fill_3x3_in_992_million_ways():
    found = kibitz.fill("3x3", count=True, seconds=600)
    assert (found.count, found.count_exact) == (992_266_296, True)


@pytest.mark.parametrize(("side", "expected"), list(enumerate(A006506, 1)))
def test_counts_agree_with_a006506(side, expected):
    tiles = NO_TWO_SQUARES_ADJACENT * side**2
    found = kibitz.fill(f"{side}x{side}", tiles=tiles, turn="none", count=True)
    assert (found.count, found.count_exact) == (expected, True)
    assert side > 5 or backtracked(read_problem(f"{side}x{side}", tiles, [], "none", False)) == expected


def test_counts_past_a_machine_word_are_exact_and_those_too_long_to_write_say_that_they_are_not(monkeypatch):
    assert kibitz.fill("5x5", tiles=list(TILES) * 25, count=True).count == 4**36
    assert json.loads(json.dumps(filling.LARGEST_COUNT)) > 4**36
    monkeypatch.setattr(filling, "LARGEST_COUNT", 10**20)
    capped = kibitz.fill("5x5", tiles=list(TILES) * 25, count=True)
    assert (capped.count, capped.count_exact) == (10**20, False)


def brute_count(cells, wrap, tiles, turn, given, symbols):
    corners = [[((x + i) % wrap[0], (y + j) % wrap[1]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))] for x, y in cells]
    points, supply = sorted({point for four in corners for point in four}), Counter(map(KINDS[turn], tiles))
    boards = (dict(zip(points, shown, strict=True)) for shown in product(*(given.get(p, symbols) for p in points)))
    return sum(Counter(KINDS[turn]("".join(map(board.get, four))) for four in corners) <= supply for board in boards)


@pytest.mark.parametrize("seed", range(60))
def test_both_counts_agree_with_brute_force_with_given_points_and_symmetric_tiles(seed):
    chooser, turn, torus = random.Random(seed), list(KINDS)[seed % 3], seed % 4 == 0
    rows = chooser.choice([["##", "##"], ["#.", ".#"], ["###"], ["#", "#"], ["##", ".#"]])
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    symbols = chooser.choice(["YR", "RBP", "YBP"])
    tiles = chooser.sample(all_faces(symbols), len(symbols) ** 4 // chooser.choice([2, 6]))
    if seed % 5 < 3:  # So that the tiles stay the same set under some renamings.
        moved = symbols[1:] + symbols[0] if seed % 5 else symbols[::-1]
        for _ in symbols:
            tiles = sorted({*tiles, *(face.translate(str.maketrans(symbols, moved)) for face in tiles)})
    plenty = seed % 2 == 1 or seed % 8 == 0
    tiles *= len(cells) if plenty else 1
    given = {cell: chooser.choice(symbols) for cell in chooser.sample(cells, chooser.randint(0, 2))}
    points = [f"{symbol}@{x},{y}" for (x, y), symbol in given.items()]
    expected = brute_count(cells, (len(rows[0]), len(rows)) if torus else (9, 9), tiles, turn, given, symbols)

    found = kibitz.fill(rows, tiles=tiles, points=points, turn=turn, torus=torus, count=True)
    assert (found.count, found.count_exact) == (expected, True)
    assert all(f"@{x},{y}" not in move or move[0] == s for (x, y), s in given.items() for move in found.placements)
    problem = read_problem(rows, tiles, [], turn, torus, points)
    assert backtracked(problem) == expected
    assert not plenty or transfer_count(problem, Deadline()) == expected


def test_cells_whose_points_are_all_given_use_up_their_tiles():
    points = ["Y@0,0", "Y@1,0", "Y@0,1", "Y@1,1"]
    assert kibitz.fill("2x1", tiles="YYYY YYYR", points=points, count=True).count == 2
    assert kibitz.fill("1x1", points=points, count=True).count == 1
    assert kibitz.fill("1x1", tiles="YYYR", points=points).status == "impossible"


def test_cp_sat_takes_over_a_count_that_backtracking_cannot_finish(monkeypatch):
    monkeypatch.setattr(Backtracker, "run", lambda *_: None)
    problem = read_problem("4x4", "faces:2", [], "none", True)
    found = filling.fill(problem, 0, Deadline(), counting=True)
    assert (found.count, found.complete) == (32, True)
