"""CBC, GLPK, HiGHS, PuLP and Gecode, each run with no option, agree with CP-SAT on what we export."""

import json
import random
import re
import subprocess
import sys

import pulp
import pytest

import kibitz
from kibitz.bench.instances import graded, problem_of
from kibitz.games.quartex.reference import random_position
from kibitz.models import FillModel, GroupingModel, PlanModel
from kibitz_models.domino.tiles import full_set
from kibitz_models.quartex import notation
from support import example, need_program

HAND = "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"
ODD_NAMES = "name objsense BOUND RHS MARKER endata Bounds max free inf info nan e1 st end 7 - + a-b a_b a|b é"
# In a process of its own, since OR-Tools brings another build of HiGHS.
HIGHS = """
import sys, highspy
solver = highspy.Highs()
assert solver.readModel(sys.argv[1]) == highspy.HighsStatus.kOk
solver.run()
print("result", solver.modelStatusToString(solver.getModelStatus()), solver.getObjectiveValue())
"""


def output_of(program, *arguments):
    need_program(program)
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True, timeout=200).stdout


def cbc(path):
    said = output_of("cbc", path, "solve")
    assert not re.search(r"###|[1-9]\d* errors", said), said
    if re.search("(Problem is|Problem proven|relaxation|says) infeasible", said):
        return None
    return float(re.search(r"Optimal solution found\s+Objective value: +(\S+)", said)[1])


def glpk(path):
    output_of("glpsol", *["--lp"] * (path.suffix == ".lp"), path, "--output", report := path.with_suffix(".txt"))
    status, value = re.search(r"Status: +(.*)\nObjective: .* = (\S+)", report.read_text()).groups()
    return {"INTEGER OPTIMAL": float(value), "INTEGER EMPTY": None}[status]


def highs(path):
    *_, status, value = output_of(sys.executable, "-c", HIGHS, path).split()
    return {"Optimal": float(value), "Infeasible": None}[status]


def by_pulp(path):
    _, problem = pulp.LpProblem.fromMPS(str(path))
    status = pulp.LpStatus[problem.solve()]
    return {"Optimal": problem.objective.value() or 0, "Infeasible": None}[status]


def with_odd_names():
    grouping, gains = GroupingModel(HAND), []
    for number, name in enumerate([*ODD_NAMES.split(), "", "two words", "x" * 300, "x" * 301]):
        gains.append(variable := grouping.model.new_int_var(-3 - number, number - 2, name))
        grouping.model.add(2 * variable <= number - 5).with_name(name)
    grouping.model.maximize(grouping.score + sum(gains) + 7)
    return grouping, grouping.score + sum(gains) + 7


def with_ranges_and_constants():
    grouping = GroupingModel(HAND)
    grouping.model.new_int_var(2, 9, "unused")
    grouping.model.add_linear_constraint(sum(grouping.joins.values()), 2, 5)
    grouping.model.add_bool_or([False, grouping.joins["3|4", 4]])
    grouping.model.add_hint(grouping.singles[0], 1)
    grouping.model.maximize(goal := 0.5 * grouping.score + 1.25)
    return grouping, goal


def at_random(seed):
    draw, shape = random.Random(seed).randint, FillModel("2x1", tiles="faces:2", turn="none")
    numbers = [shape.model.new_int_var(draw(-9, 0), draw(1, 9), f"n{index}") for index in range(3)]
    for shown in list(shape.shows.values())[::5]:
        total, low = sum(draw(-3, 3) * number for number in numbers) + shown, draw(-9, 3)
        shape.model.add_linear_constraint(total, low, low + draw(0, 9)).only_enforce_if(shown if seed % 2 else ~shown)
    shape.model.maximize(goal := sum(draw(-4, 4) * part for part in (*numbers, *shape.shows.values())))
    return shape, goal


def impossible(add):
    add((grouping := GroupingModel(HAND)).model)
    return grouping, None


