"""How kernels are called, built and kept."""

import os
import resource
import signal
import subprocess
import sys
import threading
from typing import Annotated, NamedTuple

import numpy as np
import pytest

from kibitz.kernels import building, caching, processor
from kibitz.kernels.bits import count_bits, lowest_bit, multiply_add, scramble
from kibitz.kernels.entries import kernel
from kibitz.kernels.structs import Array, Doubles, Int16, Int16s, Ints, Struct, overwrite
from kibitz_models.errors import KibitzError
from support import COMMAND, EXAMPLES

SCORE_BY_KERNEL = [
    sys.executable,
    "-c",
    "from kibitz.kernels.domino.scoring import best_scores; print(*best_scores([127]))",
]


class Pair(Struct):
    small: Int16
    real: float


class Box(Struct):
    grid: Annotated[Int16s, 2, 3]
    pairs: Annotated[Array[Pair], 2]


class Rows(NamedTuple):
    values: Annotated[Doubles, "rows", 2]
    negated: bool


@kernel
def weigh(box: Box, weights: Annotated[Ints, "rows"], rows: Rows, start: float) -> tuple[float, int]:
    overwrite(box.pairs[0], box.pairs[1])
    for row in range(len(weights)):
        start += weights[row] * rows.values[row, 1]
    return -start if rows.negated else start, box.grid[1, 2] + box.pairs[0].small


def good_arguments():
    box = Box(grid=[[0, 0, 0], [0, 0, 5]])
    box.pairs[1].small, box.pairs[1].real = -7, 0.5
    rows = Rows(np.array([[9, 0.25], [9, 2.0]]), True)
    return {"box": box, "weights": np.array([4, 10], np.int64), "rows": rows, "start": 0.5}


@pytest.mark.parametrize("run", [weigh, weigh.function], ids=["compiled", "as plain Python"])
def test_every_form_crosses_and_a_struct_is_changed_in_place(run):
    given = good_arguments()
    assert run(*given.values()) == (-21.5, -2)
    assert (given["box"].pairs[0].small, given["box"].pairs[0].real) == (-7, 0.5)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"box": Pair()}, "box should be Box"),
        ({"box": Box.array(1)}, "box should have the shape"),
        ({"weights": [4, 10]}, "weights should be an array of int64, not list"),
        ({"weights": np.array([4, 10], np.int32)}, "weights should be an array of int64, not int32"),
        ({"weights": np.array([4, 10], ">i8")}, "weights should be an array of int64"),
        ({"weights": np.zeros((2, 1), np.int64)}, "weights should have the shape"),
        ({"weights": np.zeros(3, np.int64)}, "values should have the shape"),
        ({"weights": np.zeros(4, np.int64)[::2]}, "weights should be contiguous"),
        ({"weights": np.frombuffer(bytes(16), np.int64)}, "weights should be contiguous, aligned and writable"),
        ({"weights": np.frombuffer(bytearray(17), np.int64, offset=1)}, "weights should be contiguous, aligned"),
        ({"rows": Rows(np.zeros((2, 3)), False)}, "values should have the shape"),
        ({"rows": Rows(np.zeros((2, 2)).T, False)}, "values should be contiguous"),
        ({"rows": (np.zeros((2, 2)), False)}, "rows should be a Rows, not a tuple"),
        ({"start": "1"}, ""),
        ({"another": 1}, ""),
    ],
)
def test_what_a_kernel_would_misread_never_reaches_it(changes, cause):
    with pytest.raises(TypeError, match=f"^the kernel weigh: {cause}"):
        weigh(*(good_arguments() | changes).values())


@kernel
def bit_tricks(value: int) -> tuple[int, int, int, int]:
    return count_bits(value), lowest_bit(value), multiply_add(value, value, value), scramble(value)


@pytest.mark.parametrize("value", [0, 1, -1, 48, 2**63 - 1, -(2**63), 0x1234_5678_9ABC_DE00])
def test_the_instructions_agree_with_their_python(value):
    assert bit_tricks(value) == bit_tricks.function(value)


@kernel
def item(values: Ints, index: int) -> int:
    return values[index]


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="it is for `make bounds`")
def test_with_bounds_checks_a_kernel_refuses_a_stray_index():
    values = np.array([3, 4], np.int64)
    assert item(values, 1) == 4
    with pytest.raises(IndexError, match="the kernel item"):
        item(values[:1], 1)


@kernel
def answer_the_other_thread(signals: Ints, patience: int) -> int:
    """The second signal can come only while Python runs elsewhere. The stores keep the load inside the loop."""
    for tried in range(1, patience):
        signals[signals[2]] = tried
        if signals[1]:
            return 1
    return 0


