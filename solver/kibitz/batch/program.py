"""An outside program that answers each line with a line."""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import threading
from contextlib import suppress

from kibitz_models.errors import KibitzError, quoted

START_UP_ALLOWANCE = 6  # The first answer may take this many times the patience.
SECONDS_TO_FINISH = 2.0
MAX_ANSWER_BYTES = 2**20


class NoAnswerError(Exception):
    """Says what the program did instead."""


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
        raise KibitzError("", f"there is no program {quoted(words[0] if words else '')} to run")
    return words


class Program:
    """It is started when first needed, and again after `close`."""

    def __init__(self, command: str, patience: float) -> None:
        self._words, self._patience = split_command(command), patience
        self._process: subprocess.Popen[bytes] | None = None

    def exchange(self, request: str, seconds: float = 0) -> bytes:
        seconds += self._patience * (1 if self._process else START_UP_ALLOWANCE)
        answers: queue.Queue[bytes] = queue.Queue()
        try:
            pipe = subprocess.PIPE
            self._process = self._process or subprocess.Popen(
                self._words, stdin=pipe, stdout=pipe, start_new_session=True
            )
            threading.Thread(target=self._talk, args=(self._process, request, answers), daemon=True).start()
            line = answers.get(timeout=seconds)
        except OSError as error:
            raise NoAnswerError(f"could not be started: {error.strerror}") from None
        except queue.Empty:
            raise NoAnswerError(f"gave no answer in {seconds:g} s") from None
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

    def dismiss(self) -> None:
        """Its input ends, and it has a moment to finish by itself."""
        if self._process and self._process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.stdin.close()
                self._process.wait(SECONDS_TO_FINISH)
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)  # With whatever it started.
            process.kill()
            process.wait()
