"""Answers the page's questions in a web worker, which hears no message while it works."""

import gc
import json
import threading
from collections.abc import Callable, Iterable
from functools import cache
from time import perf_counter

from kibitz.command import Route
from kibitz.games import kits, register
from kibitz.web.advice import hint_with_parts
from kibitz.web.entries import next_entry
from kibitz.web.lines import show_position, tell_line
from kibitz.web.questions import MAX_SECONDS, page_answer, page_questions
from kibitz_models.deadline import stop_request
from kibitz_models.schema import Json

ASKING_SECONDS = 0.1  # To ask the page takes a few milliseconds.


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


@cache
def _routes() -> dict[str, Route]:
    return {f"/page/{route.name}": route for route in page_questions()}


def answer(path: str, body: str, is_wanted: Callable[[], bool] | None = None) -> str | None:
    """Without `is_wanted` this is the quick lane, which gives None for a search."""
    route, fields = _routes()[path], json.loads(body)
    if not is_wanted and not route.is_quick(fields):
        return None
    stop_request.set(_PolledStop(is_wanted or (lambda: True)))
    return json.dumps(page_answer(route, fields))


def warm_up(packages: Iterable[str]) -> None:
    """Before the memory is saved: loads and builds all that a first hint would."""
    for package in packages:
        register(package)
    for route in _routes().values():
        page_answer(route, {"": None})  # It is refused, by a schema that is then built.
    for kit in (kit for kit in kits() if kit.page.folder and kit.takes_turns):
        record: Json = {"game": kit.name, "players": kit.game.seats[0]}
        record["deals"] = [next_entry(record, "start")["entry"]]
        tell_line(record)
        hint_with_parts(position=show_position(record)["view"], playouts=1)
    gc.collect()
    gc.freeze()  # Or each full collection would go through every module, in the middle of a tap.
