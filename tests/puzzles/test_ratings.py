"""Ratings, the climb by them, and what makes a solution the only one."""

import json
import math
import random
import re
from functools import cache
from itertools import pairwise, permutations
from pathlib import Path
from statistics import median

import pytest

import kibitz
from kibitz.kit.puzzle import GRADES
from kibitz.puzzles import catalogue
from kibitz.puzzles.climb import a_little_above, even_climb
from kibitz_models.domino.tiles import Domino, full_set
from kibitz_models.game import margin
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.tiles import SYMBOL_NAMES
from support import NO_DRAWS, run_here

RELEASED = Path(__file__).parents[1] / "released"
POINTS = [0, 0, 4, 12, 24, 40, 60, 70]


def test_the_rating_follows_the_manuals_formula():
    puzzle = kibitz.puzzle(puzzle_id=catalogue.kinds()["domino-groups"].example)
    assert [(step.deduction, len(step.enters and step.pieces)) for step in puzzle.steps] == [
        ("largest suit", 4),
        ("largest suit", 2),
        ("add up", 0),
    ]
    assert puzzle.rating == round(100 * math.log2(3.5 * math.sqrt(7 / 4) + 3.5 * math.sqrt(3 / 2)))


@pytest.mark.parametrize("name", catalogue.kinds())
def test_ratings_rise_with_the_grades_and_a_puzzle_keeps_its_own(name):
    made = [[catalogue.generate(catalogue.kinds()[name], grade, seed) for seed in range(3)] for grade in GRADES]
    easy, medium, hard = (median(puzzle.rating for puzzle in puzzles) for puzzles in made)
    assert easy < medium < hard
    assert all(kibitz.puzzle(puzzle_id=one.puzzle_id).rating == one.rating for puzzles in made for one in puzzles)


@pytest.mark.parametrize("kinds", ["quartex-points", "quartex-fill", "domino-groups,quartex-plan"])
def test_a_rising_run_has_no_cliff(kinds):
    puzzles = [
        kibitz.puzzle(puzzle_id=one) for one in kibitz.make_puzzles(kinds, "rising", count=24, seed=7, workers=1)
    ]
    rises = [later.rating - earlier.rating for earlier, later in pairwise(puzzles)]
    assert (min(rises) >= 0, max(rises) <= 60, sum(rises) > 300) == (True, True, True)
    assert [[puzzle.grade for puzzle in puzzles].count(grade) for grade in GRADES] == [8] * 3
    if "," not in kinds:
        what_ifs = [[step.deduction for step in one.steps].count("what if") for one in puzzles if one.grade == "hard"]
        assert (1 <= what_ifs[0] <= 3, max(what_ifs) > 3) == (True, True)
        assert all(kibitz.ask(puzzle.request | {"count": True})["count"] == 1 for puzzle in puzzles)


@pytest.mark.parametrize("name", ["quartex-points", "quartex-plan"])
def test_each_next_puzzle_is_a_little_harder_from_easy_to_hard(name):
    kind = catalogue.kinds()[name]
    climb = [a_little_above(0, kind, "easy", 0)]
    while climb[-1].grade != "hard":
        climb.append(a_little_above(climb[-1].rating, kind, climb[-1].grade, len(climb)))
    assert (climb[0].grade, len(climb) > 5) == ("easy", True)
    assert all(0 < later.rating - earlier.rating <= 60 for earlier, later in pairwise(climb))
    assert a_little_above(5000, kind, "easy", 0).grade == "hard"


def test_released_banks_get_ratings_and_a_climb_is_drawn_from_all_of_them(tmp_path):
    joined = tmp_path / "joined.jsonl"
    joined.write_text("".join((RELEASED / name).read_text() for name in ("bank-v1.jsonl", "points-bank-v1.jsonl")))
    (rated := tmp_path / "rated.jsonl").write_text(run_here("puzzle", "--bank", joined, "--json").stdout)
    ratings = {entry["puzzle_id"]: entry["rating"] for entry in map(json.loads, rated.read_text().splitlines())}
    for bank in (joined, rated):
        listed = run_here("puzzle", "--bank", bank, "--grade", "rising", "--count", 3).stdout.split()
        low, middle, high = map(ratings.get, listed)
        assert min(ratings.values()) == low < middle < high == max(ratings.values())
    assert list(even_climb([1, 2, 3, 4, 50, 51, 100], 3)) == [0, 5, 6]
    assert list(even_climb([1, 99, 100], 3)) == [0, 1, 2]


