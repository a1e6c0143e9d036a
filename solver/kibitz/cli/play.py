"""`kibitz play` and `kibitz companion`."""

import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.options import GAME_NAMES, GameOptions, Players, read_options
from kibitz.games import kit_named
from kibitz_models.errors import KibitzError
from kibitz_models.places import File

if TYPE_CHECKING:
    from kibitz.play.record import Record

GameOrRecord = Annotated[str, typer.Argument(help=f"{GAME_NAMES}; or a record to resume.")]
Seat = Annotated[int, typer.Option(min=0, help="Your seat. Seat 0 starts.")]
Games = Annotated[int, typer.Option(help="Domino: the number of games in a match.")]
RecordPath = Annotated[Path | None, typer.Option(help="Where to save. A record that is already there is resumed.")]
Thinking = Annotated[float, typer.Option(min=0.001, max=3600, help="The time for a hint or the engine's move.")]


def _open_record(game: str, path: Path | None, **setup: object) -> tuple["Record", Path]:
    from kibitz.play.record import Record, Setup

    if Path(game).suffix or Path(game).is_file():
        return Record.load(Path(game)), Path(game)
    name = kit_named(game).name
    if path and path.exists():
        record = Record.load(path)
        if record.game.name != name:
            raise KibitzError(File(path), f"holds a game of {record.game.name}: choose another file")
        return record, path
    unused = Path(f"{name}-{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(2)}.json")
    return Record(Setup.read({"game": name, **setup})), path or unused


def play(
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
    from kibitz.cli.session import run_session

    seed = secrets.randbits(31) if seed is None else seed
    setup = {"players": players, "seat": seat, "games": games, "options": read_options(option)}
    run_session(*_open_record(game, record, level=level.casefold(), seed=seed, **setup), seconds)


def companion(
    game: GameOrRecord,
    players: Players = 2,
    seat: Seat = 0,
    games: Games = 1,
    option: GameOptions = None,
    seconds: Thinking = 1.0,
    record: RecordPath = None,
) -> None:
    """Follow a game on a real table: enter what you see, and ask for hints."""
    from kibitz.cli.session import run_session

    setup = {"players": players, "seat": seat, "games": games, "options": read_options(option)}
    run_session(*_open_record(game, record, companion=True, **setup), seconds)
