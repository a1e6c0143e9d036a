import random
from itertools import combinations, permutations

import numpy as np
import pytest

from kibitz.arena.games import Settings
from kibitz.arena.match import Match
from kibitz.arena.ratings import fit_ratings
from kibitz.arena.statistics import Standing, elo_of, win_at
from kibitz.batch.pool import Cluster


def pairs_of(entrants, players):
    return list((combinations if players == 2 else permutations)(range(entrants), 2))


@pytest.mark.parametrize("players", [2, 4])
def test_ratings_recover_the_strengths_behind_exact_rates(players):
    elos, pairs = [300, -50, -250], pairs_of(3, players)
    wins = np.tile([win_at(elos[a] - elos[b], players) for a, b in pairs], (10_000, 1))
    assert [rating.elo for rating in fit_ratings(wins, pairs, players)] == pytest.approx(elos, abs=0.3)


@pytest.mark.parametrize("deals", [1, 1000])
def test_ratings_are_finite_and_in_order_after_clean_sweeps(deals):
    ratings = fit_ratings(np.ones((deals, 15)), pairs_of(6, 2), 2)
    assert np.isfinite(ratings).all()
    assert (np.diff([rating.elo for rating in ratings]) < 0).all()
    assert sum(rating.elo for rating in ratings) == pytest.approx(0, abs=0.5)


@pytest.mark.parametrize("shares_luck", [False, True])
@pytest.mark.parametrize(
    ("elos", "players"), [([100, 0, -100], 2), ([400, 0, -50, -350], 2), ([400, 0, -50, -350], 4), ([30, -30], 4)]
)
def test_rating_intervals_cover_the_truth(elos, players, shares_luck):
    """With shared luck, one draw decides every game of a deal, in every pairing."""
    numbers, pairs, covered = np.random.default_rng(1), pairs_of(len(elos), players), []
    rates = np.array([[win_at(elos[a] - elos[b], players)] for a, b in pairs])
    for _ in range(300):
        luck = numbers.random((50, 1, 1) if shares_luck else (50, len(pairs), players))
        ratings = fit_ratings((luck < rates).mean(axis=2), pairs, players)
        covered += [rating.low <= elo <= rating.high for rating, elo in zip(ratings, elos, strict=True)]
    assert 0.93 <= np.mean(covered) <= 0.985


def stopped_matches(true_elo, count):
    chooser, rate = random.Random(1), win_at(true_elo, 2)
    for _ in range(count):
        standing = Standing(2)
        while not standing.verdict(50):
            standing.add([chooser.random() < rate for _ in range(2)])
        yield standing


def coverage(intervals, true_elo):
    return np.mean([low <= win_at(true_elo, 2) <= high for low, high in intervals])


@pytest.mark.parametrize("true_elo", [-100, 0, 25, 50, 400])
def test_the_sequential_interval_covers_the_truth_where_the_test_stops(true_elo):
    assert coverage((match.sequential_interval for match in stopped_matches(true_elo, 200)), true_elo) >= 0.97


def test_the_fixed_interval_does_not():
    assert coverage((match.interval for match in stopped_matches(0, 1000)), 0) < 0.93


def test_the_sequential_interval_outlasts_someone_who_stops_when_it_looks_wrong():
    chooser, fooled = random.Random(2), {"interval": 0, "sequential_interval": 0}
    for _ in range(60):
        standing, looks = Standing(2), {kind: [] for kind in fooled}
        for _ in range(25):
            for _ in range(8):
                standing.add([chooser.random() < 0.5] * 2)
            for kind, intervals in looks.items():
                intervals.append(getattr(standing, kind))
        for kind, intervals in looks.items():
            fooled[kind] += coverage(intervals, 0) < 1
    assert fooled["sequential_interval"] <= 3 < 10 <= fooled["interval"]


def test_the_sequential_interval_narrows():
    standing = Standing(2)
    for deal in range(5000):
        standing.add([deal % 2, deal % 4 < 2])
    assert standing.sequential_interval == pytest.approx((0.484, 0.516), abs=0.002)


@pytest.mark.parametrize(
    ("sides", "games", "verdict", "words"),
    [
        (("keeper", "random"), 100, "stronger", "not necessarily by 200 Elo"),
        (("random", "keeper"), 100, "not stronger", "not stronger by as much as 200 Elo"),
        (("keeper", "random"), 2, None, "needs more games"),
    ],
)
def test_a_match_with_a_test_claims_only_what_it_showed(sides, games, verdict, words):
    match = Match(Settings(game="domino", challenger=sides[0], opponent=sides[1], playouts=1), games, sprt=200)
    match.run(None, Cluster(workers=1))
    summary, (low, high) = match.summary(), match.standing.sequential_interval
    assert (summary.verdict, summary.elo_interval) == (verdict, (elo_of(low, 2), elo_of(high, 2)))
    assert summary.interval == pytest.approx((low, high), abs=1e-4)
    assert words in summary.conclusion
    assert ("lean toward the verdict" in summary.conclusion) == bool(verdict)
