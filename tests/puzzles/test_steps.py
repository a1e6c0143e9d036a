"""Steps and hints, for every kind."""

import random
import re

import pytest

import kibitz
from kibitz.kit.puzzle import GRADES
from kibitz.puzzles import catalogue
from support import run_here


def names_in(puzzle):
    request = puzzle.request
    hands = [player["hand"] for player in request.get("position", {}).get("players", [])]
    return {*request.get("hand", []), *(request["tiles"] if "shape" in request else []), *(t for h in hands for t in h)}


def assert_teaches(puzzle, step):
    assert len(step.text.split()) <= 30
    assert set(re.findall(r"\b[YRBP]{4}\b|\d\|\d", step.text)) == set(step.pieces) <= names_in(puzzle)
    assert set(re.findall(r"-?\d,-?\d", step.text)) == set(step.cells)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", catalogue.kinds())
def test_steps_are_short_name_each_tile_one_way_and_go_on_from_any_progress(kind, grade):
    puzzle, chooser = kibitz.puzzle(kind, grade, seed=3), random.Random(3)
    parts = puzzle.solution if kind == "quartex-plan" else chooser.sample(puzzle.solution, len(puzzle.solution))
    assert kibitz.check(puzzle.puzzle_id, [], hints=200).steps == tuple(puzzle.steps)
    for done in sorted({0, len(parts) // 2, len(parts) - 1}):
        steps = kibitz.check(puzzle.puzzle_id, parts[:done], hints=200).steps
        assert sorted(part for step in steps for part in step.enters) == sorted(parts[done:])
        for step in steps:
            assert_teaches(puzzle, step)
    assert kibitz.check(puzzle.puzzle_id, parts, hints=1).steps == ()


@pytest.mark.parametrize(
    ("kind", "attempt", "said"),
    [
        ("domino-groups", ["2|3 2|5", "1|1 1|2"], "1|1 1|2 must be in a larger group, with 2 tiles more."),
        ("domino-groups", ["1|2 2|3"], "1|2 and 2|3 do not belong in one group."),
        ("quartex-fill", ["PRPR@0,1", "PPRY@0,0"], "PPRY does not belong on cell 0,0. Take it back."),
        ("quartex-fill", ["RPRP@0,1"], "PRPR belongs on cell 0,1, but turned another way."),
        ("quartex-plan", ["YYRR@3,1", "PPBB@9,9"], "BBPP does not belong on cell 9,9."),
        ("quartex-endgame", ["PYPR@1,-1"], "loses by 4: your rival answers with BRYR on cell 4,3."),
        ("quartex-points", ["B@0,1", "P@1,3"], "The cross at the bottom left of cell 1,2 is wrong."),
    ],
)
def test_a_hint_points_at_a_wrong_entry_first(kind, attempt, said):
    puzzle = kibitz.puzzle(puzzle_id=catalogue.kinds()[kind].example)
    [step] = kibitz.check(puzzle.puzzle_id, attempt, hints=3).steps
    assert (step.deduction, step.enters, said in step.text) == ("wrong entry", (), True)
    assert_teaches(puzzle, step)


def test_a_hint_from_rows_typed_in_the_terminal():
    done = run_here("check", "Q1E-JAFHTPKWM8E19", "RB..", ".RRR", "..BR", "R.RP", "--hints", 1)
    assert done.returncode == 1
    assert "1. Only tile: Only BRBR fits cell 0,0. So its bottom left is a star." in done.stdout


def test_a_released_fill_puzzle_beyond_the_grades_keeps_its_grade_and_has_steps(monkeypatch):
    puzzle = kibitz.puzzle(puzzle_id="F1H-TY03CPY45F9RPNWJKN13S")
    assert (puzzle.grade, any("in the end" in step.text for step in puzzle.steps)) == ("hard", True)
    assert sorted(part for step in puzzle.steps for part in step.enters) == sorted(puzzle.solution)
    monkeypatch.setattr("kibitz.games.quartex.puzzles.deductions._far_what_if", lambda *_: None)
    assert "trial and error" in {step.deduction for step in kibitz.check(puzzle.puzzle_id, [], hints=99).steps}


def test_a_plans_task_has_the_score_to_reach():
    puzzle = kibitz.puzzle("quartex-plan", "medium")
    assert f"reach {kibitz.ask(puzzle.request)['score']}," in puzzle.task
