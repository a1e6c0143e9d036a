"""Entrants, and the players that they become: built-in ones, outside programs and Python functions."""

from functools import partial
from typing import Any

from kibitz.arena.functions import FunctionPlayer, PlayerFunction
from kibitz.arena.importing import from_any_folder, function_at
from kibitz.arena.outside import kept_program
from kibitz.arena.packing import PackedFunction
from kibitz.kit import AnyKit
from kibitz.kit.engine import Player
from kibitz.kit.levels import Level
from kibitz.play.levels import choose_move
from kibitz.search.query import Query
from kibitz_models.errors import UnreadableError, unknown
from kibitz_models.extras import require
from kibitz_models.game import Position

Entrant = str | PlayerFunction | PackedFunction
AnyPlayer = Player[Any, Any]

OUTSIDE, WITH_HISTORY, PYTHON = "engine", "engine+history", "python"
_USERS_FORMS = (f"{OUTSIDE}:COMMAND", f"{WITH_HISTORY}:COMMAND", f"{PYTHON}:FILE:FUNCTION")


def _kind_and_rest(name: str) -> tuple[str, str]:
    kind, colon, rest = name.partition(":")
    return kind.casefold() if colon else "", rest


def is_users_code(entrant: Entrant) -> bool:
    """As opposed to the name of a built-in player."""
    return not isinstance(entrant, str) or _kind_and_rest(entrant)[0] in (OUTSIDE, WITH_HISTORY, PYTHON)


def is_program(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and _kind_and_rest(entrant)[0] in (OUTSIDE, WITH_HISTORY)


def _at_level(level: Level, view: Position, query: Query) -> Any:
    return choose_move(view, level, query)


def built_in_player(name: str, kit: AnyKit, other_forms: tuple[str, ...] = ()) -> AnyPlayer:
    key = name.casefold()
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
    known = [*levels, *baselines, "ismcts", *other_forms]
    message = unknown("player", name, known)
    if ";" not in message:  # Too many to list, unless the levels count as one.
        message += f"; choose from {', '.join(['kibitz:LEVEL', *(n for n in known if not n.startswith('kibitz:'))])}"
    raise UnreadableError("", message)


def make_player(entrant: Entrant, kit: AnyKit, patience: float, chair: int = 0) -> AnyPlayer:
    """Each `chair` has its own process of an outside program, which therefore sees one hand."""
    if isinstance(entrant, PackedFunction):
        return FunctionPlayer(entrant.unpacked())
    if callable(entrant):
        return FunctionPlayer(entrant)
    if not isinstance(entrant, str):
        raise UnreadableError("", f"should be a player's name or a function, not {type(entrant).__name__}")
    kind, rest = _kind_and_rest(entrant)
    if kind in (OUTSIDE, WITH_HISTORY):
        return kept_program(rest, patience, kind == WITH_HISTORY, chair)
    if kind == PYTHON:
        return FunctionPlayer(function_at(rest), prints_to_stderr=True)  # Standard output may be holding JSON.
    return built_in_player(entrant, kit, _USERS_FORMS)


def portable(entrant: Entrant) -> Entrant:
    """In a form that another process can play."""
    if callable(entrant):
        return PackedFunction.of(entrant)
    if isinstance(entrant, str) and _kind_and_rest(entrant)[0] == PYTHON:
        return f"{PYTHON}:{from_any_folder(_kind_and_rest(entrant)[1])}"
    return entrant