@cache
def best_of(hand):
    """The first tile is a single, or else one of its suits takes any of its tiles."""

    @cache
    def with_singles(rest, singles):
        if not rest:
            return -[0, 1, 6][singles] if singles < 3 else -5 * singles
        first, *others = rest
        scores = [with_singles(tuple(others), singles + 1)]
        for suit in set(first):
            mates = [tile for tile in others if suit in tile]
            for chosen in range(1, 1 << len(mates)):
                group = {tile for place, tile in enumerate(mates) if chosen >> place & 1}
                scores.append(
                    POINTS[len(group) + 1] + with_singles(tuple(t for t in others if t not in group), singles)
                )
        return max(scores)

    return with_singles(hand, 0)


@pytest.mark.parametrize(("grade", "seed"), [("easy", 1), ("medium", 1), ("hard", 1), ("hard", 2), ("hard", 3)])
def test_each_tempting_suit_loses_what_its_step_says_and_a_hard_hand_has_three(grade, seed):
    puzzle, lures = kibitz.puzzle("domino-groups", grade, seed=seed), set()
    rest = tuple(tuple(map(int, tile.split("|"))) for tile in puzzle.request["hand"])
    assert f"score {best_of(rest)}," in puzzle.task
    assert any("would break up" in step.text for step in puzzle.steps)
    for step in puzzle.steps[:-1]:
        if said := re.search(r"(\d)s would break up .* cost (\d+) point", step.text):
            others = tuple(tile for tile in rest if int(said[1]) not in tile)
            assert best_of(rest) - POINTS[len(rest) - len(others)] - best_of(others) == int(said[2]) > 0
            assert any(said[1] in tile for tile in step.pieces)
            lures |= {said[1]} if len(rest) - len(others) >= len(step.pieces) else set()
        rest = tuple(tile for tile in rest if "{}|{}".format(*tile) not in step.pieces)
    assert len(lures) >= 3 if grade == "hard" else bool(lures) == (grade == "medium")


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_a_plans_wrong_start_leads_no_further_than_its_step_says(seed):
    def furthest(position, tiles):
        later = (furthest(rules.lay(position, move), tiles - 1) for move in (rules.moves(position) if tiles else ()))
        return max([rules.scores(position)[0], *later])

    puzzle = kibitz.puzzle("quartex-plan", "easy" if seed > 1 else "medium", seed=seed)
    step, start = puzzle.steps[0], notation.read(puzzle.request["position"])
    letters = {name: symbol for symbol, name in SYMBOL_NAMES.items()}
    face = "".join(letters[name] for name in re.findall(r"\w+", step.text) if name in letters)
    after = rules.lay(start, Placement(face, tuple(map(int, step.cells[0].split(",")))))
    reached, best = furthest(after, puzzle.request["tiles"] - 1), kibitz.ask(puzzle.request)["score"]
    assert f"leads to {reached} at best, which is {best - reached} short" in step.text
    assert reached < best
    if "tempting" in step.text:
        assert after.stacks != start.stacks
    else:
        wrong = [move for move in rules.moves(start) if str(move) not in puzzle.solution]
        assert reached == max(furthest(rules.lay(start, move), puzzle.request["tiles"] - 1) for move in wrong)


def test_an_endgames_solution_says_what_the_best_other_move_loses():
    def lead(position):
        if position.to_move is None:
            return margin(rules.scores(position), 0)
        return (min if position.to_move else max)(
            lead(rules.play(position, m, NO_DRAWS)) for m in rules.moves(position)
        )

    puzzle = kibitz.puzzle(puzzle_id=catalogue.kinds()["quartex-endgame"].example)
    start = notation.read(puzzle.request["position"])
    leads = [lead(rules.play(start, move, NO_DRAWS)) for move in rules.moves(start) if str(move) not in puzzle.solution]
    said = f"The best of {len(leads)} other moves " + (f"loses by {-max(leads)}." if max(leads) else "only ties.")
    assert any(step.text.endswith(said) for step in puzzle.steps)


def test_hands_are_alike_just_when_a_renaming_of_the_suits_makes_them_equal():
    def renamed(hand, names):
        return tuple(sorted(Domino(*sorted((names[low], names[high]))) for low, high in hand))

    likeness, chooser = catalogue.kinds()["domino-groups"].likeness, random.Random(1)
    hands = [chooser.sample(full_set(4), chooser.randint(3, 9)) for _ in range(300)]
    pairs = {(likeness(tuple(hand)), min(renamed(hand, names) for names in permutations(range(5)))) for hand in hands}
    assert len(pairs) == len(dict(pairs)) == len({least for _, least in pairs}) < 250
    for highest in (6, 9) * 100:
        hand = tuple(chooser.sample(full_set(highest), 18))
        assert likeness(hand) == likeness(renamed(hand, chooser.sample(range(10), 10)))
