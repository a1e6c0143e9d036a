import json
import shlex
import sys

import pytest

import kibitz
from kibitz.bench import solvers
from kibitz.games import kits
from support import EXAMPLES, run

PROBLEMS = {problem.group: problem for kit in kits() for problem in kit.problems()}


def test_instances_are_written_and_a_right_solver_is_timed(tmp_path):
    solver = f"python:{EXAMPLES / 'my_solver.py'}:solve"
    done = run("bench", "--only", "double-6", "--instances", tmp_path / "new", "--solver", solver, "--json")
    figures = json.loads(done.stdout)["figures"]
    assert (done.returncode, [(f["name"], f["faults"]) for f in figures]) == (0, [("Kibitz", []), ("yours", [])])
    requests, answers = (
        list(map(json.loads, (tmp_path / "new" / f"grouping-double-6{suffix}").read_text().splitlines()))
        for suffix in (".jsonl", ".answers.jsonl")
    )
    assert (len(requests), list(map(kibitz.ask, requests))) == (41, answers)


def test_a_program_with_wrong_answers_gets_no_time():
    script = """input(); print('{"score": 0}', flush=True); input()"""
    done = run(
        "bench", "--only", "grouping-double-9", "--solver", "engine:" + shlex.join([sys.executable, "-c", script])
    )
    text = " ".join(done.stdout.split())
    assert (done.returncode, "2 wrong" in text, "x " in text) == (1, True, False)
    assert "id 0: it gives the score '0', not" in text
    assert "id 1: crashed or closed its output, so the rest were not asked" in text


@pytest.mark.parametrize(
    ("group", "spoil", "fault"),
    [
        ("grouping, double-12", lambda right: {"score": right["score"]}, None),
        ("grouping, double-12", lambda right: right | {"groups": right["groups"][1:]}, "by the rules its answer has"),
        ("grouping, double-12", lambda right: right | {"groups": right["groups"] * 2}, "is used twice"),
        ("grouping, double-6", lambda right: {"score": -70, "groups": []}, "it gives the score '-70', not"),
        ("grouping, double-6", lambda right: right | {"id": 5}, "gives no `score` for this request"),
        ("grouping, double-6", lambda right: right | {"groups": 3}, "groups: should be a valid list"),
        ("plan, 3 tiles", lambda right: right, None),
        ("plan, 3 tiles", lambda right: right | {"moves": ["YYYY@40,40"]}, "moves[0]: "),
        ("plan, 3 tiles", lambda right: right | {"moves": [*right["moves"], "YYYY@0,0"]}, "only 3 tiles may be laid"),
        ("fill, rectangles", lambda right: right, None),
        ("fill, rectangles", lambda right: {"status": "solved"}, "placements: should be a list"),
        ("fill, rectangles", lambda right: right | {"placements": right["placements"][1:]}, "1 cell still empty"),
        ("count", lambda right: {"count": right["count"] + 1}, "it gives the count"),
        ("count", lambda right: None, "is not a dict"),
    ],
)
def test_answers_are_checked_by_the_rules_and_against_the_optimum(group, spoil, fault):
    problem = PROBLEMS[group]
    right = kibitz.ask(solvers.requests_of(problem)[0])
    faults = solvers.figure_of(problem, "yours", [solvers.Timed(spoil(right), 1.0)], [right[problem.field]]).faults
    assert [fault in found for found in faults] == ([True] if fault else [])
