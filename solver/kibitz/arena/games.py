"""Plays one deal from every seat."""

import random
import threading
from functools import lru_cache
from statistics import median
from time import perf_counter
from typing import Annotated, Any

from pydantic import Field

from kibitz.arena.outside import ForfeitError, OutsideProgram
from kibitz.arena.players import make_player
from kibitz.command import Amount, Seconds
from kibitz.games import kit_named
from kibitz.kit import AnyKit
from kibitz.kit.engine import Player
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError
from kibitz_models.game import margin, win_shares
from kibitz_models.schema import Json, Schema


class Settings(Schema):
    """All that decides the games of a match. The opponent takes every seat but the challenger's."""

    game: str
    challenger: str
    opponent: str
    players: int = 2
    seconds: Seconds | None = None
    playouts: Amount | None = None
    seed: int = 0
    options: Json = {}
    patience: Seconds = 10.0


class GameResult(Schema):
    """From the challenger's side. A forfeited game has no margin. `thinking` is the median time of each side."""

    seat: int
    win: Annotated[float, Field(ge=0, le=1)]
    margin: int | None
    moves: int
    thinking: Annotated[list[float], Field(min_length=2, max_length=2)]
    forfeit: str | None = None


@lru_cache(maxsize=64)
def _kept_player(name: str, kit: AnyKit, patience: float, owner: tuple[int, int]) -> Player[Any, Any]:
    """One for each thread and seat, so that an outside program starts once and sees one hand."""
    return make_player(name, kit, patience)


def _play_game(settings: Settings, deal: int, seat: int) -> GameResult:
    kit = kit_named(settings.game)
    game, chance = kit.game, SeededChance(f"{settings.seed} deal {deal}")
    seeds = random.Random(f"{settings.seed} deal {deal} seat {seat}")
    position = game.start(settings.players, chance, settings.options)
    times: tuple[list[float], list[float]] = [], []
    forfeit, positions = None, [position]
    moves: list[Any] = []
    while (mover := position.to_move) is not None:
        name = settings.challenger if mover == seat else settings.opponent
        owner = threading.get_ident(), (mover - seat) % settings.players
        player = _kept_player(name, kit, settings.patience, owner)
        view = game.view(position, mover)
        history = tuple(game.history(positions, moves))
        query, started = (
            Query(settings.seconds, settings.playouts, seeds.getrandbits(31), history=history),
            perf_counter(),
        )
        try:
            move = player(view, query)
            times[mover != seat].append(perf_counter() - started)
            position = game.play(position, move, chance)
            positions.append(position)
            moves.append(move)
        except (ForfeitError, KibitzError) as error:
            if not isinstance(player, OutsideProgram):
                raise
            cause = error if isinstance(error, ForfeitError) else f"moved illegally: {error}"
            forfeit = f"{'challenger' if mover == seat else 'opponent'} in seat {mover} {cause}"
            break
    scores = game.scores(position)
    return GameResult(
        seat=seat,
        win=(mover != seat) / (settings.players - 1) if forfeit else win_shares(scores)[seat],
        margin=None if forfeit else margin(scores, seat),
        moves=sum(map(len, times)),
        thinking=[round(median(side or [0.0]), 5) for side in times],
        forfeit=forfeit,
    )


def play_deal(settings: Settings, deal: int) -> list[GameResult]:
    return [_play_game(settings, deal, seat) for seat in range(settings.players)]
