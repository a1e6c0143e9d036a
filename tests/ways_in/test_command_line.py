import json
import os
import signal
import subprocess
import sys
from xml.dom import minidom

import pytest

import kibitz
from support import COMMAND, EXAMPLES, answer, example, refusal, run

TABLE = EXAMPLES / "table.json"


def without_time(result):
    return {name: value for name, value in result.items() if name != "seconds"}


def test_every_way_in_gives_the_same_answer():
    table, hand = example("table.json"), "1|2 1|5 1|6 3|3"
    cases = [
        (["score", hand], {"command": "score", "game": "domino", "hand": hand}),
        (["score", TABLE], {"command": "score", "position": table}),
        (["moves", TABLE], {"command": "moves", "position": table}),
        (["plan", TABLE, "--tiles", 2], {"command": "plan", "position": table, "tiles": 2}),
        (
            ["hint", TABLE, "--playouts", 300, "--seed", 5],
            {"command": "hint", "position": table, "playouts": 300, "seed": 5},
        ),
        (["judge", EXAMPLES / "grab.json"], example("grab.json")),
        (
            ["fill", "4x4", "--tiles", "faces:2", "--turn", "none", "--torus", "--count"],
            {"command": "fill", "shape": "4x4", "tiles": "faces:2", "turn": "none", "torus": True, "count": True},
        ),
    ]
    by_engine = run("engine", typed="".join(json.dumps(request) + "\n" for _, request in cases)).stdout.splitlines()
    for (arguments, request), line in zip(cases, by_engine, strict=True):
        expected = without_time(kibitz.ask(request))
        assert "error" not in expected
        assert without_time(json.loads(line)) == without_time(json.loads(run(*arguments, "--json").stdout)) == expected


def test_no_bad_line_ends_the_engine():
    lines = [
        b"{",
        b"[1]",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"id": NaN}',
        b'{"id": 1, "id": 2}',
        b'{"id": ' + b"9" * 5000 + b"}",
    ]
    lines += [
        b"x" * (9 * 2**20),
        b'{"id": "\\ud800", "command": "hnt"}',
        b"",
        b'{"id": [7], "command": "score", "hand": "1|1"}',
    ]
    done = subprocess.run([*COMMAND, "engine"], input=b"\r\n".join(lines), capture_output=True, check=True)
    *errors, misspelt, last = map(json.loads, done.stdout.splitlines())
    assert [error["error"]["field"] for error in errors] == ["request"] * 8
    assert misspelt == {
        "id": "\ud800",
        "error": {"field": "command", "message": "unknown command 'hnt'; did you mean 'hint'?"},
    }
    assert (last["id"], last["score"], done.stderr) == ([7], -1, b"")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"second": 1}, "second: unknown field 'second'; did you mean 'seconds'?"),
        ({"seconds": 0}, "seconds: should be greater than 0"),
        ({"playouts": "9"}, "playouts: should be a valid integer, not text in quotes"),
        ({"threads": 0}, "threads: should be greater than or equal to 1"),
        ({"position": "table.json"}, "position: should be a JSON object"),
        ({"position": {"game": "quartx"}}, "position.game: unknown game 'quartx'; did you mean 'quartex'?"),
    ],
)
def test_bad_requests(fields, expected):
    assert refusal("hint", **{"position": example("table.json")} | fields) == expected


def test_python_callers_get_typed_errors_and_any_letter_case():
    with pytest.raises(kibitz.UnreadableError, match="seconds"):
        kibitz.hint(example("table.json"), seconds=-1)
    with pytest.raises(kibitz.IllegalMoveError, match="not in the mover's hand"):
        kibitz.Position.from_json(example("table.json")).play("PPPP@9,9")
    lower = json.loads(TABLE.read_text().lower().replace("quartex", "Quartex"))
    assert answer("Moves", position=lower) == answer("moves", position=example("table.json"))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["score", "1|9"], "hand: 1|9 is not in a set"),
        (["hint", "missing.json"], "missing.json: cannot be read"),
        (["hint", EXAMPLES / "my-cards.csv"], "my-cards.csv"),
        (["hint", TABLE, "--secnds", "1"], "--seconds"),
        (["plan", EXAMPLES / "domino.json"], "for quartex only"),
        (["moves", TABLE, "--json", "--svg", "no/such/folder/out.svg"], "cannot be written"),
    ],
)
def test_a_failure_is_one_line_and_status_2(arguments, expected):
    done = run(*arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert expected in done.stderr


@pytest.mark.parametrize(
    ("arguments", "content", "cause"),
    [
        (["score", "1|2", "--table"], " ", ": is empty"),
        (["score", "1|2", "--table"], '{"groups": ["three"]}', ", groups[0]: should be a valid integer"),
        (["puzzle", "--bank"], "", ": holds no puzzles"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, arguments, content, cause):
    (path := tmp_path / "mine.json").write_text(content)
    assert f"{path}{cause}" in run(*arguments, path).stderr


def test_the_board_is_drawn_with_symbols_and_the_hinted_move_is_marked(tmp_path):
    shown = run(
        "hint",
        TABLE,
        "--playouts",
        300,
        "--svg",
        tmp_path / "hint.svg",
        env=os.environ | {"FORCE_COLOR": "1"},
    ).stdout
    assert all(symbol in shown for symbol in "●■★✚")
    assert "\x1b[" in shown
    plain = run("hint", TABLE, "--playouts", 300, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert "[Y1Y]" in plain
    labels = [node.firstChild.data for node in minidom.parse(str(tmp_path / "hint.svg")).getElementsByTagName("text")]
    assert "1. YYBP@-1,-5" in labels


@pytest.mark.parametrize(("name", "marked"), [("table.json", "yybp@-1,-5"), ("domino.json", "my own idea")])
def test_a_picture_captions_its_marks_as_they_were_given(name, marked):
    assert f">1. {marked}<" in kibitz.Position.from_json(example(name)).svg([marked])


def test_users_text_stays_text_in_pictures():
    deck = {"attributes": ["<b>"], "cards": [{"name": "<script>&", "values": {"<b>": 1}}] * 2}
    position = {
        "game": "hirmu",
        "mode": "clan",
        "to_move": 0,
        "deck": deck,
        "players": [{"hand": ["<script>&"]}, {"hand": 1}],
    }
    picture = minidom.parseString(kibitz.Position.from_json(position).svg())
    assert "<script>&" in [node.firstChild.data for node in picture.getElementsByTagName("text")]


@pytest.mark.parametrize("command", [[], ["plan"], ["simulate"]])
def test_help_imports_nothing_heavy(command):
    done = run(*command, "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Usage: kibitz" in done.stdout
    assert imported & {"typer", "numba", "ortools", "numpy", "kibitz_models.schema", "networkx", "chardet"} == {"typer"}
    assert command or "pydantic" not in imported  # Typer itself needs it for a command's options.


def test_ctrl_c_gives_the_best_so_far():
    script = (
        "import json, os, signal, sys, threading, time, kibitz\n"
        # Tests started in the background inherit an ignored SIGINT.
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def interrupt():\n"
        "    while signal.getsignal(signal.SIGINT) is signal.default_int_handler: time.sleep(0.01)\n"
        f"    os.kill(os.getpid(), {signal.SIGINT.value})\n"
        "threading.Thread(target=interrupt).start()\n"
        "from kibitz.cli.main import main; main()\n"
    )
    arguments = [sys.executable, "-c", script, "hint", TABLE, "--seconds", "3000", "--json"]
    found = json.loads(subprocess.run(arguments, capture_output=True, check=True, timeout=120).stdout)
    assert (found["interrupted"], len(found["moves"])) == (True, 5)
