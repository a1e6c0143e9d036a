"""An outside program as a player. It gets `hint` requests, as `kibitz engine` would."""

import json
import os
import queue
import shlex
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field

from kibitz.arena.forfeits import ForfeitError
from kibitz.games import kit_of
from kibitz.search.query import Query
from kibitz_models.errors import KibitzError, quoted
from kibitz_models.game import Position
from kibitz_models.schema import Json

START_UP_ALLOWANCE = 6  # The first answer may take this many times the patience.
SECONDS_TO_FINISH = 2.0
MAX_ANSWER_BYTES = 2**20


class _Move(BaseModel):
    move: str


class _Answer(BaseModel):
    """Only the first move counts, and the program may add whatever it likes."""

    id: object = None
    moves: Annotated[list[object], Field(min_length=1)]


def split_command(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=os.name == "posix")
    except ValueError as error:
        raise KibitzError("", f"the command cannot be read: {error}") from None
    if not words or shutil.which(words[0]) is None:
        raise KibitzError("", f"there is no program {quoted(words[0] if words else '')} to run")
    return words


class OutsideProgram:
    """It is started when first needed, and again after a forfeit."""

    def __init__(self, command: str, patience: float, *, sends_history: bool = False) -> None:
        self._words, self._patience = split_command(command), patience
        self._process: subprocess.Popen[bytes] | None = None
        self._sends_history = sends_history  # A program may refuse fields that it does not know.
        self._asked = 0

    def __call__(self, view: Position, query: Query) -> Any:
        game = kit_of(view).game
        self._asked += 1
        budget = {"seconds": query.seconds} if query.playouts is None else {"playouts": query.playouts}
        request: Json = {"id": self._asked, "command": "hint", "position": game.write(view), **budget}
        request |= {"seed": query.seed, "threads": query.threads, "top": 1}
        if self._sends_history:
            request["history"] = [turn.to_json() for turn in query.history]
        try:
            text = self._move_in(self._exchange(json.dumps(request), query.seconds or 0))
        except ForfeitError:
            self.close()
            raise
        return game.read_move(view, text)

    def _exchange(self, request: str, seconds: float) -> bytes:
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
            raise ForfeitError(f"could not be started: {error.strerror}") from None
        except queue.Empty:
            raise ForfeitError(f"gave no answer in {seconds:g} s") from None
        if not line:
            raise ForfeitError("crashed or closed its output")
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

    def _move_in(self, line: bytes) -> str:
        with suppress(ValueError, RecursionError):
            answer = _Answer.model_validate(json.loads(line))
            if answer.id == self._asked or "id" not in answer.model_fields_set:
                return _Move.model_validate(answer.moves[0]).move
        raise ForfeitError(f"gave an answer with no move for this request: {quoted(line.decode(errors='replace'))}")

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


class _Kept(threading.local):
    def __init__(self) -> None:
        self.programs: dict[tuple[str, float, bool, int], OutsideProgram] = {}


_kept = _Kept()


def kept_program(command: str, patience: float, sends_history: bool, chair: int) -> OutsideProgram:
    """One for each thread and chair, so that it starts once and sees one hand."""
    key = command, patience, sends_history, chair
    if key not in _kept.programs:
        _kept.programs[key] = OutsideProgram(command, patience, sends_history=sends_history)
    return _kept.programs[key]


def close_programs() -> None:
    """Those that this thread has kept."""
    while _kept.programs:
        _kept.programs.popitem()[1].dismiss()
