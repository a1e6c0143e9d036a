"""Entrants, and the players that they become: built-in ones, outside programs and Python functions."""

from functools import partial
from pathlib import Path
from typing import Any

from kibitz.arena import fingerprints
from kibitz.arena.conditions import Conditions
from kibitz.arena.functions import FunctionPlayer, PlayerFunction
from kibitz.arena.hosting import Host, HostedPlayer
from kibitz.arena.importing import file_at, from_any_folder, function_at
from kibitz.arena.kept import kept
from kibitz.arena.outside import OutsideProgram
from kibitz.arena.packing import PackedFunction, packed
from kibitz.arena.settings import FORM, OwnSettings
from kibitz.batch.program import split_command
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

OUTSIDE, PYTHON = "engine", "python"
_USERS_FORMS = (f"{OUTSIDE}:COMMAND", f"{PYTHON}:FILE:FUNCTION")


def _kind_and_rest(name: str) -> tuple[str, str]:
    kind, colon, rest = name.partition(":")
    return kind.casefold() if colon else "", rest


def is_users_code(entrant: Entrant) -> bool:
    """As opposed to the name of a built-in player."""
    return not isinstance(entrant, str) or _kind_and_rest(entrant)[0] in (OUTSIDE, PYTHON)


def network_file(entrant: Entrant) -> Path | None:
    settings = OwnSettings.of(entrant)
    return settings.file if settings else None


def is_our_search(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and entrant.partition(":")[0].casefold() == "kibitz"


def is_program(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and _kind_and_rest(entrant)[0] == OUTSIDE


def _at_level(level: Level, view: Position, query: Query) -> Any:
    return choose_move(view, level, query)


def built_in_player(name: str, kit: AnyKit, other_forms: tuple[str, ...] = ()) -> AnyPlayer:
    if settings := OwnSettings.of(name):
        return settings.move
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
    known = [*levels, *baselines, "ismcts", FORM, *other_forms]
    has_settings = is_our_search(name) and not _kind_and_rest(name)[1].isalpha()
    raise UnreadableError("", f"write its settings as in {FORM}" if has_settings else unknown("player", name, known))


def make_player(entrant: Entrant, conditions: Conditions, chair: int = 0) -> AnyPlayer:
    """Each `chair` has its own process of an outside program, which therefore sees one hand."""
    kit, patience = conditions.kit, conditions.patience
    if isinstance(entrant, PackedFunction):
        return HostedPlayer(kept(patience, partial(Host, patience)), entrant, chair)
    if callable(entrant):
        return FunctionPlayer(entrant, entrant)
    if not isinstance(entrant, str):
        raise UnreadableError("", f"should be a player's name or a function, not {type(entrant).__name__}")
    kind, rest = _kind_and_rest(entrant)
    if kind == OUTSIDE:
        return kept((rest, patience, chair), partial(OutsideProgram, rest, patience))
    if kind == PYTHON:
        return FunctionPlayer(function_at(rest), entrant)
    if file := network_file(entrant):
        kit.engine.load_network(conditions.players, file)
    return built_in_player(entrant, kit, _USERS_FORMS)


def fingerprint_of(entrant: Entrant) -> fingerprints.Parts:
    """Empty for a built-in player with the installed networks."""
    if not isinstance(entrant, str):
        return fingerprints.of_function(entrant)
    if file := network_file(entrant):
        return fingerprints.of_files([str(file)])
    kind, rest = _kind_and_rest(entrant)
    if kind == PYTHON:
        return fingerprints.of_files(filter(None, [file_at(rest)]))
    return fingerprints.of_command(split_command(rest)) if kind == OUTSIDE else {}


def portable(entrant: Entrant) -> Entrant:
    """In a form that another process can play."""
    if callable(entrant):
        return packed(entrant)
    if isinstance(entrant, str) and _kind_and_rest(entrant)[0] == PYTHON:
        return PackedFunction(partial(function_at, from_any_folder(_kind_and_rest(entrant)[1])))
    return settings.from_any_folder() if (settings := OwnSettings.of(entrant)) else entrant
