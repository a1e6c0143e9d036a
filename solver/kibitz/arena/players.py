"""The players that the arena knows, by name."""

from functools import partial
from typing import Any

from kibitz.arena.outside import OutsideProgram
from kibitz.kit import AnyKit
from kibitz.kit.engine import Player
from kibitz.kit.levels import Level
from kibitz.play.levels import choose_move
from kibitz.search.query import Query
from kibitz_models.errors import UnreadableError, unknown
from kibitz_models.extras import require
from kibitz_models.game import Position

OUTSIDE, WITH_HISTORY = "engine", "engine+history"


def _at_level(level: Level, view: Position, query: Query) -> Any:
    return choose_move(view, level, query)


def make_player(name: str, kit: AnyKit, patience: float) -> Player[Any, Any]:
    key = name.casefold()
    if key.startswith((f"{OUTSIDE}:", f"{WITH_HISTORY}:")):
        return OutsideProgram(name.partition(":")[2], patience, sends_history=key.startswith(WITH_HISTORY))
    levels = {"random": Level(random=1), "greedy": Level(greedy=1), "kibitz": Level()}
    levels |= {f"kibitz:{name}": level for name, level in kit.engine.levels.items()}
    if key in levels:
        return partial(_at_level, levels[key])
    if key in (baselines := kit.engine.baselines()):
        return baselines[key]
    if key == "ismcts":
        require("pyspiel", "openspiel", "")
        from kibitz.arena.ismcts import ismcts_player

        return ismcts_player(kit.name)
    outside = f"{OUTSIDE}:COMMAND", f"{WITH_HISTORY}:COMMAND"
    raise UnreadableError("", unknown("player", name, [*levels, *baselines, "ismcts", *outside]))
