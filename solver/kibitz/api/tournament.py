"""`tournament`. It is for Python and the command line alone, since it runs users' code and writes files."""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from kibitz.arena.conditions import DEFAULT_PATIENCE, Conditions
from kibitz.arena.functions import PlayerFunction
from kibitz.arena.spreading import cluster_for
from kibitz.arena.standings import TournamentResult
from kibitz.arena.tournament import Tournament
from kibitz.command import Amount
from kibitz_models.errors import UnreadableError
from kibitz_models.schema import Json, Schema


class _Running(Schema):
    games: Amount
    out: str | None
    records: bool
    workers: Annotated[int, Field(ge=1, le=256)] | None
    scheduler: str | None


def tournament(
    entrants: Mapping[str, str | PlayerFunction],
    *,
    game: str,
    games: int = 100,
    players: int = 2,
    seconds: float | None = None,
    playouts: int | None = None,
    seed: int = 0,
    options: Json | None = None,
    out: str | os.PathLike[str] | None = None,
    records: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    patience: float = DEFAULT_PATIENCE,
) -> TournamentResult:
    """A round robin of `games` games a pairing, with ratings and a cross table.

    `entrants` maps each name to an arena player, such as "greedy" or "engine:COMMAND", or to a function that takes
    its own view as a `Position` and returns a move as text. With a function, the games are played in this process
    unless `workers` or `scheduler` is given. A tournament in the folder `out` is resumed, and `records` saves each
    game there. Ctrl-C gives the result so far. Forfeits are in the result, and also raise a warning.
    """
    if not isinstance(entrants, Mapping):
        raise UnreadableError("entrants", "should map each name to a player's name or a function")
    out = os.fspath(out) if isinstance(out, os.PathLike) else out
    run = _Running.read({"games": games, "out": out, "records": records, "workers": workers, "scheduler": scheduler})
    conditions = Conditions.of(
        game=game, players=players, seconds=seconds, playouts=playouts, seed=seed, options=options, patience=patience
    )
    played, folder = Tournament(conditions, entrants, run.games), None if out is None else Path(out)
    with suppress(KeyboardInterrupt):
        played.run(folder, cluster_for(entrants.values(), run.workers, scheduler), records=run.records)
    if not played.rounds:
        raise KeyboardInterrupt
    result = played.result()
    if folder:
        from kibitz.arena.report import write_tournament_reports

        write_tournament_reports(played, result, folder)
    for problem in filter(None, [*result.forfeits, records and folder and played.missing_records(folder)]):
        warnings.warn(str(problem), RuntimeWarning, stacklevel=2)
    return result
