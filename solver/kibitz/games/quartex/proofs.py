"""A two-player Quartex ending as a hint. A win is far quicker to prove than a margin, so it is settled first."""

from contextlib import suppress
from dataclasses import replace

from kibitz.games.quartex.endgame import Bounds, Endgame, as_win
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

SECONDS_TO_ANSWER = 0.001
PLAYOUTS_A_SLICE = 20  # With no clock, a budget in playouts buys this much of the margins over several deals.
WINS_ONLY = "the chances are exact, with each unseen tile as likely to be the bag's; the margins are estimates"


def _narrowed(guess: Rated[Placement], bounds: Bounds) -> Rated[Placement]:
    """An estimate, kept within what is proven."""
    least, most = round(bounds.least(as_win), 9), round(bounds.most(as_win), 9)
    margin = round(min(max(guess.margin, bounds.least(float)), bounds.most(float)), 2) + 0.0
    if least == most:
        return Rated(guess.move, least, (least, most), margin)
    win = round(min(max(guess.win, least + 0.001), most - 0.001), 3)
    low, high = max(min(guess.interval[0], win), least), min(max(guess.interval[1], win), most)
    return replace(guess, win=win, interval=(low, high), margin=margin, noise=min(guess.noise, (high - low) / 2))


def proven_or_narrowed(
    position: QuartexPosition,
    impressions: list[Rated[Placement]],
    sampled: Advice[Placement] | None,
    query: Query,
    deadline: Deadline,
) -> Advice[Placement]:
    """`impressions` has every move. With a tile in the bag, the likeliest have been `sampled` too."""
    estimates = sampled.moves if sampled else []
    guesses = {rated.move: rated for rated in estimates}
    guesses |= {rated.move: rated for rated in impressions if rated.move not in guesses}
    endgame = Endgame(
        position, {move: rated.margin for move, rated in guesses.items()}, deadline.sooner(SECONDS_TO_ANSWER)
    )
    summary, settled = sampled.summary if sampled else Hint(status="estimated"), []
    with suppress(OutOfTimeError):
        endgame.best(1, as_win)
        if position.bag_size and query.objective == "win":
            settled = endgame.best(query.top, as_win)
            if query.seconds is None and query.playouts:
                endgame.slices_left = query.playouts / PLAYOUTS_A_SLICE
        best = endgame.best(query.top, *((as_win, float) if query.objective == "win" else (float, as_win)))
        lines = [None if position.bag_size else endgame.line(bounds) for bounds in best]
        exact = [replace(_narrowed(guesses[b.move], b), line=line) for b, line in zip(best, lines, strict=True)]
        return Advice(exact, replace(summary, status="proven"))
    if settled:
        return Advice(
            [_narrowed(guesses[b.move], b) for b in settled], replace(summary, status="proven", reason=WINS_ONLY)
        )
    # A bare impression is not set against a sampled estimate, unless something has been proven for it.
    known = [b for index, b in enumerate(endgame.moves) if not sampled or index < len(estimates) or b.least(as_win)]
    return Advice([_narrowed(guesses[bounds.move], bounds) for bounds in known], summary)
