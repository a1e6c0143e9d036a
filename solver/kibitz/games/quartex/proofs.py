"""A two-player Quartex ending as a hint. A win is far quicker to prove than a margin, so it is settled first."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kibitz.games.quartex.endgame import Bounds, Endgame, as_win
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

SECONDS_TO_ANSWER = 0.001
ESTIMATES_SHARE = 0.4  # Of the time, for the estimate that stands if no proof comes. It takes at most so many seconds:
LONGEST_ESTIMATE, LONGEST_WITH_BAG = 0.02, 0.08
PLAYOUTS_A_SLICE = 20  # With no clock, a budget in playouts buys this much of the margins over several deals.
WINS_ONLY = "the chances are exact, with each unseen tile as likely to be the bag's; the margins are estimates"


def _narrowed(guess: Rated[Placement], bounds: Bounds) -> Rated[Placement]:
    """An estimate, kept within what is proven."""
    least, most = round(bounds.least(as_win), 9), round(bounds.most(as_win), 9)
    margin = round(min(max(guess.margin, bounds.least(float)), bounds.most(float)), 2) + 0.0
    if least == most:
        return Rated(guess.move, least, (least, most), margin, sequel=guess.sequel)
    win = round(min(max(guess.win, least + 0.001), most - 0.001), 3)
    low, high = max(min(guess.interval[0], win), least), min(max(guess.interval[1], win), most)
    return replace(guess, win=win, interval=(low, high), margin=margin, noise=min(guess.noise, (high - low) / 2))


def _guesses(
    sampled: Advice[Placement] | None, impressions: list[Rated[Placement]]
) -> dict[Placement, Rated[Placement]]:
    """The likeliest first."""
    estimates = {rated.move: rated for rated in sampled.moves} if sampled else {}
    return estimates | {rated.move: rated for rated in impressions if rated.move not in estimates}


def proven_or_narrowed(
    position: QuartexPosition,
    impressions: list[Rated[Placement]],
    sample: Callable[[Deadline], Advice[Placement]],
    query: Query,
    deadline: Deadline,
) -> Advice[Placement]:
    """`impressions` has every move. With a tile in the bag a proof is slow, so the likeliest are sampled first."""
    estimating = min(deadline.remaining * ESTIMATES_SHARE, LONGEST_WITH_BAG if position.bag_size else LONGEST_ESTIMATE)
    sampled = sample(Deadline(estimating if deadline.remaining < math.inf else None)) if position.bag_size else None
    guesses = _guesses(sampled, impressions)
    margins = {move: rated.margin for move, rated in guesses.items()}
    endgame = Endgame(position, margins, deadline.sooner(SECONDS_TO_ANSWER + (0 if sampled else estimating)))
    summary, settled = sampled.summary if sampled else Hint(status="proven"), []
    with suppress(OutOfTimeError):
        endgame.best(1, as_win)
        if position.bag_size and query.objective == "win":
            settled = endgame.best(query.top, as_win, include=query.include)
            if query.seconds is None and query.playouts:
                endgame.slices_left = query.playouts / PLAYOUTS_A_SLICE
        measures = (as_win, float) if query.objective == "win" else (float, as_win)
        best = endgame.best(query.top, *measures, include=query.include)
        lines = [None if position.bag_size else endgame.line(bounds) for bounds in best]
        exact = [replace(_narrowed(guesses[b.move], b), line=line) for b, line in zip(best, lines, strict=True)]
        return Advice(exact, replace(summary, status="proven"))
    if settled:
        return Advice(
            [_narrowed(guesses[b.move], b) for b in settled], replace(summary, status="proven", reason=WINS_ONLY)
        )
    sampled = sampled or sample(deadline)
    guesses, tried = _guesses(sampled, impressions), {rated.move for rated in sampled.moves}
    # A bare impression is not set against a sampled estimate, unless something has been proven for it.
    known = [bounds for bounds in endgame.moves if bounds.move in tried or bounds.least(as_win)]
    return Advice([_narrowed(guesses[bounds.move], bounds) for bounds in known], sampled.summary)
