"""The engine's side of a recorded game, for the terminal and the web page alike."""

import random
from typing import Any

from kibitz.play.levels import choose_move, level_named
from kibitz.play.record import Record
from kibitz.search.query import Query, core_count
from kibitz_models.chance import SeededChance


def step_seed(record: Record) -> str:
    """Depends on the place in the game alone, so that undoing a move does not reshuffle what is to come."""
    return f"{record.setup.seed} {len(record.deals)} {len(record.deals[-1].steps) if record.deals else 0}"


def dealer(record: Record) -> SeededChance:
    return SeededChance(step_seed(record))


def engine_move(record: Record, seconds: float) -> Any:
    """The engine is handed its own view, and nothing else."""
    position, seed = record.position, random.Random(f"search {step_seed(record)}").getrandbits(31)
    view = record.game.view(position, position.to_move)
    query = Query(seconds, seed=seed, threads=core_count(), history=record.history)
    return choose_move(view, level_named(record.setup.level, record.kit), query)


def race_event(record: Record, typed: str, ms: int) -> Any:
    """In a game without turns: what happens when the record's owner types this after so long."""
    chooser = random.Random(f"race {step_seed(record)}")
    slowness = level_named(record.setup.level, record.kit).slowness
    return record.kit.race().event(record.position, record.setup.seat, typed, ms, slowness, chooser)
