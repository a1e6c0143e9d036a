"""Runs a game's engine within a budget."""

from dataclasses import replace
from typing import Any

from kibitz.games import kit_of
from kibitz.search.advice import Advice, Hint
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.game import Position


def find_advice(view: Position, query: Query, already_spent: float = 0.0) -> Advice[Any]:
    kit, reading = kit_of(view), Deadline()
    if not kit.game.moves(view):
        return Advice([], Hint(status="proven", reason=kit.game.why_no_move(view)))
    already_spent += reading.elapsed
    kit.engine.warm_up()
    deadline = Deadline(None if query.seconds is None else query.seconds - already_spent)
    found = kit.engine.advise(view, query, deadline)
    seconds = round(already_spent + deadline.elapsed, 4)
    return Advice(found.moves, replace(found.summary, seconds=seconds, interrupted=deadline.stopped or None))
