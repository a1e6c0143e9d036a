"""An outside program that answers each line with a line."""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import TextIO

from kibitz_models.errors import KibitzError, quoted

START_UP_ALLOWANCE = 6  # The first answer may take this many times the patience.
SECONDS_TO_FINISH = 1.0
MAX_ANSWER_BYTES = 2**20


class NoAnswerError(Exception):
    """Says what the program did instead."""


class TooLateError(NoAnswerError):
    pass


def python_command(function: Callable[..., object], *arguments: str) -> list[str]:
    """It calls the function in a new process, which finds the modules that this one finds."""
    start = f"from {function.__module__} import {function.__name__} as start; start(*sys.argv[1:])"
    return [sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; {start}", *arguments]


def own_streams() -> tuple[TextIO, TextIO]:
    """For such a process: its input and output, kept from what a user's code reads and prints."""
    streams = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def words_of(command: str, is_posix: bool) -> list[str]:
    """On Windows a backslash is part of a path, and no escape."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if not is_posix:
        lexer.escape = ""
    return list(lexer)


def split_command(command: str) -> list[str]:
    try:
        words = words_of(command, os.name == "posix")
    except ValueError as error:
        raise KibitzError("", f"the command cannot be read: {error}") from None
    if not words or shutil.which(words[0]) is None:
        if words and os.sep in words[0] and os.path.isfile(words[0]):
            raise KibitzError("", f"{quoted(words[0])} is not executable: make it so, or put its interpreter before it")
        raise KibitzError("", f"there is no program {quoted(words[0] if words else '')} to run")
    return words


def dismiss(programs: Iterable["Program"]) -> None:
    """The input of each ends, and those that are not thinking have a moment to finish by themselves."""
    programs, end = list(programs), monotonic() + SECONDS_TO_FINISH
    idle = [program.process for program in programs if program.process and not program.is_thinking]
    try:
        for process in idle:
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()
        for process in idle:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(end - monotonic(), 0))
    finally:
        for program in programs:
            program.close()


_running: set["Program"] = set()


def _die_with_programs(number: int, _: object) -> None:
    dismiss(_running)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _pass_on_fatal_signals() -> None:
    """A program has a session of its own, so what ends this process would not reach it."""
    if os.name == "posix" and threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _die_with_programs)


class Program:
    """It is started when first needed, and again after `close`."""

    def __init__(self, words: list[str], patience: float) -> None:
        self._words, self._patience = words, patience
        self.process: subprocess.Popen[bytes] | None = None
        self.is_thinking = False

    def _start(self) -> "subprocess.Popen[bytes]":
        _pass_on_fatal_signals()
        _running.add(self)
        return subprocess.Popen(self._words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)

    def exchange(self, request: str, seconds: float = 0) -> bytes:
        seconds += self._patience * (1 if self.process else START_UP_ALLOWANCE)
        answers: queue.Queue[bytes] = queue.Queue()
        try:
            self.process, self.is_thinking = self.process or self._start(), True
            threading.Thread(target=self._talk, args=(self.process, request, answers), daemon=True).start()
            line = answers.get(timeout=seconds)
        except OSError as error:
            raise NoAnswerError(f"could not be started: {error.strerror}") from None
        except queue.Empty:
            raise TooLateError(f"gave no answer in {seconds:g} s") from None
        self.is_thinking = False
        if not line:
            raise NoAnswerError("crashed or closed its output")
        return line

    @staticmethod
    def _talk(process: "subprocess.Popen[bytes]", request: str, answers: "queue.Queue[bytes]") -> None:
        """On its own thread, since writing can block as well as reading."""
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            answers.put(process.stdout.readline(MAX_ANSWER_BYTES))
        except (OSError, ValueError):
            answers.put(b"")

    def close(self) -> None:
        process, self.process = self.process, None
        _running.discard(self)
        if process:
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)  # With whatever it started.
            process.kill()
            process.wait()
