"""A process that holds one run of one solver to its limits, and ends all that the solver started.

It reads a `Trial` as a line, and writes an `Outcome`. If its input ends first, the command has gone, and it gives up.
"""

import ctypes
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from kibitz.batch.program import NoAnswerError, Program, TooLateError, python_command

GRACE_SECONDS = 1.0  # For a solver that stops at the limit to say what it has.
BUILD_SECONDS = 300.0  # For a ready solver to start, or to build a model.
PRACTICE_ROUNDS = 2  # Some solvers compile only what they are asked again.
WATCH_SECONDS = 0.1
CLOCK_TICKS_SECONDS = 0.05  # How far off the system's count of processor time can be.
PR_SET_CHILD_SUBREAPER = 36
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")}


class Trial(NamedTuple):
    command: list[str]
    is_hosted: bool
    practice: str
    request: str
    start_up_seconds: float
    seconds: float
    megabytes: int


class Outcome(NamedTuple):
    ending: str  # `answered`, `timeout`, `memory` or `crashed`.
    seconds: float
    build_seconds: float = 0.0
    answer: str = ""
    note: str = ""


def _total(measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += measure(process)
    return total


def _processor_seconds() -> float:
    return _total(lambda process: sum(process.cpu_times()[:4]))


def _end_descendants() -> None:
    while processes := psutil.Process().children(recursive=True):
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(processes, timeout=WATCH_SECONDS)


class _Keeper:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._solver = trial, Program(trial.command, patience=0)
        self._is_over_memory = self._is_abandoned = False
        self._build_seconds, self._started = 0.0, time.perf_counter()

    def await_end_of_input(self) -> None:
        os.read(0, 1)
        self._is_abandoned = True
        while True:  # The main thread may yet start the solver again.
            _end_descendants()
            time.sleep(WATCH_SECONDS / 10)

    def watch_memory(self) -> None:
        while not self._outgrows_memory():
            time.sleep(WATCH_SECONDS)
        _end_descendants()

    def _outgrows_memory(self) -> bool:
        if _total(lambda process: process.memory_info().rss) > self._trial.megabytes * 2**20:
            self._is_over_memory = True
        return self._is_over_memory

    def _hosts_reply(self, line: str, seconds: float) -> Any:
        try:
            reply = json.loads(self._solver.exchange(line, seconds))
        except ValueError:
            raise NoAnswerError("gave an answer that is over the limit of 1 MB") from None
        if "failure" in reply:
            raise NoAnswerError(reply["failure"])
        return reply

    def _ask(self, request: str, patience: float) -> tuple[str, float]:
        """A solver that works on several cores is charged for them all."""
        if self._trial.is_hosted:
            try:
                self._build_seconds = self._hosts_reply(request, self._trial.start_up_seconds)["seconds"]
            except TooLateError as error:
                raise NoAnswerError(f"{error} as it started, or built its model") from None
        used, self._started = _processor_seconds(), time.perf_counter()
        if self._trial.is_hosted:
            reply = self._hosts_reply("", patience)
        else:
            reply = {"answer": self._solver.exchange(request, patience).decode(errors="replace")}
        waited = time.perf_counter() - self._started
        cores = max(1, (_processor_seconds() - used - CLOCK_TICKS_SECONDS) / waited)
        return reply["answer"], reply.get("seconds", waited) * cores

    def _start_up(self) -> str:
        """Only the real request counts, so a solver that fails on this one is started afresh, with a note."""
        try:
            for _ in range(PRACTICE_ROUNDS):
                json.loads(self._ask(self._trial.practice, self._trial.start_up_seconds)[0])
        except (NoAnswerError, ValueError, RecursionError):
            self._solver.close()
            return "it failed on the practice request, or took longer than --patience, and was started afresh"
        return ""

    def outcome(self) -> Outcome:
        trial, note = self._trial, self._start_up()
        try:
            if self._is_over_memory or self._is_abandoned:
                raise NoAnswerError
            answer, seconds = self._ask(trial.request, trial.seconds + GRACE_SECONDS)
            outcome = Outcome("answered", seconds, self._build_seconds, answer, note)
        except TooLateError:
            outcome = Outcome("timeout", trial.seconds, self._build_seconds, note=note)
        except NoAnswerError as error:
            outcome = Outcome("crashed", time.perf_counter() - self._started, self._build_seconds, note=str(error))
        if self._outgrows_memory():
            return outcome._replace(ending="memory", answer="", note=f"used over {trial.megabytes:,} MB")
        return outcome


def keep() -> None:
    keeper = _Keeper(Trial(*json.loads(sys.stdin.readline())))
    if sys.platform == "linux":  # A process that leaves its parent then stays a descendant.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    for watch in (keeper.await_end_of_input, keeper.watch_memory):
        threading.Thread(target=watch, daemon=True).start()
    with TemporaryDirectory(prefix="kibitz-run-", ignore_cleanup_errors=True) as scratch:
        os.environ.update(ONE_THREAD, TMPDIR=scratch)
        try:
            outcome = keeper.outcome()
        finally:
            _end_descendants()
    with suppress(OSError), open(1, "w") as output:
        print(json.dumps(outcome), file=output)


def outcome_of(trial: Trial) -> Outcome:
    """In a session of its own, the keeper outlives even a kill of the whole command, to tidy up."""
    pipe = subprocess.PIPE
    with subprocess.Popen(python_command(keep), stdin=pipe, stdout=pipe, text=True, start_new_session=True) as keeper:
        assert keeper.stdin
        assert keeper.stdout
        print(json.dumps(trial), file=keeper.stdin, flush=True)
        line = keeper.stdout.readline()
    return Outcome(*json.loads(line)) if line else Outcome("crashed", 0.0, note="was ended from outside")
