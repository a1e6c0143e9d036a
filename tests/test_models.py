"""The public constraint models, the board's graph, and exported files."""

import json
import random
from itertools import product

import networkx as nx
import pytest
from ortools.linear_solver.python import model_builder
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Cadical153

import kibitz
from kibitz.games.quartex import reference
from kibitz.models import FillModel, GroupingModel, PlanModel, board_graph
from kibitz_models.quartex import notation
from support import answer, example, refusal, run, run_here

HAND = "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"
TABLE = example("table.json")


def test_a_side_constraint_on_a_grouping():
    grouping = GroupingModel(HAND)
    assert grouping.solve().score == 19
    for suit in (1, 5):
        grouping.model.add(grouping.joins["5-1", suit] == 0)
    best = grouping.solve()
    assert (best.status, best.score, best.bound, "1|5" in best.singles) == ("optimal", 6, 6, True)
    assert grouping.value(grouping.singles[len(best.singles)]) == 1
    grouping.model.add(grouping.groups[1, 3] == 1)
    with pytest.raises(kibitz.ImpossibleError, match="no split meets the added constraints"):
        grouping.solve()


def test_under_another_objective_the_score_is_the_rules_and_the_bound_is_still_on_the_score():
    grouping = GroupingModel(HAND)
    grouping.model.minimize(sum(grouping.joins.values()))
    worst = grouping.solve()
    assert (worst.status, worst.score, worst.groups, worst.bound >= 19) == ("optimal", -40, [], True)
    grouping.model.maximize(0.5 * grouping.score)
    assert (grouping.solve().score, grouping.value(0.5 * grouping.score)) == (19, 9.5)
    run_of = PlanModel(TABLE)
    run_of.model.minimize(sum(run_of.laid.values()))
    idle = run_of.solve()
    assert (idle.moves, idle.score) == ([], kibitz.score_position(TABLE).scores[TABLE["to_move"]])
    assert idle.bound >= kibitz.plan(TABLE).score


def test_a_side_constraint_on_a_plan_agrees_with_trying_every_move():
    for move in kibitz.moves(TABLE).moves[::4]:
        one = PlanModel(TABLE, tiles=1)
        one.model.add(one.laid[move.move.lower()] == 1)
        after = kibitz.Position.from_json(TABLE).play(move.move)
        chips = sum(after.to_json()["players"][1]["chips"].values()) - sum(TABLE["players"][1]["chips"].values())
        plan = one.solve()
        assert (plan.moves, one.value(sum(one.completed.values()))) == ([move.move], chips)
        assert plan.score == kibitz.score_position(after).scores[1] + 1  # It draws no tile.
    whole = PlanModel(kibitz.Position.from_json(TABLE))
    assert whole.solve().score == kibitz.plan(TABLE).score


