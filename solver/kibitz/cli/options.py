"""Arguments and options that several of the shared commands have."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from kibitz.games import kits
from kibitz.kit.guard import Files
from kibitz_models.errors import UnreadableError, quoted
from kibitz_models.files import parse_json
from kibitz_models.saving import FileUse


def one_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


GAME_NAMES = one_of(kit.name for kit in kits())
Players = Annotated[int, typer.Option(help="How many players.")]
_OPTION_FILE = Files(lambda pair: [FileUse(Path(pair.partition("=")[2]), "read")])
# `python:bot.py:choose` and `engine:./bot --book book.json` name files that are in use.
PLAYERS_FILES = Files(lambda player: [FileUse(Path(word), "read") for word in re.findall(r"[^\s:=,\"']+", player)[1:]])
GameOptions = Annotated[list[str] | None, typer.Option(help="A set-up option as NAME=VALUE. Repeat it."), _OPTION_FILE]
SecondsAMove = Annotated[float | None, typer.Option(help="Time a move, for players that search.  [default: 0.03]")]
Workers = Annotated[int | None, typer.Option(min=1, max=256, help="Local processes. By default, one a core.")]
Scheduler = Annotated[str | None, typer.Option(help="The address of a Dask scheduler to run on.")]


def read_options(pairs: list[str] | None) -> dict[str, Any]:
    """A value is JSON if it reads as JSON, and text otherwise. Some name a file."""
    options: dict[str, Any] = {}
    readers = {name: reader for kit in kits() for name, reader in kit.option_files().items()}
    for pair in pairs or []:
        name, equals, text = pair.partition("=")
        name = name.strip().casefold().replace("-", "_")
        if not equals:
            raise UnreadableError("--option", f"write {quoted(pair)} as NAME=VALUE")
        if name in readers:
            options[name] = readers[name](Path(text))
            continue
        try:
            options[name] = parse_json(text.casefold(), name)
        except UnreadableError:
            options[name] = text.casefold()
    return options