def test_python_runs_on_while_a_kernel_does():
    signals, heard = np.zeros(3, np.int64), []
    waiting = threading.Thread(target=lambda: heard.append(answer_the_other_thread(signals, 10**10)))
    waiting.start()
    while not signals[0] and waiting.is_alive():
        waiting.join(0.001)
    signals[1] = 1
    waiting.join()
    assert heard == [1]


def with_cache(folder):
    return os.environ | {"KIBITZ_CACHE": str(folder), "XDG_CACHE_HOME": str(folder)}


def test_two_processes_compile_at_once_and_a_damaged_cache_is_rebuilt(tmp_path):
    options = {"env": with_cache(tmp_path), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    results = [process.communicate() for process in [subprocess.Popen(SCORE_BY_KERNEL, **options) for _ in range(2)]]
    assert [out for out, _ in results] == ["70\n"] * 2
    assert any("Compiling" in errors for _, errors in results)
    assert subprocess.run(SCORE_BY_KERNEL, **options).stderr == ""
    [file] = tmp_path.rglob("*.o")
    # Machine code with a changed byte still loads, so only a fresh compile shows that the damage was seen.
    for damage in (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], lambda data: b""):
        file.write_bytes(damage(file.read_bytes()))
        again = subprocess.run(SCORE_BY_KERNEL, **options)
        assert (again.stdout, "Compiling" in again.stderr) == ("70\n", True)


def test_kernels_run_with_nowhere_to_keep_them_and_never_write_into_the_install(tmp_path):
    def full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / "file").touch()
    for folder, limit in ((tmp_path / "file" / "cache", None), (tmp_path, full_disk)):
        environment = with_cache(folder) | {"PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(SCORE_BY_KERNEL, env=environment, preexec_fn=limit, capture_output=True, text=True)
        assert done.stdout == "70\n", done.stderr
    assert not [*tmp_path.rglob("*.o"), *(EXAMPLES.parent / "solver").rglob("*.o")]


@pytest.mark.parametrize(
    "arguments", [["hint", EXAMPLES / "table.json"], ["serve", "--port", "0"]], ids=["hint", "serve"]
)
def test_the_first_compile_shows_progress_and_one_ctrl_c_ends_it(arguments, tmp_path):
    options = {"env": with_cache(tmp_path), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], **options) as process:
        assert [process.stderr.readline().rpartition(": ")[2] for _ in range(2)] == ["part 1 of 8.\n", "part 2 of 8.\n"]
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, "part 8" in errors, "Traceback" in errors) == (130, False, False)


@pytest.mark.parametrize(("presses", "printed"), [(1, "whole\nobeyed\n"), (2, "obeyed\n")])
def test_ctrl_c_waits_for_the_part_being_compiled_unless_it_is_pressed_twice(presses, printed):
    program = f"""
import signal
from kibitz.kernels.waiting import interrupt_held
from kibitz.search.interrupts import best_so_far_on_interrupt
try:
    with best_so_far_on_interrupt(), interrupt_held():
        for _ in range({presses}):
            signal.raise_signal(signal.SIGINT)
        print("whole")
except KeyboardInterrupt:
    print("obeyed")
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == printed


def test_processors_that_share_a_cache_each_get_their_own_code(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", with_cache(tmp_path))
    descriptions = processor.description(), processor.description().replace("+", "-", 1)
    ours, theirs = (caching.entry_for(item.signature, each) for each in descriptions)
    caching.store(ours, b"ours")
    assert caching.stored(theirs) == b""
    caching.store(theirs, b"theirs")
    assert [caching.stored(each) for each in (ours, theirs)] == [b"ours", b"theirs"]
    first, second = tmp_path.rglob("*.o")
    first.replace(second)
    assert [caching.stored(each) for each in (ours, theirs)] == [b"", b""]


def imported_by(*arguments, **options):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kibitz", *arguments], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return {line.rpartition("| ")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


@pytest.mark.parametrize("position", ["table.json", "domino.json", "hirmu.json"])
def test_with_a_warm_cache_a_hint_imports_no_compiler_and_no_solver(position):
    hint = ["hint", EXAMPLES / position, "--playouts", "10"]
    subprocess.run([*COMMAND, *hint], check=True, capture_output=True)
    assert imported_by(*hint) & {"llvmlite", "numba", "ortools", "scipy", "networkx"} == {"llvmlite"}


@pytest.mark.parametrize("more", [[], ["--all"], ["1|9", "8|9", "--highest", "9"]])
def test_one_hand_is_scored_with_nothing_compiled(more, tmp_path):
    imported = imported_by("score", "1|2 1|5 1|6 3|3 3|4", *more, env=with_cache(tmp_path))
    assert imported & {"typer", "llvmlite", "numba", "ortools"} == {"typer"}
    assert not list(tmp_path.iterdir())


def test_without_a_linker_the_error_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(KibitzError, match=r"^wasm-ld: .*apt install lld"):
        building.side_module([item.signature])
