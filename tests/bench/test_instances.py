"""The graded set, and users' files of problems."""

import hashlib
import json
from collections import Counter

import pytest

import kibitz
from kibitz.bench.instances import graded, read_instances
from support import run_here

FAMILIES = ["plan", "fill-open", "fill-tight", "fill-torus", "count", "grouping"]
SHAPE = {"command": "fill", "shape": "2x1"}


def lines_of(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_an_id_keeps_its_request_whatever_the_count_the_machine_or_the_release():
    ten = {instance.name: instance.request for instance in graded("", 0, 10)}
    assert hashlib.sha256(json.dumps(ten).encode()).hexdigest()[:16] == "82b32150552c110a"
    four = graded("", 0, 4)
    assert all(ten[instance.name] == instance.request for instance in four)
    assert [instance.name for instance in four[:4]] == [f"plan-s0-g{grade:02}-1" for grade in (1, 4, 7, 10)]
    assert [instance.request["hand"] for instance in graded("grouping", 1, 1)] != [ten["grouping-s0-g01-1"]["hand"]]


def test_the_set_is_written_with_answers_that_kibitz_gives_too_and_the_same_again(tmp_path):
    done = run_here("bench", "--instances", tmp_path / "set", "--seed", 5, "--count", 2, "--limit", 600)
    assert done.stdout.split() == [str(tmp_path / "set" / f"{family}.jsonl") for family in FAMILIES]
    for family in FAMILIES:
        requests, known = (lines_of(tmp_path / "set" / f"{family}{end}") for end in (".jsonl", ".answers.jsonl"))
        assert len(requests) == len(known) == len(read_instances(tmp_path / "set" / f"{family}.jsonl")) == 2
        for answer, ours in zip(known, map(kibitz.ask, requests), strict=True):
            assert answer["proven"] is True
            assert all(answer.get(field) == ours.get(field) for field in ("id", "status", "score", "count"))
    before = {path: path.read_bytes() for path in (tmp_path / "set").iterdir()}
    assert run_here("bench", "--instances", tmp_path / "set", "--seed", 5, "--count", 2, "--limit", 600).returncode == 0
    assert run_here("bench", "--instances", tmp_path / "set", "--seed", 6, "--count", 2).returncode == 2
    assert before == {path: path.read_bytes() for path in (tmp_path / "set").iterdir()}


def test_what_was_not_proven_in_time_is_marked_and_a_planted_board_needs_no_time(tmp_path):
    for family in ("plan", "fill-tight"):
        run_here("bench", "--instances", tmp_path, "--only", family, "--count", 4, "--limit", 1e-9)
    marks = [[(a["status"], a["proven"]) for a in lines_of(path)] for path in sorted(tmp_path.glob("*.answers.jsonl"))]
    assert marks == [[("unknown", False), ("solved", True)] * 2, [("feasible", False)] * 4]


@pytest.mark.parametrize(("family", "low", "high"), [("fill-tight", 20, 28), ("fill-torus", 20, 28), ("open", 6, 18)])
def test_fills_come_possible_and_impossible(family, low, high):
    easy = [instance for instance in graded(family, 3, 80) if instance.name.split("-")[3] <= "g06"]
    statuses = Counter(kibitz.ask(instance.request | {"seconds": 600})["status"] for instance in easy)
    assert statuses["solved"] + statuses["impossible"] == 48
    assert low <= statuses["impossible"] <= high
    assert all(instance.problem.replay(instance.known) for instance in easy if instance.known)


@pytest.mark.parametrize(
    ("text", "encoding", "names"),
    [
        ('{"id": "a", SHAPE}\r\n\r\n{SHAPE}\r\n', "utf-8-sig", ["a", "3"]),
        ("# mine\r{SHAPE}\r{SHAPE}", "utf-16", ["2", "3"]),
        ('{\n  "id": 4,\n  SHAPE\n}', "utf-8", ["4"]),
        ("[\n  {SHAPE},\n  {SHAPE},\n]", "utf-8", ["1", "2"]),
    ],
)
def test_problems_as_people_save_them(text, encoding, names, tmp_path):
    (path := tmp_path / "mine.jsonl").write_bytes(text.replace("SHAPE", json.dumps(SHAPE)[1:-1]).encode(encoding))
    assert [(each.family, each.name, each.request["shape"]) for each in read_instances(path)] == [
        ("mine", name, "2x1") for name in names
    ]


@pytest.mark.parametrize(
    ("second", "answers", "message"),
    [
        ('{"command": "fill"', "", "mine.jsonl, line 2: is not valid JSON"),
        ('{"command": "fill", "shape": "0x0"}', "", "mine.jsonl, line 2, shape: has no cells"),
        ('{"command": "fill", "shape": "2x2", "tile": []}', "", "line 2, tile: unknown field 'tile'; did you mean"),
        ('{"command": "puzzle"}', "", "mine.jsonl, line 2, command: solvers are compared on"),
        ("[]", "", "mine.jsonl, line 2: should be a JSON object"),
        ("", '{"id": 1, "status": "solved", "placements": []}', "mine.answers.jsonl, placements: 2 cells still empty"),
    ],
)
def test_a_bad_file_of_problems_is_refused_before_any_run(second, answers, message, tmp_path):
    (tmp_path / "mine.jsonl").write_text(f"{json.dumps(SHAPE)}\n{second}\n")
    if answers:
        (tmp_path / "mine.answers.jsonl").write_text(answers)
    done = run_here("bench", "--problems", "mine.jsonl", "--out", "results", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "results").exists()) == (2, False)
    assert message in done.stderr
