"""From playouts to a mix. Always making the best move would win most against the policy, but could be read."""

import math
from dataclasses import replace

import numpy as np

from kibitz.kernels.hirmu.search import worth_of
from kibitz.search.advice import Rated
from kibitz.search.query import Objective, in_order
from kibitz_models.hirmu.rules import Move

FINALISTS = 5  # The moves that a mix is made of.
LEAST_TEMPERATURE, NOISE = 0.02, 0.5  # In cards; the second for one world.
LEAST_SHARE = 0.02  # Nobody at a table could follow a smaller one.
LEAST_PRIOR = 1e-6


def _leaned(rated: Rated[Move], cards: float, spread: float, objective: Objective) -> Rated[Move]:
    """By so many cards of worth, though a chance moves less as it nears none or all."""
    if objective == "margin":
        return replace(rated, margin=round(rated.margin + cards, 2) + 0.0)
    win = round(min(max(rated.win + cards / (2 * spread) * 4 * rated.win * (1 - rated.win), 0), 1), 3)
    low, high = (min(max(end + win - rated.win, 0), 1) for end in rated.interval)
    return replace(rated, win=win, interval=(low, high))


def mixed(
    ranked: list[Rated[Move]], priors: dict[Move, float], worlds: int, spread: float, objective: Objective
) -> list[Rated[Move]]:
    """The policy learned each move's share from its worth. So that is evidence too, and the more with fewer worlds.

    A move's share follows from its figures as they are shown, and is never more than that of a move before it.
    """
    temperature = LEAST_TEMPERATURE + NOISE / math.sqrt(worlds)
    leanings = {move: temperature * math.log(max(prior, LEAST_PRIOR)) for move, prior in priors.items()}
    usual = sum(priors[move] * leaning for move, leaning in leanings.items()) / sum(priors.values())
    ranked = in_order((_leaned(one, leanings[one.move] - usual, spread, objective) for one in ranked), objective)
    worths = np.minimum.accumulate(
        [worth_of(one.win, one.margin, spread) if objective == "win" else one.margin for one in ranked[:FINALISTS]]
    )
    shares = np.exp((worths - worths[0]) / temperature)
    shares[shares < LEAST_SHARE * shares.sum()] = 0
    plays = [*(shares / shares.sum()).round(9).tolist(), *[0.0] * (len(ranked) - len(shares))]
    return [replace(rated, play=play) for rated, play in zip(ranked, plays, strict=True)]
