"""`kibitz arena`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.entrants import read_entrants
from kibitz.cli.options import (
    PLAYERS_FILES,
    GameOptions,
    Players,
    Scheduler,
    SecondsAMove,
    Workers,
    one_of,
    read_options,
)
from kibitz.games import kits
from kibitz.kit.cli import AsJson, Playouts, Seed, report
from kibitz.kit.guard import Files, folder_of
from kibitz_models.errors import KibitzError
from kibitz_models.saving import FileUse
from kibitz_models.words import printable

if TYPE_CHECKING:
    from kibitz.arena.match import Match
    from kibitz.arena.tournament import Tournament

_GAMES = [kit.name for kit in kits() if kit.takes_turns]
_PLAYER_NAMES = (
    "kibitz, kibitz:LEVEL, random, greedy, flat, ismcts, python:FILE.py:FUNCTION, python:MODULE:FUNCTION "
    "or 'engine:COMMAND'. Also keeper in domino, and policy and exploiter in Hirmu. "
    "kibitz:playouts=300,weights=new.npz or kibitz:seconds=0.3 has its own budget and network. "
    "NAME=PLAYER gives it a short name."
)


def _report_match(match: "Match", out: Path | None, as_json: bool) -> None:
    from kibitz.cli.reports import show_summary

    if match.deals:
        report(match.summary(), as_json, show_summary)
        if out:
            from kibitz.arena.report import write_match_reports

            write_match_reports(match, out)


def _report_tournament(tournament: "Tournament", out: Path | None, as_json: bool) -> None:
    if tournament.rounds:
        result = tournament.result()
        report(result, as_json, print)
        if out:
            from kibitz.arena.report import write_tournament_reports

            write_tournament_reports(tournament, result, out)


def _files_of_match(folder: Path) -> Iterator[FileUse]:
    from kibitz.arena.folder import JOURNAL_NAME, REPORTS, written_in

    yield from folder_of(JOURNAL_NAME, *written_in(*REPORTS)).uses(folder)


def arena(
    challenger: Annotated[str, typer.Argument(help=_PLAYER_NAMES), PLAYERS_FILES] = "kibitz",
    opponent: Annotated[
        str, typer.Argument(help="The same names. It takes all the other seats."), PLAYERS_FILES
    ] = "greedy",
    others: Annotated[
        list[str] | None, typer.Argument(help="More entrants make it a round robin."), PLAYERS_FILES
    ] = None,
    game: Annotated[str, typer.Option(help=f"{one_of(_GAMES)}.")] = _GAMES[0],
    players: Players = 2,
    games: Annotated[
        int, typer.Option(min=1, help="For each pairing. Rounded up, so that each deal is played from every seat.")
    ] = 100,
    seconds: SecondsAMove = None,
    playouts: Playouts = None,
    seed: Seed = 0,
    option: GameOptions = None,
    sprt: Annotated[
        float | None,
        typer.Option(min=1, max=1000, help="Stop a match once a test tells 'equal' from this much Elo stronger."),
    ] = None,
    patience: Annotated[
        float, typer.Option(help="Extra seconds that a program, or a function on workers, may take.")
    ] = 10.0,
    out: Annotated[
        Path | None,
        typer.Option(help="A folder for JSON, CSV and a plot. A match or tournament in it is resumed."),
        Files(_files_of_match),
    ] = None,
    records: Annotated[bool, typer.Option("--records", help="Also save each game there, as a record.")] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Measure players against each other, on the same deals from every seat: a match of two, or a round robin."""
    from kibitz.arena.conditions import Conditions
    from kibitz.arena.games import SIDES, Settings
    from kibitz.arena.match import Match
    from kibitz.arena.spreading import cluster_for
    from kibitz.arena.tournament import Tournament
    from kibitz.show.terminal import progress_bar

    entrants = read_entrants([challenger, opponent, *(others or [])])
    if others and sprt is not None:
        raise KibitzError("--sprt", f"tests one player against one other, so it cannot take {len(entrants)} entrants")
    if records and not out:
        raise KibitzError("--records", "needs --out FOLDER to save them in")
    conditions = Conditions.of(
        game=game,
        players=players,
        seconds=seconds,
        playouts=playouts,
        seed=seed,
        options=read_options(option),
        patience=patience,
    )
    series: Match | Tournament
    if others:
        series = Tournament(conditions, entrants, games)
    else:
        settings = Settings.read(dict(conditions) | dict(zip(SIDES, entrants.values(), strict=True)))
        series = Match(settings, games, sprt, list(entrants))
    with suppress(KeyboardInterrupt), progress_bar():
        series.run(out, cluster_for(entrants.values(), workers, scheduler), records=records)
    if isinstance(series, Match):
        _report_match(series, out, as_json)
    else:
        _report_tournament(series, out, as_json)
    # People read of forfeits in the report, but may not read the JSON.
    for problem in filter(
        None, [*(series.forfeits() if as_json else []), records and out and series.missing_records(out)]
    ):
        print(f"kibitz: {printable(str(problem))}", file=sys.stderr)
    if not series.is_finished:
        print("kibitz: stopped early" + ("; the same command goes on from here" if out else ""), file=sys.stderr)
        raise KeyboardInterrupt
