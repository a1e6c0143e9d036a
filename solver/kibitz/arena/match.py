"""A match: deals are played in parallel, counted in order, and written down as they finish."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Literal

from kibitz.arena.games import GameResult, Settings, play_deal
from kibitz.arena.players import make_player
from kibitz.arena.statistics import Standing, Verdict, elo_of
from kibitz.arena.summary import Summary
from kibitz.batch.journal import Journal
from kibitz.batch.pool import Cluster, results_of
from kibitz.games import kit_named
from kibitz.play.levels import check_has_turns
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError, located
from kibitz_models.progress import report_progress
from kibitz_models.schema import Schema

JOURNAL_NAME = "games.jsonl"


class Header(Schema):
    version: Literal[1] = 1
    settings: Settings


class DealEntry(Schema):
    version: Literal[1] = 1
    deal: int
    games: list[GameResult]


class Match:
    def __init__(self, settings: Settings, games: int, sprt: float | None = None) -> None:
        kit = kit_named(settings.game)
        check_has_turns(kit)
        kit.game.start(settings.players, SeededChance(0), settings.options)  # Refuses bad settings early.
        for side in ("challenger", "opponent"):
            with located(side):
                make_player(getattr(settings, side), kit, settings.patience)
        self.settings, self._sprt = settings, sprt
        self.deals_wanted = -(-games // settings.players)
        self.deals: list[list[GameResult]] = []
        self.standing = Standing(settings.players)

    @property
    def verdict(self) -> Verdict | None:
        return None if self._sprt is None else self.standing.verdict(self._sprt)

    def _count(self, games: list[GameResult]) -> None:
        self.deals.append(games)
        self.standing.add([game.win for game in games])

    def _resume(self, journal: Journal) -> None:
        started = False
        for place, entry in journal.entries():
            with located(*place):
                if not started:
                    self._check_same(Header.read(entry).settings)
                    started = True
                elif (stored := DealEntry.read(entry)).deal != len(self.deals):
                    raise KibitzError("deal", f"should be {len(self.deals)}")
                elif len(stored.games) != self.settings.players:
                    raise KibitzError("games", "should hold one game a seat")
                else:
                    self._count(stored.games)
        if not started:
            journal.add(Header(settings=self.settings).model_dump())

    def _check_same(self, stored: Settings) -> None:
        for name, value in stored:
            if name != "patience" and value != getattr(self.settings, name):
                raise KibitzError(name, f"that match was played with {value!r}: use the same, or another folder")

    def run(self, folder: Path | None, cluster: Cluster) -> None:
        with ExitStack() as stack:
            journal = stack.enter_context(Journal(folder / JOURNAL_NAME)) if folder else None
            if journal:
                self._resume(journal)
            waiting = range(0) if self.verdict else range(len(self.deals), self.deals_wanted)
            for games in stack.enter_context(closing(results_of(partial(play_deal, self.settings), waiting, cluster))):
                if journal:
                    journal.add(DealEntry(deal=len(self.deals), games=games).model_dump())
                self._count(games)
                report_progress(
                    len(self.deals) * len(games),
                    self.deals_wanted * len(games),
                    f"wins {self.standing.win:.1%}",
                )
                if self.verdict:
                    break

    def summary(self) -> Summary:
        games, players = [game for deal in self.deals for game in deal], self.settings.players
        low, high = self.standing.interval
        margins = [game.margin for game in games if game.margin is not None]
        return Summary(
            version=1,
            settings=self.settings.model_dump(),
            games=len(games),
            win=round(self.standing.win, 4),
            interval=(round(low, 4), round(high, 4)),
            elo=elo_of(self.standing.win, players),
            elo_interval=(elo_of(low, players), elo_of(high, players)),
            margin=round(fmean(margins), 2) if margins else None,
            win_by_seat=[round(fmean(deal[seat].win for deal in self.deals), 4) for seat in range(players)],
            seconds_a_move=[round(median(game.thinking[side] for game in games), 5) for side in (0, 1)],
            forfeits=len(games) - len(margins),
            verdict=self.verdict,
        )
