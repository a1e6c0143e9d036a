"""A Python function as a player. It takes its own view as a `Position`, and returns a move as text."""

import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from kibitz.arena.forfeits import ForfeitError
from kibitz.games import kit_of
from kibitz.games.position import Position
from kibitz.search.query import Query

PlayerFunction = Callable[[Position], str]

OUR_PACKAGES = ("kibitz", "kibitz_models")
MOST_OF_A_MESSAGE = 200
# The global generators and standard output are shared by the threads of a Dask worker.
_one_call_at_a_time = threading.RLock()


def _file_name(frame: FrameType) -> str:
    """Code that was copied to a worker has lost its file's name, but its module has not."""
    return Path(frame.f_globals.get("__file__") or frame.f_code.co_filename).name


def described_error(error: BaseException) -> str:
    """Its kind and message, and the last line of the user's code that it passed."""
    message = " ".join(str(error).split())[:MOST_OF_A_MESSAGE]
    places = [
        f" ({_file_name(frame)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in (*OUR_PACKAGES, *sys.stdlib_module_names)
    ]
    return type(error).__name__ + (f": {message}" if message else "") + "".join(places[-1:])


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """So that a player who calls `random.choice` repeats too. The caller's own streams are put back."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class FunctionPlayer:
    def __init__(self, function: PlayerFunction, *, prints_to_stderr: bool = False) -> None:
        self._function, self._prints_to_stderr = function, prints_to_stderr

    def __call__(self, view: Any, query: Query) -> Any:
        printing = redirect_stdout(sys.stderr) if self._prints_to_stderr else nullcontext()
        with _one_call_at_a_time, _seeded(query.seed), printing:
            try:
                text: object = self._function(Position(view))
            except (Exception, SystemExit) as error:
                raise ForfeitError(f"raised {described_error(error)}") from None
        if not isinstance(text, str):
            returned = "None" if text is None else f"a value of type {type(text).__name__}"
            raise ForfeitError(f"returned {returned}, not a move as text")
        return kit_of(view).game.read_move(view, text)
