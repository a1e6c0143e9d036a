import json
import random
from collections import Counter

import pytest

import kibitz
from kibitz_models.quartex.board import read_placement
from kibitz_models.quartex.tiles import TILES, all_faces, faces_of, tile_of, turns_of
from support import answer, refusal, run_here

WAYS = {"flip": faces_of, "rotate": turns_of, "none": lambda face: [face]}


def corners(cell, wrap):
    x, y = cell
    return [(u % wrap[0], v % wrap[1]) for u, v in ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))]


def agree(moves, wrap=(99, 99)):
    shown = {}
    return all(
        shown.setdefault(c, s) == s for face, cell in moves for c, s in zip(corners(cell, wrap), face, strict=True)
    )


def boards(cells, tiles, laid, turn, wrap):
    if not cells:
        return {frozenset(laid)}
    tries = ((index, [*laid, (face, cells[0])]) for index, tile in enumerate(tiles) for face in WAYS[turn](tile))
    return {
        b
        for i, more in tries
        if agree(more, wrap)
        for b in boards(cells[1:], tiles[:i] + tiles[i + 1 :], more, turn, wrap)
    }


@pytest.mark.parametrize("seed", range(36))
def test_counts_agree_with_brute_force(seed):
    chooser, turn, torus = random.Random(seed), list(WAYS)[seed % 3], seed % 4 == 0
    rows = chooser.choice([["##", "##"], ["#.#", ".#."], ["###"], ["#"], ["##", ".#"]])
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    tiles = chooser.choices(all_faces("YR"), k=len(cells) + chooser.randint(0, 2))
    fixed = [("YYYY" if torus else "YRRY", cells.pop())] if seed % 5 == 0 else []
    wrap = (len(rows[0]), len(rows)) if torus else (99, 99)
    expected = boards(cells, tiles, fixed, turn, wrap)
    found = kibitz.fill(
        rows, tiles=tiles, fixed=[f"{f}@{x},{y}" for f, (x, y) in fixed], turn=turn, torus=torus, count=True
    )
    assert (found.status, found.count, found.count_exact) == (
        "solved" if expected else "impossible",
        len(expected),
        True,
    )
    assert not expected or frozenset([*fixed, *map(read_placement, found.placements)]) in expected


@pytest.mark.parametrize("tiles", [all_faces("YR"), "faces:2", ", ".join(all_faces("YR"))])
def test_the_two_symbol_torus_has_32_fillings(tiles):
    found = answer("fill", shape="4x4", tiles=tiles, turn="none", torus=True, count=True)
    assert (found["count"], found["count_exact"]) == (32, True)


@pytest.mark.parametrize(("side", "symbols"), [(9, "YRB"), (16, "YRBP")])
def test_all_faces_fill_a_torus(side, symbols):
    found = kibitz.fill(f"{side}x{side}", tiles=all_faces(symbols), turn="none", torus=True, seconds=600)
    moves = list(map(read_placement, found.placements))
    assert sorted(face for face, _ in moves) == sorted(all_faces(symbols))
    assert (len({cell for _, cell in moves}), agree(moves, (side, side))) == (side * side, True)


def test_all_55_tiles_fill_11x5_the_same_way_each_time(tmp_path):
    found = json.loads(run_here("fill", "11x5", "--seconds", 600, "--json", "--svg", tmp_path / "out.svg").stdout)
    moves = list(map(read_placement, found["placements"]))
    assert Counter(tile_of(face) for face, _ in moves) == Counter(TILES)
    assert ({cell for _, cell in moves}, agree(moves)) == (
        {(x, y) for x in range(11) for y in range(5)},
        True,
    )
    assert kibitz.fill("11x5", seconds=600).placements == found["placements"]
    assert (tmp_path / "out.svg").read_text().count("<polygon") > 55 * 5


def test_running_out_of_time_proves_nothing():
    assert kibitz.fill("11x5", seconds=1e-6).status == "unknown"
    hurried = kibitz.fill("5x5", count=True, seconds=0.3)
    assert (hurried.count_exact, hurried.status != "impossible") == (False, True)
    assert kibitz.fill("8x7").status == "impossible"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"shape": "101x100"}, "shape: is over the limit of 10,000 cells"),
        ({"shape": "9" * 5000 + "x1"}, "shape: is over the limit"),
        ({"shape": "0x3"}, "shape: has no cells"),
        ({"shape": ["##", "#x"]}, "shape[1]: '#x' is not a shape"),
        (
            {"shape": "2x2", "fixed": ["YYYY@0,0", "RRRR@1,1"]},
            "fixed[1]: the top left corner of RRRR@1,1 is R",
        ),
        ({"shape": "2x2", "fixed": ["YYYY@2,0"]}, "fixed[0]: YYYY@2,0 is not on an empty cell"),
        ({"shape": "3x1", "fixed": ["YYYY@0,0", "YYYY@2,0"]}, "fixed[1]: YYYY is not among the tiles"),
        ({"shape": "2x2", "points": ["Y@3,0"]}, "points[0]: Y@3,0 is not at a corner of any cell"),
        ({"shape": "2x2", "points": ["YY@0,0"]}, "points[0]: 'YY@0,0' is not a symbol at a point"),
        ({"shape": "2x2", "points": ["Y@0,0", "R@2,2"], "torus": True}, "points[1]: R@2,2 disagrees with Y@0,0"),
        ({"shape": "2x2", "points": ["R@1,1"], "fixed": ["YYYY@0,0"]}, "points[0]: R@1,1 disagrees with a fixed tile"),
        ({"shape": "2x2", "tiles": ["YYY"]}, "tiles[0]: 'YYY' is not a face"),
        ({"shape": "2x2", "tiles": "README.md"}, "tiles[0]: 'README.md' is not a face"),
        ({"shape": "2x2", "tiles": "YYYY " * 100_001}, "tiles: is over the limit of 100,000 tiles"),
    ],
)
def test_bad_problems(fields, expected):
    assert refusal("fill", **fields).startswith(expected)