MODELS = {
    "grouping": lambda: (model := GroupingModel(HAND), model.score),
    "plan": lambda: (model := PlanModel(example("table.json"), tiles=2), model.score),
    "fill": lambda: (FillModel("2x2", tiles="YYYR YYYR YYRR YYRR"), 0),
    "odd names": with_odd_names,
    "ranges and constants": with_ranges_and_constants,
    "an empty clause": lambda: impossible(lambda model: model.add_bool_or([])),
    "a false clause": lambda: impossible(lambda model: model.add_bool_or([False])),
    **{f"random {seed}": lambda seed=seed: at_random(seed) for seed in range(3)},
}
READERS = [(cbc, "mps"), (glpk, "mps"), (highs, "mps"), (by_pulp, "mps"), (cbc, "lp"), (glpk, "lp"), (highs, "lp")]


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:The name .* has illegal characters")
@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("solver", "format"), READERS)
def test_a_real_solver_reaches_our_optimum(solver, format, name, tmp_path):
    model, goal = MODELS[name]()
    (path := tmp_path / f"model.{format}").write_text(model.export(format))
    try:
        best = None if model.solve().status == "impossible" else model.value(goal)
    except kibitz.ImpossibleError:
        best = None
    assert solver(path) == (best and pytest.approx(-best if format == "mps" else best))


def test_a_minimum_keeps_its_sign(tmp_path):
    grouping = GroupingModel(HAND)
    grouping.model.minimize(grouping.score)
    (path := tmp_path / "model.mps").write_text(grouping.export("mps"))
    assert highs(path) == grouping.solve().score == -40


def by_gecode(request, folder, *options):
    """Its answers, and whether it finished."""
    (path := folder / "model.mzn").write_text(kibitz.export(request, "mzn").text)
    said = output_of("minizinc", "--solver", "gecode", *options, path)
    return [json.loads(line) for line in said.splitlines() if line.startswith("{")], "=====" in said


def odd_grouping(seed):
    chooser = random.Random(seed)
    table = {"groups": [chooser.randint(-9, 30) for _ in range(5)], "singles": [chooser.randint(-9, 9)]}
    return {"command": "score", "hand": list(map(str, chooser.sample(full_set(4), 9))), "table": table}


@pytest.mark.parametrize(
    "asked",
    [
        {"command": "score", "hand": HAND},
        {"command": "score", "hand": []},
        {"command": "score", "hand": "9|1 9|2 9|3 9|4 1|2", "highest": 9, "table": {"groups": [5, 1, 2]}},
        *map(odd_grouping, range(4)),
        {"command": "plan", "position": example("table.json"), "tiles": 0},
        *(
            {"command": "plan", "position": notation.write(random_position(laid, laid)), "tiles": tiles}
            for laid, tiles in [(0, 2), (3, 3), (20, 2), (40, 3), (50, 5)]
        ),
    ],
)
def test_gecode_reaches_our_optimum_and_prints_an_answer_that_the_rules_bear_out(asked, tmp_path):
    [found], is_finished = by_gecode(asked, tmp_path)
    score = kibitz.ask(asked)["score"]
    assert (found["score"], problem_of(asked).replay(found), is_finished) == (score, score, True)


@pytest.mark.parametrize(
    "fields",
    [
        {"shape": "4x4", "tiles": "faces:2", "turn": "none", "torus": True},
        {"shape": "3x2", "tiles": ["YYYR"] * 3 + ["YRYR"] * 2 + ["YYYY"] * 6, "points": ["R@1,1"], "turn": "rotate"},
        {"shape": "2x1", "fixed": ["YRBP@0,0"]},
        {"shape": "1x2", "tiles": "YYRR YYRR YRYR", "torus": True},
        {"shape": "1x1", "fixed": ["YRBP@0,0"]},
        {"shape": "2x1", "tiles": ["YYYY", "RRRR"]},
        {"shape": "2x1", "tiles": []},
    ],
)
def test_a_fill_in_minizinc_has_one_solution_for_each_board(fields, tmp_path):
    asked = {"command": "fill", **fields}
    boards, is_finished = by_gecode(asked, tmp_path, "--all-solutions", "--non-unique")
    assert (len(boards), is_finished) == (kibitz.fill(**fields, count=True).count, True)
    assert all(map(problem_of(asked).replay, boards))


def test_minizinc_is_one_short_model_for_any_data_and_refuses_what_was_added():
    small, large = (FillModel(shape).export("mzn").partition("% The data.") for shape in ("2x1", "11x5"))
    assert (small[0] == large[0], len(large[0].splitlines()) < 60, "constraint" in large[2]) == (True, True, False)
    grouping = GroupingModel(HAND)
    grouping.model.add(grouping.singles[0] == 1)
    with pytest.raises(kibitz.KibitzError, match="mzn cannot hold what you added"):
        grouping.export("mzn")


def test_gecode_loses_no_board_of_many(tmp_path):
    [asked] = [instance.request for instance in graded("count", 0, 3) if "g07" in instance.name]
    boards, is_finished = by_gecode(asked, tmp_path, "--all-solutions")
    assert (len(boards), kibitz.ask(asked)["count"], is_finished) == (22_257, 22_257, True)
