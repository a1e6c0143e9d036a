"""Playing levels, and how Kibitz chooses a move when it plays."""

import random
from dataclasses import dataclass, replace
from typing import Any

from kibitz.games import kit_of
from kibitz.kit import AnyKit
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError, UnreadableError, unknown
from kibitz_models.game import Position


@dataclass(frozen=True)
class Level:
    """The shares of moves that are played at random and greedily. The rest are searched."""

    random: float = 0.0
    greedy: float = 0.0
    playouts: int | None = None  # None uses the whole budget.

    @property
    def slowness(self) -> float:
        """From 0 to 1, for a game that is a race."""
        return self.random + self.greedy * 0.6


LEVELS = {
    "beginner": Level(random=0.4, greedy=0.6),
    "casual": Level(greedy=1.0),
    "club": Level(greedy=0.5, playouts=100),
    "expert": Level(greedy=0.1, playouts=100),
    "full": Level(),
}


def level_named(name: str) -> Level:
    if name.casefold() not in LEVELS:
        raise UnreadableError("level", unknown("level", name, LEVELS))
    return LEVELS[name.casefold()]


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
