"""The process of a ready solver or of a user's function. A request's line builds its model, and the next solves it."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.api.requests import ask
from kibitz.arena.functions import faults_as
from kibitz.arena.importing import function_at
from kibitz.batch.program import NoAnswerError, own_streams
from kibitz.bench.instances import problem_of
from kibitz.bench.timing import Solve, timed
from kibitz.command import to_json
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json, as_json


def _built(kind: str, detail: str, request: Json) -> tuple[Solve, float]:
    """Kibitz and a user's function build nothing apart: all that they do with the request is solving."""
    problem = problem_of(request)
    if kind == "kibitz":
        problem.load()
        return partial(timed, partial(ask, request)), 0
    if kind == "python":
        function: Callable[[Any], object] = function_at(detail)
        return partial(timed, partial(function, request)), 0
    from kibitz.bench import peers  # OR-Tools is slow to import.

    try:
        return timed(partial(peers.build, kind, detail, request, problem.goal))
    except KibitzError as error:  # The model is over a limit.
        refusal = {"status": "unsupported", "reason": str(error)}
        return lambda: (refusal, 0), 0


def serve(kind: str, detail: str) -> None:
    requests, replies = own_streams()
    reply: Json
    for line in requests:
        try:
            with faults_as(lambda fault: NoAnswerError(f"raised {fault}")):
                if line.strip():
                    solve, seconds = _built(kind, detail, json.loads(line))
                    reply = {"seconds": seconds}
                else:
                    answer, seconds = solve()
                    reply = {"seconds": seconds, "answer": json.dumps(as_json(to_json(answer)), default=repr)}
        except NoAnswerError as error:
            reply = {"failure": str(error)}
        print(json.dumps(reply), file=replies, flush=True)
