"""A Python function as a player. It takes its own view as a `Position`, and returns a move as text."""

import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from functools import partial
from inspect import unwrap
from pathlib import Path
from types import FrameType
from typing import Any

from kibitz.arena.forfeits import ForfeitError
from kibitz.games import kit_of
from kibitz.games.position import Position
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline

PlayerFunction = Callable[[Position], str]

OUR_PACKAGES = ("kibitz", "kibitz_models")
MOST_OF_A_MESSAGE = 200
# The global generators and standard output are shared by all threads.
_one_call_at_a_time = threading.RLock()


def innermost(function: Any) -> Any:
    """The function that holds the code, behind a partial, a decorator or a callable object."""
    while isinstance(function, partial):
        function = function.func
    function = unwrap(function)
    return function if hasattr(function, "__qualname__") else type(function).__call__


def is_users_module(name: object, file: str = "") -> bool:
    """As opposed to ours, Python's, or an installed library."""
    file = file or getattr(sys.modules.get(str(name)), "__file__", None) or ""
    is_installed = {"site-packages", "dist-packages"} & set(Path(file).parts)
    return not is_installed and str(name).partition(".")[0] not in (*OUR_PACKAGES, *sys.stdlib_module_names)


def _file_name(frame: FrameType) -> str:
    """Code that was copied to a worker has lost its file's name, but its module has not."""
    return Path(frame.f_globals.get("__file__") or frame.f_code.co_filename).name


def _last_own_line(error: BaseException) -> str:
    places = [
        f" ({_file_name(frame)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users_module(frame.f_globals.get("__name__"))
    ]
    return "".join(places[-1:])


@contextmanager
def faults_as(refusal: Callable[[str], Exception]) -> Iterator[None]:
    """Whatever a user's code raises, but for Ctrl-C, is told by its kind, its message and its last line."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        message = ""
        with suppress(Exception):  # Its `__str__` is the user's code too.
            message = " ".join(str(error).split())[:MOST_OF_A_MESSAGE]
        raise refusal(type(error).__name__ + (f": {message}" if message else "") + _last_own_line(error)) from None


class BotInterrupt(KeyboardInterrupt):
    """Ctrl-C came while a function was thinking. `entrant` is what it was entered as."""

    def __init__(self, entrant: object, where: str) -> None:
        self.entrant, self.where = entrant, where

    def about(self, name: str) -> str:
        return f"Ctrl-C came while {name} was thinking{self.where}"


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """So that a player who calls `random.choice` repeats too. The caller's own streams are put back."""
    import numpy as np

    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def move_of(function: PlayerFunction, view: Any, seed: int) -> str:
    with _one_call_at_a_time, _seeded(seed), faults_as(lambda fault: ForfeitError(f"raised {fault}")):
        text: object = function(Position(view))
    if not isinstance(text, str):
        returned = "None" if text is None else f"a value of type {type(text).__name__}"
        raise ForfeitError(f"returned {returned}, not a move as text")
    return str.__str__(text)


class FunctionPlayer:
    """In the caller's own process, where nothing but Ctrl-C can stop it."""

    def __init__(self, function: PlayerFunction, entrant: object) -> None:
        self._function, self._entrant = function, entrant

    def __call__(self, view: Any, query: Query) -> Any:
        # For the command line's `python:` entrants, standard output may be holding JSON.
        printing, clock = redirect_stdout(sys.stderr) if isinstance(self._entrant, str) else nullcontext(), Deadline()
        try:
            with printing:
                text = move_of(self._function, view, query.seed)
        except KeyboardInterrupt as stop:
            raise BotInterrupt(self._entrant, f", {clock.elapsed:.1f} s into a move{_last_own_line(stop)}") from None
        return kit_of(view).game.read_move(view, text)
