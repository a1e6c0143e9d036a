"""A round robin: every two entrants play a match, all on the same deals."""

import re
from collections.abc import Mapping
from itertools import combinations, permutations
from pathlib import Path
from statistics import fmean

import numpy as np

from kibitz.arena.conditions import Conditions
from kibitz.arena.fingerprints import signature_of
from kibitz.arena.functions import PlayerFunction
from kibitz.arena.games import GameResult
from kibitz.arena.ratings import Floats, fit_ratings
from kibitz.arena.series import Series, Side
from kibitz.arena.standings import Placing, TournamentResult
from kibitz.arena.statistics import Standing
from kibitz_models.errors import KibitzError

MOST_ENTRANTS = 100


class TournamentSettings(Conditions):
    """`entrants` has each one's player by its name, and `order` the names as given, which numbers the pairings."""

    entrants: dict[str, str]
    order: list[str]


def _share_and_interval(by_deal: Floats) -> tuple[float, tuple[float, float]]:
    standing = Standing(2)
    for share in by_deal.tolist():
        standing.add([share])
    low, high = standing.interval
    return round(standing.win, 4), (round(low, 4), round(high, 4))


class Tournament(Series):
    """With over two seats, each of a pair is the lone challenger in turn, so that their shares add up to 1."""

    kind = "tournament"

    def __init__(self, conditions: Conditions, entrants: Mapping[str, str | PlayerFunction], games: int) -> None:
        if not 2 <= len(entrants) <= MOST_ENTRANTS:
            raise KibitzError("entrants", f"a tournament takes 2 to {MOST_ENTRANTS}, not {len(entrants)}")
        if not all(isinstance(name, str) and name.strip() for name in entrants):
            raise KibitzError("entrants", "each needs a name, as text")
        players = {name: signature_of(own) if callable(own) else str(own) for name, own in entrants.items()}
        fields = dict(conditions) | {"game": conditions.kit.name, "entrants": players, "order": list(entrants)}
        sides = [Side(name, entrant, ("entrants", name)) for name, entrant in entrants.items()]
        numbers = range(len(sides))
        pairs = combinations(numbers, 2) if conditions.players == 2 else permutations(numbers, 2)
        super().__init__(TournamentSettings.read(fields), sides, list(pairs), games)

    @property
    def rounds(self) -> int:
        """The deals that every pairing has played. Only they count."""
        return len(self.deals) // len(self.pairs)

    def _count(self, games: list[GameResult]) -> None:
        """An entrant that forfeits in one seat wins nothing in its others, or crashing would beat playing badly."""
        super()._count([g.model_copy(update={"win": 1.0}) if g.cause_of_forfeit("opponent") else g for g in games])

    def _progress_note(self) -> str:
        return "games"

    def _records_folder(self, pairing: int) -> Path:
        """Numbers keep apart the names that a file system would not."""
        names = (
            f"{side + 1}-{re.sub(r'[^A-Za-z0-9]+', '_', self.sides[side].name)[:24]}" for side in self.pairs[pairing]
        )
        return super()._records_folder(pairing) / "-v-".join(names)

    def _wins(self) -> Floats:
        """The challenger's mean, by deal and pairing."""
        counted = self.deals[: self.rounds * len(self.pairs)]
        return np.reshape([fmean(game.win for game in games) for games in counted], (self.rounds, -1))

    def _shares_against(self, wins: Floats) -> Floats:
        """By side, rival and deal."""
        shares = np.zeros((len(self.sides), len(self.sides), self.rounds))
        for (first, second), won in zip(self.pairs, wins.T, strict=True):
            shares[first, second] += won
            shares[second, first] += 1 - won
        return shares * self.conditions.players / self.games_a_deal

    def result(self) -> TournamentResult:
        names, wins, forfeits = [side.name for side in self.sides], self._wins(), self.forfeits()
        against, ratings = self._shares_against(wins), fit_ratings(wins, self.pairs, self.conditions.players)
        forfeited = {forfeit.name: forfeit.games for forfeit in forfeits}

        def placing(side: int) -> Placing:
            share, interval = _share_and_interval(against[side].sum(axis=0) / (len(names) - 1))
            elo, low, high = ratings[side]
            return Placing(names[side], share, interval, elo, (low, high), forfeited.get(names[side], 0))

        order = sorted(range(len(names)), key=lambda side: (-ratings[side].elo, -against[side].sum()))
        cells = {names[a]: {names[b]: _share_and_interval(against[a, b]) for b in order if b != a} for a in order}
        return TournamentResult(
            version=1,
            settings=self.conditions.model_dump(),
            games=self.rounds * self.games_a_deal,
            complete=self.is_finished,
            standings=list(map(placing, order)),
            cross_table={a: {b: share for b, (share, _) in row.items()} for a, row in cells.items()},
            cross_intervals={a: {b: interval for b, (_, interval) in row.items()} for a, row in cells.items()},
            forfeits=forfeits,
        )
