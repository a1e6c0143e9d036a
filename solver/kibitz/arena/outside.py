"""An outside program as a player. It gets `hint` requests, as `kibitz engine` would."""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field

from kibitz.arena.forfeits import ForfeitError
from kibitz.batch.program import NoAnswerError, Program, split_command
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

    def __init__(self, command: str, patience: float) -> None:
        super().__init__(split_command(command), patience)
        self._asked = 0

    def __call__(self, view: Position, query: Query) -> Any:
        game = kit_of(view).game
        self._asked += 1
        budget = {"seconds": query.seconds} if query.playouts is None else {"playouts": query.playouts}
        request: Json = {"id": self._asked, "command": "hint", "position": game.write(view), **budget}
        request |= {"seed": query.seed, "threads": query.threads, "top": 1}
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
