"""Successive halving: every move meets the same sampled worlds, and the worse half drops out each round."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from kibitz.kernels.structs import Ints
from kibitz.kernels.types import MARGIN, OWN_GAINS, PLAYOUTS, RIVAL_GAINS, UNIT, WATCHED, WIN, WIN_SQUARED, new_tally
from kibitz.search.advice import M, Rated, Sequel
from kibitz.search.intervals import interval_of
from kibitz.search.query import Query, in_order, standing
from kibitz.search.workers import Workers
from kibitz_models.deadline import Deadline

# Plays the moves with these indexes in `count` worlds from number `first`, and returns their tally.
Sampler = Callable[[Ints, int, int], Ints]


def _means(row: Sequence[int]) -> tuple[float, float]:
    return row[WIN] / UNIT / row[PLAYOUTS], row[MARGIN] / UNIT / row[PLAYOUTS]


def _sequel(row: Sequence[int]) -> Sequel | None:
    watched = row[WATCHED]
    return Sequel(watched, row[RIVAL_GAINS] / watched, row[OWN_GAINS] / watched) if watched else None


def _shown(move: M, row: Sequence[int], win_shift: float, margin_shift: float) -> Rated[M]:
    win, margin = _means(row)
    win = min(max(win + win_shift, 0.0), 1.0)
    low, high = (end + win_shift for end in interval_of(row[PLAYOUTS], row[WIN] / UNIT, row[WIN_SQUARED] / UNIT))
    interval = (
        math.floor(max(min(low, win), 0) * 1000) / 1000,
        math.ceil(min(max(high, win), 1) * 1000) / 1000,
    )
    margin, noise = round(margin + margin_shift, 2) + 0.0, (interval[1] - interval[0]) / 2
    return Rated(move, round(win, 3), interval, margin, noise=noise, sequel=_sequel(row))


def rank_by_sampling(
    moves: Sequence[M], sample: Sampler, query: Query, deadline: Deadline, finalists: int = 2, prior: Ints | None = None
) -> tuple[list[Rated[M]], int]:
    """All the moves, best first, and the playouts spent. Each gets at least one, added to the tally `prior`.

    A move that the query includes never drops out.
    """
    rounds = 1 + max(0, math.ceil(math.log2(len(moves) / finalists)))
    active, spent = list(range(len(moves))), 0
    totals = new_tally(len(moves)) if prior is None else prior.copy()
    history: list[list[list[int]]] = []
    last_round, places = {}, len(moves)
    with Workers(query.threads) as workers:
        for done in range(rounds):
            worlds = None
            if query.playouts is not None:
                worlds = max((query.playouts - spent) // (rounds - done) // len(active), int(done == 0))
            sums = new_tally(len(active))
            workers.run(partial(sample, np.array(active)), sums, worlds, deadline.share(1 / (rounds - done)))
            totals[active] += sums
            spent += int(sums[0, PLAYOUTS]) * len(active)
            history.append(totals.tolist())
            last_round.update(dict.fromkeys(active, done))
            active.sort(key=lambda index: standing(*_means(history[-1][index]), query.objective))
            places = (places + 1) // 2
            active = [index for rank, index in enumerate(active) if rank < places or moves[index] in query.include]
    # A move that dropped out met only the first worlds. The leader's later results show how lucky those were.
    leader, ranked = active[0], []
    final_win, final_margin = _means(history[-1][leader])
    for index in sorted(last_round, key=lambda index: (index != leader, -last_round[index])):
        win_then, margin_then = _means(history[last_round[index]][leader])
        ranked.append(_shown(moves[index], history[-1][index], final_win - win_then, final_margin - margin_then))
    return in_order(ranked, query.objective), spent
