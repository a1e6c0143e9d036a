"""`kibitz play` and `kibitz companion`."""

import os
import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kibitz.cli.options import GAME_NAMES, GameOptions, Players, read_options
from kibitz.games import kit_named
from kibitz.kit.cli import without_effect
from kibitz.kit.guard import KEPT
from kibitz_models.errors import KibitzError
from kibitz_models.files import read_bytes
from kibitz_models.places import File
from kibitz_models.saving import locked

if TYPE_CHECKING:
    from kibitz.play.record import Record

GameOrRecord = Annotated[str, typer.Argument(help=f"{GAME_NAMES}; or a record to resume.")]
Seat = Annotated[int, typer.Option(min=0, help="Your seat. Seat 0 starts.")]
Games = Annotated[int, typer.Option(help="Domino: the number of games in a match.")]
RecordPath = Annotated[
    Path | None, typer.Option(help="Where to save. A record that is already there is resumed."), KEPT
]
Thinking = Annotated[float, typer.Option(min=0.001, max=3600, help="The time for a hint or the engine's move.")]


def _path_for(context: typer.Context, game: str, record: Path | None) -> tuple[Path, str | None]:
    """With the game's name, unless only the record can tell it."""
    if Path(game).suffix or Path(game).is_file():
        if record and os.path.realpath(record) != os.path.realpath(game):
            without_effect(context, f"when a record is resumed: the game is saved in {game}", "record")
        if not Path(game).is_file():
            read_bytes(Path(game))  # To say why not, before a lock is made beside it.
        return Path(game), None
    name = kit_named(game).name
    return record or Path(f"{name}-{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(2)}.json"), name


def _resumed(context: typer.Context, path: Path, name: str | None, setup: dict[str, Any]) -> "Record":
    from kibitz.play.record import Record

    record = Record.load(path)
    if name not in (None, record.game.name):
        raise KibitzError(File(path), f"holds a game of {record.game.name}: choose another file")
    others = [field.replace("options", "option") for field in setup if setup[field] != getattr(record.setup, field)]
    without_effect(context, f"when a record is resumed: {path} keeps its own set-up", *others)
    return record


def _run(context: typer.Context, game: str, record: Path | None, seconds: float, **setup: Any) -> None:
    from kibitz.cli.session import run_session
    from kibitz.play.record import Record, Setup

    path, name = _path_for(context, game, record)
    new = None if path.exists() else Record(Setup.read({"game": name, **setup}))
    with locked(path):
        run_session(new if new and not path.exists() else _resumed(context, path, name, setup), path, seconds)


def play(
    context: typer.Context,
    game: GameOrRecord,
    players: Players = 2,
    seat: Seat = 0,
    level: Annotated[str, typer.Option(help="beginner, casual, club, expert or full.")] = "full",
    games: Games = 1,
    option: GameOptions = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.")] = None,
    seconds: Thinking = 0.5,
    record: RecordPath = None,
) -> None:
    """Play against the engine, with hints and undo. The game is saved after every move."""
    seed = secrets.randbits(31) if seed is None else seed
    setup = {"players": players, "seat": seat, "games": games, "options": read_options(option)}
    _run(context, game, record, seconds, level=level.casefold(), seed=seed, **setup)


def companion(
    context: typer.Context,
    game: GameOrRecord,
    players: Players = 2,
    seat: Seat = 0,
    games: Games = 1,
    option: GameOptions = None,
    seconds: Thinking = 1.0,
    record: RecordPath = None,
) -> None:
    """Follow a game on a real table: enter what you see, and ask for hints."""
    setup = {"players": players, "seat": seat, "games": games, "options": read_options(option)}
    _run(context, game, record, seconds, companion=True, **setup)
