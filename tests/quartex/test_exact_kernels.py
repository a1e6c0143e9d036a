"""The fill and plan kernels, against their constraint models and against brute force."""

import json
import random
import threading
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import kibitz
from kibitz.games.quartex import filling
from kibitz.games.quartex.planning import best_run
from kibitz.games.quartex.proving import MOST_CELLS, Prover
from kibitz.games.quartex.puzzles import boards
from kibitz.games.quartex.reference import random_position
from kibitz.models import PlanModel
from kibitz_models import cpsat
from kibitz_models.deadline import Deadline, OutOfTimeError, stop_request
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Mark, Placement
from kibitz_models.quartex.fill.model import CoverModel
from kibitz_models.quartex.fill.problem import FillProblem, read_problem, read_shape
from kibitz_models.quartex.graph import all_points, known_symbols, points_on
from kibitz_models.quartex.plan import SOLVER_SETTINGS, RunModel
from kibitz_models.quartex.tiles import SYMBOLS, TILES, all_faces
from support import ROOT

MOST_COUNTED = 12


def random_fill(seed, most_side):
    """The tiles and clues of a real board, some of them spoilt. It may have holes, wrap round, and repeat tiles."""
    chooser = random.Random(seed)
    width, height = chooser.randint(1, most_side), chooser.randint(1, most_side - 1)
    rows = ["".join(chooser.choices("#.", [6, 1], k=width)) for _ in range(height)]
    shape = read_shape(["#" * width, *rows[1:]])
    blank = FillProblem(shape, (), turn=chooser.choice(["flip", "rotate", "none"]), torus=chooser.random() < 0.25)
    symbols = SYMBOLS[: chooser.choice([2, 3, 4, 4])]
    shown = {point: chooser.choice(symbols) for point in all_points(blank.graph)}
    laid = [Placement("".join(map(shown.get, points_on(blank.graph, cell))), cell) for cell in shape.cells]
    fixed = chooser.sample(laid, chooser.randint(0, len(laid) // 3))
    tiles = [placement.face for placement in laid if placement not in fixed]
    spoilt = chooser.choice([0, 1, 2])
    tiles[:spoilt] = chooser.choices(all_faces(symbols), k=spoilt + chooser.choice([0, 0, 0, 1, 3]))
    if blank.turn != "flip" and chooser.random() < 0.15:  # Over 64 kinds, so that they share bits.
        tiles = chooser.sample(all_faces(), 70 if blank.turn == "none" else 200)
    marks = [Mark(shown[point], point) for point in shown if chooser.random() < 0.25]
    return replace(blank, tiles=tuple(tiles), fixed=tuple(fixed), marks=tuple(marks))


@pytest.mark.parametrize("part", range(4))
def test_fillings_are_counted_as_cp_sat_counts_them(part):
    counts = Counter()
    for seed in range(600 * part, 600 * (part + 1)):
        problem = random_fill(seed, 4)
        found = Prover(problem).search(Deadline(), MOST_COUNTED)
        assert found.count == CoverModel(problem, Deadline()).search(Deadline(), MOST_COUNTED).count, seed
        assert found.complete or found.count == MOST_COUNTED
        if found.count:
            problem.check_filling(found.first)
        counts[min(found.count, 2)] += 1
        counts["shared bits"] += len(problem.supply) > 64
    assert min(counts.values()) > 20


def test_fillings_are_counted_as_brute_force_counts_them():
    tried = Counter()
    for problem in (random_fill(seed, 3) for seed in range(700)):
        known = known_symbols(problem.graph)
        free = [point for point in all_points(problem.graph) if point not in known]
        if len(free) > 5:
            continue
        count, corners = 0, [points_on(problem.graph, cell) for cell in problem.open_cells]
        for symbols in product(SYMBOLS, repeat=len(free)):
            shown = known | dict(zip(free, symbols, strict=True))
            count += Counter(problem.kind_of("".join(map(shown.get, at))) for at in corners) <= problem.supply
        found = Prover(problem).search(Deadline())
        assert (found.count, found.complete) == (count, True)
        tried[bool(count)] += 1
    assert min(tried[False], tried[True]) > 100


def test_kinds_that_share_a_bit_are_still_each_laid_once():
    tiles = [face for face in all_faces() if face[0] != "Y"][:100]
    problem = read_problem("3x1", tiles, [], "none", False, ["R@0,0", "R@1,0", "R@2,0", "R@3,0"])
    expected = sum(len({row[at : at + 2] for at in range(3)}) == 3 for row in product(SYMBOLS, repeat=4))
    assert Prover(problem).search(Deadline()).count == expected == 216


def test_a_search_that_was_paused_or_restarted_counts_the_same():
    problem = read_problem("3x2", TILES[::3], [], "flip", False)
    total, prover = kibitz.fill("3x2", tiles=list(TILES[::3]), count=True).count, Prover(problem)
    assert not prover.search(Deadline(), slices=1).complete
    assert prover.search(Deadline(), 2 * total).count == total
    by_symbol = []
    for symbol in SYMBOLS:
        prover.search(Deadline(), 3)
        prover.restart({(0.5, 0.5): symbol})
        by_symbol.append(prover.search(Deadline()).count)
    assert sum(by_symbol) == total


def test_a_dive_finds_a_filling_exactly_where_there_is_one():
    found = Counter()
    for problem in (random_fill(seed, 4) for seed in range(600)):
        board = Prover(problem).dive(Deadline(), 1, random.Random(0))
        assert bool(board) == bool(Prover(problem).search(Deadline(), 1).count)
        if board:
            problem.check_filling(board)
        found[bool(board)] += 1
    assert min(found[False], found[True]) > 100


def test_dives_lay_all_55_tiles_and_a_search_knows_whether_it_is_on_course():
    problem = read_problem("11x5", None, [], "flip", False)
    boards = [Prover(problem).dive(Deadline(), 2000, random.Random(seed)) for seed in range(3)]
    assert len(set(map(tuple, boards))) == 3
    for board in boards:
        problem.check_filling(board)
    lost, short = Prover(problem), Prover(read_problem("3x2", TILES[::3], [], "flip", False))
    assert not any(prover.search(Deadline(), slices=1).complete for prover in (lost, short))
    assert (lost.is_on_course, short.is_on_course) == (False, True)


def test_tight_fills_are_decided_without_cp_sat(monkeypatch):
    monkeypatch.delattr(filling, "_model_of")
    requests = map(json.loads, (ROOT / "tests" / "cases" / "tight-fills.jsonl").read_text().splitlines())
    assert "".join(kibitz.ask(request)["status"][0] for request in requests) == "sisssisisssi"


def test_cp_sat_proves_what_is_too_large_for_the_kernel():
    cells = MOST_CELLS + 1
    assert kibitz.fill(f"{cells}x1", tiles=["YRRY"] * cells, turn="none").status == "impossible"


def random_plan(seed):
    chooser = random.Random(seed)
    laid = boards.grow_board(chooser.randint(1, 14), 5, 4, chooser)
    hand = chooser.sample(sorted(set(TILES) - {placement.tile for placement in laid}), chooser.randint(1, 4))
    return boards.set_up(laid, [hand, []], boards.share_chips(laid, chooser)), chooser.choice([1, 2, 2, 3])


@pytest.mark.parametrize("part", range(4))
def test_a_best_run_and_its_uniqueness_are_as_cp_sat_proves(part):
    unique = 0
    for seed in range(500 * part, 500 * (part + 1)):
        position, tiles = random_plan(seed)
        best, model = best_run(position, tiles, Deadline()), RunModel(position, tiles)
        model.model.add_bool_or(~laid if move in best.moves else laid for move, laid in model._laid.items())
        other = cpsat.solve(model.model, Deadline(), **SOLVER_SETTINGS)
        assert other.proven
        assert not other.found or other.bound <= best.score, seed
        assert best.is_only == (not other.found or other.bound < best.score), seed
        unique += best.is_only
    assert 50 < unique < 450


@pytest.mark.parametrize("laid", [0, 1, 4, 15, 30, 40, 47])
def test_a_whole_hand_in_a_real_game_scores_as_cp_sat_proves(laid):
    for seed in range(6):
        position = random_position(seed, laid, 2 + seed % 3)
        assert best_run(position, None, Deadline()).score == PlanModel(kibitz.Position(position)).solve(600).score


def test_a_best_run_and_its_uniqueness_are_as_brute_force_finds():
    for position, tiles in map(random_plan, range(60)):
        newest = reached = {frozenset(): position}
        for _ in range(min(tiles, 2)):
            newest = {run | {move}: rules.lay(then, move) for run, then in newest.items() for move in rules.moves(then)}
            reached = reached | newest
        scores = [rules.scores(after)[0] for after in reached.values()]
        best = best_run(position, min(tiles, 2), Deadline())
        assert (best.score, best.is_only) == (max(scores), scores.count(max(scores)) == 1)


def test_both_searches_obey_a_request_to_stop():
    token = stop_request.set(stop := threading.Event())
    try:
        threading.Timer(0.05, stop.set).start()
        assert not Prover(read_problem("7x7", None, [], "flip", False)).search(Deadline()).complete
        with pytest.raises(OutOfTimeError):
            best_run(random_position(0, 20), None, Deadline())
    finally:
        stop_request.reset(token)
