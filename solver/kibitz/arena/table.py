"""Plays one game, with a player in each seat."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from kibitz.arena.conditions import Conditions
from kibitz.arena.forfeits import ForfeitError
from kibitz.arena.functions import FunctionPlayer
from kibitz.arena.hosting import CannotLoadError, HostedPlayer
from kibitz.arena.outside import OutsideProgram
from kibitz.arena.players import AnyPlayer
from kibitz.play.record import Record, Setup
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import KibitzError

USERS_PLAYERS = OutsideProgram, FunctionPlayer, HostedPlayer


@dataclass(frozen=True)
class PlayedGame:
    """`thinking` has each seat's time for each move. After a forfeit, the record ends where its mover failed."""

    record: Record
    thinking: list[list[float]]
    forfeit: str | None = None


def play_game(conditions: Conditions, seated: Sequence[AnyPlayer], deal: int, turn: int = 0) -> PlayedGame:
    """`turn` tells apart the games of one deal. A request to stop raises `OutOfTimeError`."""
    name = f"{conditions.seed} deal {deal}"
    chance, seeds, clock = SeededChance(name), random.Random(f"{name} seat {turn}"), Deadline()
    record = Record(Setup(game=conditions.kit.name, players=len(seated), options=conditions.options))
    record.deal(chance)
    thinking: list[list[float]] = [[] for _ in seated]
    while (mover := record.position.to_move) is not None:
        player, view = seated[mover], record.game.view(record.position, mover)
        query = Query(conditions.seconds, conditions.playouts, seeds.getrandbits(31), history=record.history)
        started, forfeit = perf_counter(), None
        try:
            move = player(view, query)
            taken = perf_counter() - started
            record.play(move, chance)
            thinking[mover].append(taken)
        except ForfeitError as error:
            forfeit = str(error)
        except KibitzError as error:
            if isinstance(error, CannotLoadError) or not isinstance(player, USERS_PLAYERS):
                clock.check()
                raise
            forfeit = f"moved illegally: {error}"
        clock.check()  # What a player does when it is cut short says nothing about it.
        if forfeit:
            return PlayedGame(record, thinking, forfeit)
    return PlayedGame(record, thinking)
