"""Every answer is checked by the rules, against the known answer and against the others."""

import json

import pytest

import kibitz
from kibitz.bench.instances import Instance, problem_of
from kibitz.bench.judging import Jury
from kibitz.bench.runs import Run
from support import example

REQUESTS = {
    "grouping": {"command": "score", "hand": "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"},
    "plan": {"command": "plan", "position": example("table.json"), "tiles": 2},
    "fill": {"command": "fill", "shape": "3x2"},
    "impossible": {"command": "fill", "shape": "2x1", "tiles": "YYYY RRRR"},
    "count": {"command": "fill", "shape": "2x1", "count": True},
}
LIMIT = 10


def judged(kind, answers, known=None, seconds=1.0):
    """By each solver's name, its verdict; and the alarms. The one named `kibitz` gives the known answer."""
    facts = {"instance": "a", "key": "", "files": {}, "machine": "", "build_seconds": 0.0, "note": ""}
    runs = {
        name: Run(solver=name, ending="answered", seconds=seconds, answer=json.dumps(answer), **facts)
        for name, answer in answers.items()
    }
    request = REQUESTS[kind] | {"id": "a"}
    jury = Jury(Instance("family", "a", request, problem_of(request), known), runs, "kibitz", LIMIT)
    return {verdict.solver: verdict for verdict in jury.verdicts()}, jury.alarms()


@pytest.mark.parametrize(
    ("kind", "spoil", "status", "note"),
    [
        ("grouping", lambda right: right, "optimal", ""),
        ("grouping", lambda right: {"score": 18.9999999}, "optimal", ""),
        ("grouping", lambda right: {"score": 19.4}, "nonsense", "is not a whole number"),
        ("grouping", lambda right: {"score": 20}, "wrong", "the optimum is 20, but kibitz says that the optimum is 19"),
        ("grouping", lambda right: {"score": -40, "groups": []}, "wrong", "kibitz shows by the rules"),
        ("grouping", lambda right: {"status": "feasible", "score": -40, "groups": []}, "feasible", ""),
        ("grouping", lambda right: {"status": "feasible", "score": 20}, "wrong", "is at least 20, but"),
        ("grouping", lambda right: right | {"groups": right["groups"][1:]}, "wrong", "by the rules this answer scores"),
        ("grouping", lambda right: right | {"groups": right["groups"] * 2}, "wrong", "is used twice"),
        ("grouping", lambda right: right | {"groups": 3}, "wrong", "groups: should be a list"),
        ("grouping", lambda right: right | {"groups": [{}]}, "wrong", "groups[0]: should be a list or text"),
        ("grouping", lambda right: right | {"id": 5}, "nonsense", "id: '5' is not this request's"),
        ("grouping", lambda right: {"score": True}, "nonsense", "is not a whole number"),
        ("grouping", lambda right: {"status": "unsupported"}, "unsupported", ""),
        ("plan", lambda right: right, "optimal", ""),
        ("plan", lambda right: right | {"moves": ["YYYY@40,40"]}, "wrong", "moves[0]: "),
        ("plan", lambda right: right | {"moves": [*right["moves"], "YYYY@0,0"]}, "wrong", "only 2 tiles may be laid"),
        ("fill", lambda right: right, "solved", ""),
        ("fill", lambda right: {"status": "solved"}, "wrong", "placements: should be a list"),
        ("fill", lambda right: right | {"placements": right["placements"][1:]}, "wrong", "1 cell still empty"),
        ("fill", lambda right: {"status": "impossible"}, "wrong", "kibitz shows by the rules that it is possible"),
        ("fill", lambda right: {"status": "unknown"}, "unknown", ""),
        ("fill", lambda right: {"error": "no"}, "nonsense", "error: no"),
        ("fill", lambda right: {}, "nonsense", "status: should be solved"),
        ("impossible", lambda right: {"status": "IMPOSSIBLE"}, "impossible", ""),
        ("count", lambda right: {"count": right["count"]}, "solved", ""),
        ("count", lambda right: {"count": right["count"] - 1}, "wrong", "but kibitz says that the count is"),
        ("count", lambda right: {"count": right["count"] - 1, "count_exact": False}, "unknown", ""),
        ("count", lambda right: {"status": "impossible"}, "wrong", "shows by the rules that the count is at least 1"),
        ("count", lambda right: None, "nonsense", "is not a dict"),
    ],
)
def test_an_answer_beside_kibitzs(kind, spoil, status, note):
    right = kibitz.ask(REQUESTS[kind])
    verdicts, alarms = judged(kind, {"kibitz": right, "mine": spoil(right)})
    mine = verdicts["mine"]
    assert (mine.status, note in mine.note, verdicts["kibitz"].correct) == (status, True, True)
    assert mine.correct is (True if mine.is_solved else False if status == "wrong" else None)
    assert len(alarms) == (status == "wrong")
    assert ("mine" in verdicts["kibitz"].confirmed_by) == mine.is_solved


def test_the_rules_outrank_kibitz_and_the_known_answer():
    lie, board = {"status": "impossible"}, kibitz.ask(REQUESTS["fill"])
    verdicts, alarms = judged("fill", {"kibitz": lie, "mine": board}, known=lie | {"proven": True})
    assert [(verdict.status, verdict.correct) for verdict in verdicts.values()] == [("wrong", False), ("solved", True)]
    assert [alarm.split(": ")[1] for alarm in alarms] == ["kibitz is wrong", "the known answer is wrong"]


def test_with_no_known_answer_claims_that_clash_are_disputed_and_a_lone_one_is_unchecked():
    verdicts, alarms = judged("count", {"a": {"count": 5}, "b": {"count": 6}, "c": {"count": 5}})
    assert ({(verdict.status, verdict.correct) for verdict in verdicts.values()}, len(alarms)) == (
        {("disputed", None)},
        3,
    )
    verdicts, alarms = judged("count", {"a": {"count": 5}}, known={"count": 6, "proven": False, "count_exact": False})
    assert (verdicts["a"].status, verdicts["a"].correct, len(alarms)) == ("solved", None, 0)


def test_a_best_known_answer_may_be_beaten_but_a_proof_of_less_is_wrong():
    known = {"status": "feasible", "proven": False, "score": -26, "groups": [{"tiles": "1|2 1|5"}]}
    verdicts, alarms = judged("grouping", {"a": {"score": 19}, "b": {"score": -40}}, known)
    assert ([verdict.status for verdict in verdicts.values()], len(alarms)) == (["optimal", "wrong"], 1)


def test_a_right_answer_after_the_limit_is_not_solved():
    [late] = judged("fill", {"kibitz": kibitz.ask(REQUESTS["fill"])}, seconds=LIMIT + 0.1)[0].values()
    assert (late.status, late.is_solved, late.correct) == ("timeout", False, None)
