"""A worker's player functions run in a process of their own, so that one that hangs or crashes only forfeits."""

import pickle
from base64 import b64decode, b64encode
from typing import Any

from kibitz.arena.forfeits import ForfeitError
from kibitz.arena.functions import PlayerFunction, move_of
from kibitz.arena.packing import PackedFunction
from kibitz.batch.program import NoAnswerError, Program, own_streams, python_command
from kibitz.games import kit_of, package_of, register
from kibitz.search.query import Query
from kibitz_models.errors import KibitzError


def _line(*values: object) -> str:
    return b64encode(pickle.dumps(values)).decode()


class Host(Program):
    def __init__(self, patience: float) -> None:
        super().__init__(python_command(serve), patience)
        self.seated: dict[int, object] = {}

    def close(self) -> None:
        self.seated.clear()
        super().close()


class HostedPlayer:
    """Each takes its chair with a fresh copy of the function."""

    def __init__(self, host: Host, function: PackedFunction, chair: int) -> None:
        self._host, self._function, self._chair = host, function, chair

    def __call__(self, view: Any, query: Query) -> Any:
        kit, newcomer = kit_of(view), None if self._host.seated.get(self._chair) is self else self._function
        self._host.seated[self._chair] = self
        try:
            request = _line(package_of(kit), self._chair, newcomer, view, query.seed)
            [answer] = pickle.loads(b64decode(self._host.exchange(request, query.seconds or 0)))
        except NoAnswerError as error:
            self._host.close()
            raise ForfeitError(str(error)) from None
        if isinstance(answer, KibitzError):
            raise CannotLoadError(answer.place, answer.words)
        if isinstance(answer, ForfeitError):
            raise answer
        return kit.game.read_move(view, answer)


class CannotLoadError(KibitzError):
    """It is no fault of the player's, so it ends the match."""


def serve() -> None:
    requests, answers = own_streams()
    seated: dict[int, PlayerFunction] = {}
    for line in requests:
        package, chair, newcomer, view, seed = pickle.loads(b64decode(line))
        register(package)
        try:
            seated[chair] = newcomer.unpack() if newcomer else seated[chair]
            answer: object = move_of(seated[chair], view, seed)
        except (ForfeitError, KibitzError) as error:
            answer = error
        print(_line(answer), file=answers, flush=True)
