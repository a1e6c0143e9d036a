"""The engine's side of a recorded game, for the terminal and the web page alike."""

import random
from typing import Any

from kibitz.play.levels import choose_move, level_named
from kibitz.play.record import Record
from kibitz.search.query import Query, core_count
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError

HANDS_TO_TRY = 20


def step_seed(record: Record) -> str:
    """Depends on the place in the game alone, so that undoing a move does not reshuffle what is to come."""
    return f"{record.setup.seed} {len(record.deals)} {len(record.deals[-1].steps) if record.deals else 0}"


def dealer(record: Record) -> SeededChance:
    return SeededChance(step_seed(record))


def _chosen(record: Record, position: Any, level: str, seconds: float) -> Any:
    """The engine is handed its own view, and nothing else."""
    seed = random.Random(f"search {step_seed(record)}").getrandbits(31)
    query = Query(seconds, seed=seed, threads=core_count(), history=record.history)
    return choose_move(record.game.view(position, position.to_move), level_named(level, record.kit), query)


def engine_move(record: Record, seconds: float) -> Any:
    return _chosen(record, record.position, record.setup.level, seconds)


def likely_move(record: Record, seconds: float) -> Any:
    """In a followed game: what the engine would play from one hand that the mover may hold, as the table sees it."""
    game, view, chance = record.game, record.position, dealer(record)
    worlds = (game.sample(view, chance) for _ in range(HANDS_TO_TRY))
    if (world := next(filter(game.moves, worlds), None)) is None:
        raise KibitzError("", "that player seems to be stuck: enter what they do")
    move = _chosen(record, world, "full", seconds)
    if move in game.enterable(view):
        return move
    return game.history([world, game.play(world, move, chance)], [move])[-1].move


def race_event(record: Record, typed: str, ms: int) -> Any:
    """In a game without turns: what happens when the record's owner types this after so long."""
    chooser = random.Random(f"race {step_seed(record)}")
    slowness = level_named(record.setup.level, record.kit).slowness
    return record.kit.race().event(record.position, record.setup.seat, typed, ms, slowness, chooser)
