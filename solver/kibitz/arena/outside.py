"""An outside program as a player. It gets `hint` requests, as `kibitz engine` would."""

import json
import threading
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field

from kibitz.arena.forfeits import ForfeitError
from kibitz.batch.program import NoAnswerError, Program
from kibitz.games import kit_of
from kibitz.search.query import Query
from kibitz_models.errors import quoted
from kibitz_models.game import Position
from kibitz_models.schema import Json


class _Move(BaseModel):
    move: str


class _Answer(BaseModel):
    """Only the first move counts, and the program may add whatever it likes."""

    id: object = None
    moves: Annotated[list[object], Field(min_length=1)]


class OutsideProgram(Program):
    """It is started again after a forfeit."""

    def __init__(self, command: str, patience: float, *, sends_history: bool = False) -> None:
        super().__init__(command, patience)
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
            text = self._move_in(self.exchange(json.dumps(request), query.seconds or 0))
        except NoAnswerError as error:
            self.close()
            raise ForfeitError(str(error)) from None
        return game.read_move(view, text)

    def _move_in(self, line: bytes) -> str:
        with suppress(ValueError, RecursionError):
            answer = _Answer.model_validate(json.loads(line))
            if answer.id == self._asked or "id" not in answer.model_fields_set:
                return _Move.model_validate(answer.moves[0]).move
        raise NoAnswerError(f"gave an answer with no move for this request: {quoted(line.decode(errors='replace'))}")


class _Kept(threading.local):
    def __init__(self) -> None:
        self.programs: dict[tuple[str, float, bool, int], OutsideProgram] = {}
        self.run = ""


_kept = _Kept()


def kept_program(command: str, patience: float, sends_history: bool, chair: int) -> OutsideProgram:
    """One for each thread and chair, so that it starts once and sees one hand."""
    key = command, patience, sends_history, chair
    if key not in _kept.programs:
        _kept.programs[key] = OutsideProgram(command, patience, sends_history=sends_history)
    return _kept.programs[key]


def begin_run(run: str) -> None:
    """A Dask worker outlives a match, and the program may have been edited before the next."""
    if run != _kept.run:
        close_programs()
        _kept.run = run


def close_programs() -> None:
    """Those that this thread has kept."""
    while _kept.programs:
        _kept.programs.popitem()[1].dismiss()
