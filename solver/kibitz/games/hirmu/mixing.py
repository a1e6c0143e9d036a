"""From playouts to a mix. Always making the best move would win most against the policy, but could be read."""

import math
from dataclasses import replace

import numpy as np

from kibitz.kernels.hirmu.search import worth_of
from kibitz.search.advice import Rated
from kibitz.search.fit import WIN_FIT
from kibitz.search.query import Objective, in_order
from kibitz_models.hirmu.rules import Move

FINALISTS = 5  # The moves that a mix is made of.
LEAST_TEMPERATURE, NOISE = 0.02, 0.5  # In cards; the second for one world.
LEAST_SHARE = 0.02  # Nobody at a table could follow a smaller one.
PRIOR_WORLDS = 20  # What the policy's view of a move counts for.
LEAST_PRIOR = 1e-6


def _moved(rated: Rated[Move], win: float, margin: float) -> Rated[Move]:
    return replace(rated.moved_to(WIN_FIT.applied(min(max(win, 0), 1))), margin=round(margin, 2) + 0.0)


def mixed(
    ranked: list[Rated[Move]], priors: dict[Move, float], worlds: int, spread: float, objective: Objective
) -> list[Rated[Move]]:
    """With few worlds the best result is mostly luck. So each is drawn towards what the policy expects of its move.

    A move's share follows from its figures as they are shown, and is never more than that of a move before it.
    """
    trust, temperature = worlds / (worlds + PRIOR_WORLDS), LEAST_TEMPERATURE + NOISE / math.sqrt(worlds)
    chances = np.maximum([priors[one.move] for one in ranked], LEAST_PRIOR)
    wins, margins = np.array([(one.win, one.margin) for one in ranked]).T
    leanings = temperature * (np.log(chances) - np.average(np.log(chances), weights=chances))  # In cards.
    usual_win, usual_margin = np.average([wins, margins], axis=1, weights=chances)
    if objective == "win":
        wins = wins + leanings / (2 * spread) * 4 * wins * (1 - wins)
    else:
        margins = margins + leanings
    wins, margins = usual_win + trust * (wins - usual_win), usual_margin + trust * (margins - usual_margin)
    ranked = in_order(map(_moved, ranked, wins.tolist(), margins.tolist()), objective)
    worths = np.minimum.accumulate(
        [worth_of(one.win, one.margin, spread) if objective == "win" else one.margin for one in ranked[:FINALISTS]]
    )
    shares = np.exp((worths - worths[0]) / (trust * temperature))
    shares[shares < LEAST_SHARE * shares.sum()] = 0
    plays = [*(shares / shares.sum()).round(9).tolist(), *[0.0] * (len(ranked) - len(shares))]
    return [replace(rated, play=play) for rated, play in zip(ranked, plays, strict=True)]
