"""`kibitz simulate`."""

from typing import Annotated

import typer

from kibitz.cli.flags import Flags, with_game_flags
from kibitz.cli.options import GAME_NAMES, GameOptions, one_of, read_options
from kibitz.cli.requests import _ask_game
from kibitz.games import kit_named
from kibitz.kit.cli import AsJson, Seed, Threads, given, report
from kibitz_models.errors import UnreadableError


@with_game_flags
def simulate(
    game: Annotated[str, typer.Argument(help=f"{GAME_NAMES}.")],
    players: Annotated[int | None, typer.Option(help="How many players.  [default: 2]")] = None,
    games: Annotated[int, typer.Option(help="How many games.")] = 1000,
    *,
    flags: Flags,
    option: GameOptions = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play many games at random. For Jungle Speed, also find the handicap that evens players out."""
    from kibitz.api import play
    from kibitz.cli.reports import show_simulation

    common, name = given(players=players, games=games, seed=seed, threads=threads), kit_named(game).name
    if name in flags:
        _ask_game(
            {"command": "simulate", "game": name, **common, **flags[name](), "options": read_options(option)}, as_json
        )
    elif any(fields_of() for fields_of in flags.values()) or option:
        names = ", ".join(f"--{flag}" for fields_of in flags.values() for flag in fields_of.keywords)
        raise UnreadableError("game", f"{names} and --option are for {one_of(flags)}")
    else:
        report(play.simulate(name, **common), as_json, show_simulation)
