"""`kibitz arena`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from kibitz.cli.options import GameOptions, Players, Scheduler, Workers, one_of, read_options
from kibitz.games import kits
from kibitz.kit.cli import (
    AsJson,
    Playouts,
    Seed,
    report,
)
from kibitz_models.errors import KibitzError

DEFAULT_SECONDS = 0.03
_GAMES = [kit.name for kit in kits() if kit.takes_turns]
_PLAYER_NAMES = (
    "kibitz, kibitz:LEVEL, random, greedy, flat, ismcts, 'engine:COMMAND' or 'engine+history:COMMAND'. "
    "Also keeper in domino, and policy and exploiter in Hirmu."
)


def arena(
    challenger: Annotated[str, typer.Argument(help=_PLAYER_NAMES)] = "kibitz",
    opponent: Annotated[str, typer.Argument(help="The same names. It takes all the other seats.")] = "greedy",
    game: Annotated[str, typer.Option(help=f"{one_of(_GAMES)}.")] = _GAMES[0],
    players: Players = 2,
    games: Annotated[int, typer.Option(min=1, help="Rounded up, so that each deal is played from every seat.")] = 100,
    seconds: Annotated[float | None, typer.Option(help=f"Time a move.  [default: {DEFAULT_SECONDS}]")] = None,
    playouts: Playouts = None,
    seed: Seed = 0,
    option: GameOptions = None,
    sprt: Annotated[
        float | None,
        typer.Option(min=1, max=1000, help="Stop once a test tells 'equal' from this much Elo stronger."),
    ] = None,
    patience: Annotated[float, typer.Option(help="Extra seconds that an outside program may take.")] = 10.0,
    out: Annotated[
        Path | None, typer.Option(help="A folder for JSON, CSV and a plot. A match in it is resumed.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Measure one player against another, on the same deals from every seat."""
    from kibitz.arena.games import Settings
    from kibitz.arena.match import Match
    from kibitz.batch.pool import Cluster
    from kibitz.cli.reports import show_summary
    from kibitz.show.terminal import progress_bar

    if seconds is not None and playouts is not None:
        raise KibitzError("--playouts", "give a budget in seconds or in playouts, not both")
    budget = (
        {"seconds": DEFAULT_SECONDS if seconds is None else seconds} if playouts is None else {"playouts": playouts}
    )
    sides = {"game": game, "challenger": challenger, "opponent": opponent, "players": players}
    settings = Settings.read(sides | budget | {"seed": seed, "options": read_options(option), "patience": patience})
    match = Match(settings, games, sprt)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with suppress(KeyboardInterrupt), progress_bar():
        match.run(out, Cluster(workers, scheduler))
    if match.deals:
        report(match.summary(), as_json, show_summary)
        if out:
            from kibitz.arena.report import write_reports

            write_reports(match, out)
    if len(match.deals) < match.deals_wanted and not match.verdict:
        raise KeyboardInterrupt
