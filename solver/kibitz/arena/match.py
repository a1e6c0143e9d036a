"""A match: one challenger against one opponent, perhaps until a sequential test decides."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import fmean, median

from kibitz.arena.folder import tested_gap
from kibitz.arena.games import SIDES, GameResult, PlayedDeal, Settings
from kibitz.arena.players import is_program
from kibitz.arena.series import Series, Side
from kibitz.arena.statistics import Standing, Verdict, elo_of
from kibitz.arena.summary import Summary, conclusion_of
from kibitz_models.errors import KibitzError, counted, quoted

GAMES_TO_MOVE_IN = 4


class Match(Series):
    kind = "match"

    def __init__(
        self, settings: Settings, games: int, sprt: float | None = None, names: list[str] | None = None
    ) -> None:
        entrants = [settings.challenger, settings.opponent]
        named = zip(names or entrants, entrants, SIDES, strict=True)
        super().__init__(settings, [Side(name, entrant, (role,)) for name, entrant, role in named], [(0, 1)], games)
        self.sprt = sprt
        self.standing = Standing(settings.players)

    @property
    def verdict(self) -> Verdict | None:
        return None if self.sprt is None else self.standing.verdict(self.sprt)

    @property
    def is_finished(self) -> bool:
        return super().is_finished or self.verdict is not None

    def _count(self, games: list[GameResult]) -> None:
        super()._count(games)
        self.standing.add([game.win for game in games])

    def _never_moved(self, games: list[GameResult]) -> KibitzError | None:
        for index, (role, side) in enumerate(zip(SIDES, self.sides, strict=True)):
            causes = [cause for game in games if (cause := game.cause_of_forfeit(role))]
            if is_program(side.entrant) and causes and not any(game.thinking[index] for game in games):
                never = f"the program {quoted(side.name)} never moved in {counted(len(games), 'game')}"
                return KibitzError(role, f"{never}, so there is no result. It {causes[0]}")
        return None

    def _admitted(self, deals: Iterator[PlayedDeal]) -> Iterator[PlayedDeal]:
        """Forfeits neither count nor are saved until the program has shown that it can move at all."""
        held: list[PlayedDeal] = []
        games = [game for deal in self.deals for game in deal]
        for played in deals:
            held.append(played)
            games += played.games
            if not (fault := self._never_moved(games)):
                yield from chain(held, deals)
            elif len(games) >= GAMES_TO_MOVE_IN or len(self.deals) + len(held) == self.deals_wanted:
                raise fault

    def _remember_test(self, played_under: float | None, folder: Path) -> None:
        self.sprt = self.sprt or played_under or tested_gap(folder)

    def _progress_note(self) -> str:
        return f"wins {self.standing.win:.1%}"

    def interval_for(self, standing: Standing) -> tuple[float, float]:
        """A test makes the match's length depend on its results, even one that ends undecided."""
        return standing.interval if self.sprt is None else standing.sequential_interval

    def summary(self) -> Summary:
        games, players = [game for deal in self.deals for game in deal], self.conditions.players
        low, high = self.interval_for(self.standing)
        margins = [game.margin for game in games if game.margin is not None]
        return Summary(
            version=1,
            settings=self.conditions.model_dump(),
            names=[side.name for side in self.sides],
            games=len(games),
            win=round(self.standing.win, 4),
            interval=(round(low, 4), round(high, 4)),
            elo=elo_of(self.standing.win, players),
            elo_interval=(elo_of(low, players), elo_of(high, players)),
            margin=round(fmean(margins), 2) if margins else None,
            win_by_seat=[round(fmean(deal[seat].win for deal in self.deals), 4) for seat in range(players)],
            seconds_a_move=[round(median(game.thinking[side] for game in games), 5) for side in (0, 1)],
            forfeits=len(games) - len(margins),
            forfeited=self.forfeits(),
            sprt=self.sprt,
            verdict=self.verdict,
            conclusion=None if self.sprt is None else conclusion_of(self.verdict, self.sprt),
        )
