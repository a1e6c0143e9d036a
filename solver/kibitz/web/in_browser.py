"""Answers the page's questions in a web worker, which hears no message while it works."""

import json
import threading
from collections.abc import Callable, Iterable
from time import perf_counter

from kibitz.games import register
from kibitz.web.questions import MAX_SECONDS, page_answer, page_questions
from kibitz_models.deadline import stop_request

ASKING_SECONDS = 0.04  # To ask the page takes about a millisecond.


class _PolledStop(threading.Event):
    """Set once the page no longer wants the answer, or has waited as long as a server would."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted = is_wanted
        self._started = self._asked = perf_counter()

    def is_set(self) -> bool:
        if (now := perf_counter()) - self._asked > ASKING_SECONDS and not super().is_set():
            self._asked = now
            if now - self._started > MAX_SECONDS or not self._is_wanted():
                self.set()
        return super().is_set()


def answerer(packages: Iterable[str]) -> Callable[[str, str, Callable[[], bool] | None], str | None]:
    for package in packages:
        register(package)
    routes = {f"/page/{route.name}": route for route in page_questions()}

    def answer(path: str, body: str, is_wanted: Callable[[], bool] | None = None) -> str | None:
        """Without `is_wanted` this is the quick lane, which gives None for a search."""
        route, fields = routes[path], json.loads(body)
        if not is_wanted and not route.is_quick(fields):
            return None
        stop_request.set(_PolledStop(is_wanted or (lambda: True)))
        return json.dumps(page_answer(route, fields))

    return answer
