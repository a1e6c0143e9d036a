"""Simulated Jungle Speed: win shares, seat fairness, and the handicap that evens two players out."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from kibitz.games.jungle_speed.answers import Handicap, ReactionSimulation
from kibitz.kernels.jungle_speed.reflexes import Seats, timed_games
from kibitz.kernels.jungle_speed.table import pack, pack_card
from kibitz.search.intervals import interval_of
from kibitz.search.native import native_games, per_thread
from kibitz.search.simulation import run_games
from kibitz.search.workers import Work
from kibitz_models.deadline import Deadline
from kibitz_models.jungle_speed.notation import Options
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.schema import Json

USUAL_REACTION_MS = 450.0
USUAL_ERROR_RATE = 0.03


@dataclass(frozen=True)
class Party:
    start: JunglePosition
    reaction_ms: Sequence[float]
    error_rates: Sequence[float]

    @property
    def even_hands(self) -> list[int]:
        return [player.cards for player in self.start.players]

    def games(self, hands: list[int], seed: int) -> Work:
        cards = np.array([pack_card(card) for card in self.start.card_set.cards(len(hands))], np.int64)
        reaction, error = (np.array(by_seat, np.float32) for by_seat in (self.reaction_ms, self.error_rates))
        table, seats = per_thread(partial(pack, self.start)), Seats(np.array(hands, np.int64), reaction, error)
        return native_games(lambda games, wins: timed_games(table(), games, wins, cards, seats), len(hands), seed)


def random_play(players: int, seed: int, options: Json) -> Work:
    party = Party(Options.read(options).undealt(players), [USUAL_REACTION_MS] * players, [USUAL_ERROR_RATE] * players)
    return party.games(party.even_hands, seed)


def _handicap(party: Party, shares: list[float], games: int, seed: int, threads: int) -> Handicap:
    """Cards move from the weakest player's pile to the strongest's, until those two win about equally."""
    weak, strong = shares.index(min(shares)), shares.index(max(shares))

    @cache
    def trial(cards: int) -> Handicap:
        hands = party.even_hands
        hands[weak] -= cards
        hands[strong] += cards
        result = run_games(party.games(hands, seed), len(hands), games, threads).shares
        low, high = interval_of(games, result[weak] * games, result[weak] * games)
        return Handicap(cards, weak, strong, hands, result, abs(result[weak] - result[strong]) <= max(high - low, 0.05))

    def gap(cards: int) -> float:
        return trial(cards).shares[weak] - trial(cards).shares[strong]

    most = max(party.even_hands[weak] - 1, 0)
    enough = min(bisect_left(range(most + 1), 0.0, key=gap), most)
    return trial(min((max(enough - 1, 0), enough), key=lambda cards: abs(gap(cards))))


def study(party: Party, games: int, seed: int, threads: int) -> ReactionSimulation:
    players, clock = len(party.reaction_ms), Deadline()
    played = alike = run_games(party.games(party.even_hands, seed), players, games, threads)
    handicap = None
    if len(set(zip(party.reaction_ms, party.error_rates, strict=True))) > 1:
        means = ([sum(values) / players] * players for values in (party.reaction_ms, party.error_rates))
        alike = run_games(Party(party.start, *means).games(party.even_hands, seed), players, games, threads)
        handicap = _handicap(party, played.shares, games, seed, threads)
    return ReactionSimulation(
        played.games,
        played.wins,
        played.moves,
        played.seconds,
        played.shares,
        played.intervals,
        mean_length=round(played.moves / played.games, 1),
        seat_shares=None if clock.stopped and alike is not played else alike.shares,
        handicap=None if clock.stopped else handicap,
    )
