"""Playing levels, and how Kibitz chooses a move when it plays."""

import random
from dataclasses import replace
from typing import Any

from kibitz.games import kit_of
from kibitz.kit import AnyKit
from kibitz.kit.levels import LEVELS, Level
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, UnreadableError, unknown
from kibitz_models.game import Position


def check_level(name: str) -> None:
    if name.casefold() not in LEVELS:
        raise UnreadableError("level", unknown("level", name, LEVELS))


def level_named(name: str, kit: AnyKit) -> Level:
    check_level(name)
    return kit.engine.levels[name.casefold()]


def check_has_turns(kit: AnyKit) -> None:
    if not kit.takes_turns:
        raise KibitzError("game", f"{kit.title} is a race, with no choice of moves: compare players with simulate")


def choose_move(view: Position, level: Level, query: Query) -> Any:
    kit = kit_of(view)
    chooser, moves = random.Random(query.seed), kit.game.moves(view)
    roll = chooser.random()
    if len(moves) == 1 or roll < level.random:
        return chooser.choice(moves)
    if roll < level.random + level.greedy:
        return kit.engine.greedy_move(view, chooser)
    if level.playouts:
        query = replace(query, seconds=None, playouts=level.playouts)
    kit.engine.warm_up()
    return kit.engine.choose(view, query, Deadline(query.seconds))