def test_a_side_constraint_and_an_objective_on_a_fill():
    shape = FillModel("3x2", points=["R@3,2"])
    shape.model.add(shape.laid["YRBP@0,0"] == 1)
    found = shape.solve()
    assert (found.status, found.optimal, found.placements[0], found.placements[-1][2]) == (
        "solved",
        None,
        "YRBP@0,0",
        "R",
    )
    shape.model.add(shape.shows["B@1,0"] == 1)
    assert shape.solve().status == "impossible"
    pair = FillModel("2x1")
    pair.model.maximize(sum(shown for mark, shown in pair.shows.items() if mark.startswith("Y")))
    found = pair.solve()
    assert (found.optimal, "".join(found.placements).count("Y")) == (True, 7)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: GroupingModel(HAND).joins["1|5", 3], r"joins: \('1\|5', 3\) has no variable"),
        (lambda: GroupingModel(HAND).joins[5], "joins: 5 has no variable"),
        (lambda: GroupingModel("1|9"), "hand: 1|9 is not in a set"),
        (lambda: GroupingModel(HAND, highest="9"), "highest: should be a valid integer"),
        (lambda: GroupingModel(HAND).solve(seconds=-1), "seconds: should be greater than 0"),
        (lambda: GroupingModel(HAND).solve(seconds=1e-9), "seconds: no split was found"),
        (lambda: GroupingModel(HAND).value(0), "call solve first"),
        (lambda: GroupingModel(HAND).export("nl"), "format: unknown format 'nl'"),
        (lambda: PlanModel(TABLE).laid["YRBP@9,9"], "no run from this hand can lay it"),
        (lambda: PlanModel(example("domino.json")), "for quartex only"),
        (lambda: FillModel("3x2").laid["YRB@0,0"], "laid: 'YRB' is not a face"),
        (lambda: FillModel("99x99"), "over a model's limit of 150,000"),
        (lambda: board_graph(TABLE, torus=True), "go with a shape"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        mistake()


def test_only_what_was_solved_has_a_value():
    grouping = GroupingModel(HAND)
    grouping.solve()
    late = grouping.model.new_bool_var("late")
    for expression in (late, ~late, grouping.score + 2 * late, 0.5 * late):
        with pytest.raises(kibitz.KibitzError, match="'late' was added after the last solve"):
            grouping.value(expression)
    with pytest.raises(kibitz.KibitzError, match="a variable of another model"):
        grouping.value(GroupingModel(HAND).singles[0])
    grouping.model.add(late == 1)
    grouping.solve()
    assert (grouping.value(grouping.score + late), grouping.value(~late), grouping.value(7)) == (20, 0, 7)


def test_variables_are_a_mapping():
    joins = GroupingModel("1|2 3|3").joins
    assert (list(joins), ("2|1", 2) in joins, joins.get(("1|2", 3))) == (
        [("1|2", 1), ("1|2", 2), ("3|3", 3)],
        True,
        None,
    )


def nodes(graph, **wanted):
    return {node for node, facts in graph.nodes(data=True) if wanted.items() <= facts.items()}


def test_a_positions_graph_agrees_with_the_rules():
    for laid in (0, 1, 12, 30):
        state = reference.random_position(laid, laid)
        graph = board_graph(notation.write(state))
        assert nodes(graph, frontier=True) == state.board.frontier
        assert {node: face for node, face in graph.nodes(data="face") if face} == state.board.faces
        assert {node: symbol for node, symbol in graph.nodes(data="symbol") if symbol} == state.board.symbols


@pytest.mark.parametrize(("width", "height", "torus"), [(4, 3, False), (4, 3, True), (2, 1, True)])
def test_a_shapes_graph_is_a_grid_or_a_torus(width, height, torus):
    graph = board_graph(f"{width}x{height}", points=["R@1,1"], torus=torus)
    grid = nx.grid_2d_graph(width, height, periodic=torus)
    assert nx.utils.edges_equal(graph.subgraph(nodes(graph, kind="cell")).edges, grid.edges)
    assert len(nodes(graph, kind="point")) == (width + (not torus)) * (height + (not torus))
    assert nodes(graph, symbol="R") == {graph.nodes[0, 0]["points"][2]}
    assert not torus or all(len(graph.nodes[point]["corners"]) == 4 for point in nodes(graph, kind="point"))


def solved_as_mps(text):
    """By SCIP: the optimum and the variables that are not 0, or None."""
    model, solver = model_builder.Model(), model_builder.Solver("scip")
    assert model.import_from_mps_string(text)
    if (status := solver.solve(model)) == model_builder.SolveStatus.INFEASIBLE:
        return None
    assert status == model_builder.SolveStatus.OPTIMAL
    return round(solver.objective_value), {v.name for v in model.get_variables() if solver.value(v) > 0.5}


def solved_as_text(text):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(text)
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


def boards_of_cnf(text):
    """By CaDiCaL: the placements of each solution. No solution is merged with another."""
    names = dict(line.split()[1:] for line in text.splitlines() if line.startswith("c "))
    with Cadical153(bootstrap_with=CNF(from_string=text).clauses) as solver:
        true = ([names[str(literal)] for literal in found if literal > 0] for found in solver.enum_models())
        return [frozenset(name for name in names if name[4:5] == "@") for names in true]


@pytest.mark.parametrize(
    "asked",
    [
        {"command": "score", "hand": HAND},
        {"command": "score", "hand": "0|0 1|1 2|2"},
        {"command": "score", "game": "domino", "hand": []},
        {
            "command": "score",
            "hand": "9|1 9|2 9|3 9|4 1|2",
            "highest": 9,
            "table": {"groups": [5, 1, 2], "singles": [-7]},
        },
        {"command": "plan", "position": TABLE, "tiles": 2},
        {"command": "plan", "position": TABLE, "tiles": 0},
        {"command": "plan", "position": notation.write(reference.random_position(3, 20)), "tiles": 3, "seconds": 5},
    ],
)
def test_another_solver_gets_our_optimum_from_the_file(asked):
    score = kibitz.ask(asked)["score"]
    assert solved_as_mps(answer("export", format="MPS", request=asked)["text"])[0] == -score
    assert solved_as_text(kibitz.export(asked).text) == score


@pytest.mark.parametrize(
    "fields",
    [
        {"shape": "4x4", "tiles": "faces:2", "turn": "none", "torus": True},
        {"shape": "2x2", "tiles": ["YYYR"] * 2 + ["YYRR"] * 2},
        {"shape": "3x2", "tiles": ["YYYR"] * 3 + ["YRYR"] * 2 + ["YYYY"] * 6, "points": ["R@1,1"], "turn": "rotate"},
        {"shape": "2x1", "fixed": ["YRBP@0,0"]},
        {"shape": "2x1", "tiles": ["YYYY", "RRRR"]},
        {"shape": "2x1", "tiles": []},
    ],
)
def test_a_fill_as_dimacs_has_one_solution_for_each_board(fields):
    found, asked = kibitz.fill(**fields, count=True), {"command": "fill", "count": True, **fields}
    boards, mip = boards_of_cnf(kibitz.export(asked, "cnf").text), solved_as_mps(kibitz.export(asked, "mps").text)
    assert len(boards) == len(set(boards)) == found.count
    assert (mip is None) == (found.status == "impossible")
    if found.count:
        assert {frozenset(found.placements), frozenset(name for name in mip[1] if name[4:5] == "@")} <= set(boards)


@pytest.mark.parametrize("seed", range(12))
def test_added_constraints_are_exported(seed):
    chooser, shape = random.Random(seed), FillModel("2x1", tiles="faces:2", turn="none")
    a, b, c, d = (shape.shows[f"Y@{x},{y}"] for x, y in chooser.sample(list(product(range(3), range(2))), 4))
    shape.model.add_implication(a, ~b)
    shape.model.add_bool_or([b, ~c, d])
    low, weights = chooser.randint(-2, 2), [chooser.randint(-3, 3) for _ in range(3)]
    total = sum(weight * x for weight, x in zip(weights, (a, b, c), strict=True))
    shape.model.add_linear_constraint(total, low, low + chooser.randint(0, 3)).only_enforce_if([~d] * (seed % 2))
    listed, text = [], shape.export("cnf")
    shape.model.maximize(2 * a - b + 3 * c - d + 5)
    mip = solved_as_mps(shape.export("mps"))
    while (found := shape.solve()).status == "solved":
        assert listed or -mip[0] == shape.value(2 * a - b + 3 * c - d + 5)
        listed.append(frozenset(found.placements))
        shape.model.add_bool_or(~shape.laid[move] for move in found.placements)
    assert (sorted(map(sorted, boards_of_cnf(text))), mip is None) == (sorted(map(sorted, listed)), not listed)


def only_if_wide(model, first, second):
    model.add(model.new_int_var(0, 10**7, "wide") <= 0).only_enforce_if(first).with_name("far")


@pytest.mark.parametrize("format", ["mps", "lp"])
@pytest.mark.parametrize(
    ("add", "named"),
    [
        (lambda model, first, second: model.add_all_different([first, second]), "not linear: all_diff"),
        (lambda model, first, second: model.add_bool_xor([first, second]), "not linear: bool_xor"),
        (lambda model, first, second: model.add(first + second != 1), "values with gaps"),
        (lambda model, first, second: model.add_assumptions([first]), "assumptions"),
        (lambda model, first, second: model.proto.objective.domain.extend([-6, 0]), "the objective's domain"),
        (only_if_wide, "'far', whose condition"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_name(add, named, format):
    grouping = GroupingModel(HAND)
    add(grouping.model, grouping.singles[0], grouping.singles[1])
    with pytest.raises(kibitz.KibitzError, match=f"only the format cpsat can hold .*{named}"):
        grouping.export(format)


def test_every_field_of_the_proto_is_exported_or_refused_or_changes_no_answer():
    """A new OR-Tools may add one."""
    known = {
        cp_model_pb2.CpModelProto: "variables constraints objective floating_point_objective assumptions"
        " name search_strategy solution_hint symmetry",
        cp_model_pb2.CpObjectiveProto: "vars coeffs offset scaling_factor domain"
        " scaling_was_exact integer_before_offset integer_after_offset integer_scaling_factor",
        cp_model_pb2.FloatObjectiveProto: "vars coeffs offset maximize",
        cp_model_pb2.IntegerVariableProto: "name domain",
        cp_model_pb2.LinearConstraintProto: "vars coeffs domain",
    }
    for message, fields in known.items():
        assert set(message.DESCRIPTOR.fields_by_name) == set(fields.split())
    common = [field.name for field in cp_model_pb2.ConstraintProto.DESCRIPTOR.fields if not field.containing_oneof]
    assert common == ["name", "enforcement_literal"]


def test_dimacs_holds_constants_in_clauses_but_no_assumption_or_objective():
    shape = FillModel("1x1", tiles="faces:2", turn="none")
    shape.model.add_bool_or([False, shape.shows["Y@0,0"]])
    shape.model.add_bool_or([True, shape.shows["Y@1,0"]])
    assert len(boards_of_cnf(shape.export("cnf"))) == 8
    shape.model.add_assumptions([shape.shows["Y@1,1"]])
    with pytest.raises(kibitz.KibitzError, match="assumptions"):
        shape.export("cnf")
    shape.model.maximize(0.5 * shape.shows["Y@1,1"])
    with pytest.raises(kibitz.KibitzError, match="cannot hold an objective"):
        shape.export("cnf")


def test_a_request_that_has_no_such_file_is_refused():
    assert refusal("export", format="cnf", request={"command": "score", "hand": HAND}).startswith("format: cnf cannot")
    assert refusal("export", request={"command": "moves", "position": TABLE}).startswith("request.command: unknown")
    assert refusal("export", request={"command": "score", "hand": "1|9"}).startswith("request.hand: 1|9")


def test_export_on_the_command_line_names_variables_and_rules():
    text = run("export", "-", "--format", "mps", typed=json.dumps({"id": 1, "command": "score", "hand": HAND})).stdout
    assert " 1|5_in_5 each_tile_joins_one_suit_at_most#" in text
    assert "1_singles" in solved_as_mps(text)[1]


def export_each(folder, *requests, format="lp"):
    (folder / "all.jsonl").write_text("".join(f"{json.dumps(request)}\n\n" for request in requests))
    return run_here("export", "all.jsonl", "--format", format, "--out", "models", cwd=folder)


def test_a_file_of_requests_gives_a_model_for_each_that_the_format_fits(tmp_path):
    hand, shape = {"command": "score", "hand": HAND}, {"command": "fill", "shape": "2x1"}
    requests = [hand | {"id": 7}, shape | {"ID": "../up"}, shape]
    assert export_each(tmp_path, *requests).returncode == export_each(tmp_path, *requests).returncode == 0
    assert (tmp_path / "models" / "7.lp").read_text() == kibitz.export(hand, "lp").text
    done = export_each(tmp_path, *requests, format="CNF")
    assert (done.returncode, "1 request left out: cnf cannot hold an objective" in done.stderr) == (0, True)
    assert sorted(path.name for path in tmp_path.glob("models/*")) == ["5.cnf", "5.lp", "7.lp", "_._up.cnf", "_._up.lp"]
    assert "has 3 requests: give --out" in run_here("export", tmp_path / "all.jsonl").stderr


@pytest.mark.parametrize(
    ("second", "format", "message"),
    [
        ({"id": "a"}, "lp", "all.jsonl, line 3, id: 'a' is also that of all.jsonl, line 1"),
        ({"id": "A"}, "lp", "all.jsonl, line 3, id: 'A' would name the same file as 'a'"),
        ({"hand": "1|9"}, "lp", "all.jsonl, line 3, hand: 1|9 is not in a set"),
        ({"id": "mine"}, "lp", "mine.lp: is a file that holds something else"),
        ({}, "cnf", "--format: cnf cannot hold an objective"),
        ({}, "nl", "--format: unknown choice 'nl'"),
    ],
)
def test_a_file_of_requests_that_cannot_be_exported(second, format, message, tmp_path):
    (tmp_path / "models").mkdir()
    (mine := tmp_path / "models" / "mine.lp").write_text("mine")
    hand = {"command": "score", "hand": HAND}
    done = export_each(tmp_path, hand | {"id": "a"}, hand | second, format=format)
    assert (done.returncode, mine.read_text()) == (2, "mine")
    assert message in done.stderr
