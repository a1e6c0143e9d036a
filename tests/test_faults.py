"""Limits, and what happens when the machine lets us down."""

import json
import os
import resource
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from kibitz_models.errors import KibitzError
from kibitz_models.saving import write_atomically
from support import COMMAND, EXAMPLES, run


def capped(limit, value):
    return lambda: resource.setrlimit(limit, (value, value))


def within_a_gigabyte_and_20_seconds():
    capped(resource.RLIMIT_DATA, 2**30)()
    capped(resource.RLIMIT_CPU, 20)()


@pytest.mark.parametrize(
    ("command", "content", "expected"),
    [
        ("moves", " " * 9_000_000, "over the limit of 8 MB"),
        ("moves", "[" + "[]," * 2_000_000 + "0]", "over the limit of 200,000 values"),
        ("moves", "[" * 40 + "]" * 40, "nested over 32 deep"),
        ("moves", '{"a":' * 1_000_000, "nested over 32 deep"),
        ("moves", "board:\n" + "YYYY " * 100_000, "over the limit of 100,000 characters"),
        (
            "moves",
            json.dumps({"game": "quartex", "to_move": 0, "board": [0] * 150_000, "players": []}),
            "board[0]",
        ),
        ("score", "1|2 " * 1_000_000, "already at"),
        ("deck", "name,size\n" + "".join(f"card {n},{n}\n" for n in range(1001)), "limit of 1,000 cards"),
        ("deck", "name,size,copies\n" + "".join(f"card {n},{n},999\n" for n in range(4000)), "limit of 1,000 cards"),
        ("deck", "a,1\n" * 1_000_000, "over"),
        ("deck", "name,size\na" + ",1" * 2_000_000, "limit"),
        ("fill", "#" * 10_001, "over the limit of 10,000 cells"),
    ],
    ids=lambda value: str(len(value)),
)
def test_past_a_limit_the_refusal_is_clear_and_cheap(command, content, expected):
    done = run(
        command,
        "-",
        typed=content,
        preexec_fn=within_a_gigabyte_and_20_seconds,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert (done.returncode, len(done.stderr.splitlines()), expected in done.stderr) == (2, 1, True), done.stderr[:300]


@pytest.mark.parametrize(
    "arguments",
    [["moves", EXAMPLES / "table.json"], ["moves", EXAMPLES / "table.json", "--json"], ["engine"]],
)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], input=b"{}\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_output_to_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, "moves", EXAMPLES / "table.json"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (2, "kibitz: output: No space left on device\n")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    (tmp_path / "table.svg").write_text("the old picture")
    done = run(
        "moves",
        EXAMPLES / "table.json",
        "--json",
        "--svg",
        tmp_path / "table.svg",
        preexec_fn=capped(resource.RLIMIT_FSIZE, 500),
    )
    assert (done.returncode, "cannot be written" in done.stderr, "moves" in json.loads(done.stdout)) == (
        2,
        True,
        True,
    )
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("table.svg", "the old picture")]
    with pytest.raises(KibitzError, match="cannot be written"):
        write_atomically(tmp_path, "a folder is in the way")


def test_ctrl_c_during_start_up_ends_quietly():
    interrupting = """import os, signal, sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == "{}":
            try:
                os.kill(os.getpid(), signal.SIGINT)
                signal.pause()
            except KeyboardInterrupt as error:
                raise ImportError("initialization failed") from error
sys.meta_path.insert(0, Interrupt())
from kibitz.__main__ import main
main()"""
    for module in ("typer", "kibitz.games.hirmu.decks.reading"):
        script = interrupting.format(module)
        done = subprocess.run([sys.executable, "-c", script, "deck"], capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (130, "")


def test_version_and_shell_completion():
    assert run("--version").stdout == f"kibitz {version('kibitz')}\n"
    asking = {"_KIBITZ_COMPLETE": "complete_bash", "COMP_WORDS": "kibitz pu", "COMP_CWORD": "1"}
    assert run(env=os.environ | asking).stdout.split() == ["puzzle"]
