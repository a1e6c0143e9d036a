"""Quartex hints: proven in an open endgame, and otherwise sampled with the value network."""

from bisect import bisect
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import cache

import numpy as np

from kibitz.games.quartex.calibration import corrected
from kibitz.games.quartex.endgame import Endgame, is_open_endgame
from kibitz.games.quartex.reasons import explain
from kibitz.games.quartex.sampling import Playouts
from kibitz.kernels.quartex.network import PLAY_OUT_FROM_TILES
from kibitz.search.advice import Advice, Hint, Rated, exactly
from kibitz.search.halving import rank_by_sampling
from kibitz.search.query import Query, standing
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.game import win_shares
from kibitz_models.pieces import size
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.rules import Player, QuartexPosition
from kibitz_models.quartex.tiles import TILES

SHORTLIST = 8  # The network's favourites, which alone are searched unless more are to be shown.
# A playout looks one more turn ahead at each of these budgets. A longer look is truer, but noisier.
DEEPER_AT_SECONDS = (0.07, 0.25, 1.5, 8.0, 40.0)
DEEPER_AT_PLAYOUTS = (2_000, 5_000, 20_000, 80_000, 300_000)
SECONDS_A_REASON = 0.0002
SECONDS_TO_FREE_THE_MEMO = 0.001


@cache
def warm_up() -> None:
    """Compile or load the kernels, so that no budget pays for it."""
    position = QuartexPosition(Board(), (Player(TILES[:1]), Player(TILES[1:2])), TILES[2:], to_move=0)
    Playouts(position, rules.moves(position), seed=0).guided(1)(np.array([0]), 0, 1)
    Context().run(lambda: advise(position, Query(playouts=1), Deadline()))  # Out of reach of a stop request.


def advise(position: QuartexPosition, query: Query, deadline: Deadline) -> Advice[Placement]:
    position = rules.deduce(position)
    playouts = Playouts(position, query.candidates(rules.moves(position)), query.seed)
    playouts.keep_likeliest(len(playouts.moves))
    deadline = deadline.sooner(SECONDS_A_REASON * min(query.top, len(playouts.moves)))
    if is_open_endgame(position):
        found = _endgame_hint(position, playouts, query, deadline)
    else:
        found = _sampled_hint(position, playouts, query, deadline)
    shown = sorted(found.moves, key=lambda m: standing(m.win, m.margin, query.objective))[: query.top]
    return Advice([replace(m, why=explain(position, m.move)) for m in shown], found.summary)


def _sampled_hint(position: QuartexPosition, playouts: Playouts, query: Query, deadline: Deadline) -> Advice[Placement]:
    players = len(position.players)
    turns = _turns_ahead(query, players)
    playouts.keep_likeliest(max(SHORTLIST, query.top))
    ranked, spent = rank_by_sampling(playouts.moves, playouts.guided(turns), query, deadline)
    tiles_left = position.bag_size + sum(size(player.hand) for player in position.players)
    if tiles_left - turns * players > PLAY_OUT_FROM_TILES:
        bag_then = max(position.bag_size - turns * players, 0)
        ranked = [corrected(hinted, players, bag_then) for hinted in ranked]
    return Advice(ranked, Hint(status="estimated", playouts=spent))


def _turns_ahead(query: Query, players: int) -> int:
    if query.playouts is not None:
        return 1 + bisect(DEEPER_AT_PLAYOUTS, query.playouts)
    assert query.seconds is not None
    return 1 + bisect(DEEPER_AT_SECONDS, query.seconds * query.threads * 2 / players)


def _endgame_hint(position: QuartexPosition, playouts: Playouts, query: Query, deadline: Deadline) -> Advice[Placement]:
    """A win is far quicker to find than exact margins, so it is secured first in case time runs out."""
    guesses = playouts.impressions()
    endgame = Endgame(position, deadline.sooner(SECONDS_TO_FREE_THE_MEMO))
    wins: dict[Placement, bool] = {}
    with suppress(OutOfTimeError):
        for move in playouts.moves:
            wins[move] = endgame.reaches(move, 1)
            if wins[move]:
                break
        proven = [
            exactly(best.move, win_shares([best.margin, 0])[0], best.margin, endgame.line(best))
            for best in endgame.best(playouts.moves, query.top)
        ]
        return Advice(proven, Hint(status="proven"))
    estimates = [_estimate(move, *guess, wins.get(move)) for move, guess in zip(playouts.moves, guesses, strict=True)]
    return Advice(estimates, Hint(status="estimated"))


def _estimate(move: Placement, chance: float, margin: float, wins: bool | None) -> Rated[Placement]:
    """The network's guess, corrected by what was proven in the time. Nothing was sampled."""
    guess = corrected(Rated(move, chance, (0.0, 1.0), margin), players=2, bag_size=0)
    if wins is None:
        return replace(guess, win=min(max(guess.win, 0.001), 0.999))
    if wins:
        return replace(guess, win=1.0, interval=(1.0, 1.0), margin=max(guess.margin, 1.0))
    return replace(guess, win=0.0, interval=(0.0, 0.5), margin=min(guess.margin, 0.0))
