"""Plays one deal from every seat, between a challenger and an opponent."""

from dataclasses import dataclass
from statistics import median
from typing import Annotated, NamedTuple

from pydantic import Field

from kibitz.arena.conditions import Conditions
from kibitz.arena.players import Entrant, make_player
from kibitz.arena.table import PlayedGame, play_game
from kibitz_models.game import margin, win_shares
from kibitz_models.schema import Json, Schema

SIDES = ("challenger", "opponent")


class Settings(Conditions):
    """All that decides the games of a match. The opponent takes every seat but the challenger's."""

    challenger: str
    opponent: str


class GameResult(Schema):
    """From the challenger's side. A forfeited game has no margin. `thinking` is the median time of each side."""

    seat: int
    win: Annotated[float, Field(ge=0, le=1)]
    margin: int | None
    moves: int
    thinking: Annotated[list[float], Field(min_length=2, max_length=2)]
    forfeit: str | None = None  # As in "opponent in seat 1 crashed".

    def cause_of_forfeit(self, side: str) -> str | None:
        return self.forfeit.split(" ", 4)[-1] if self.forfeit and self.forfeit.startswith(side) else None


class PlayedDeal(NamedTuple):
    games: list[GameResult]
    records: list[Json]


def _result(played: PlayedGame, seat: int) -> GameResult:
    position, players = played.record.position, len(played.thinking)
    rivals = [time for other, times in enumerate(played.thinking) if other != seat for time in times]
    sides, mover = (played.thinking[seat], rivals), position.to_move
    scores = played.record.game.scores(position)
    return GameResult(
        seat=seat,
        win=(mover != seat) / (players - 1) if played.forfeit else win_shares(scores)[seat],
        margin=None if played.forfeit else margin(scores, seat),
        moves=sum(map(len, sides)),
        thinking=[round(median(side or [0.0]), 5) for side in sides],
        forfeit=played.forfeit and f"{SIDES[mover != seat]} in seat {mover} {played.forfeit}",
    )


def _record(played: PlayedGame, seat: int) -> Json:
    """Its owner is the challenger, or whoever forfeited, so that the page opens on the view that it failed on."""
    return played.record.to_json() | {"seat": played.record.position.to_move if played.forfeit else seat}


@dataclass(frozen=True)
class Pairing:
    conditions: Conditions
    challenger: Entrant
    opponent: Entrant
    keeps_records: bool = False

    def play(self, deal: int) -> PlayedDeal:
        conditions, seats = self.conditions, range(self.conditions.players)
        chairs = [make_player(self.opponent if chair else self.challenger, conditions, chair) for chair in seats]
        games = [play_game(conditions, [chairs[other - seat] for other in seats], deal, seat) for seat in seats]
        records = list(map(_record, games, seats)) if self.keeps_records else []
        return PlayedDeal(list(map(_result, games, seats)), records)


def play_deal(settings: Settings, deal: int) -> list[GameResult]:
    return Pairing(settings, settings.challenger, settings.opponent).play(deal).games
