"""Weighs deals by what was seen, within a part of the search's budget."""

from collections.abc import Callable
from functools import partial

import numpy as np

from kibitz.kernels.structs import Doubles, Ints
from kibitz.kernels.types import Batch
from kibitz.kernels.worlds import GOLDEN, resample
from kibitz.search.query import Query
from kibitz.search.workers import Workers
from kibitz_models.deadline import Deadline

TIME_SHARE = 0.2  # For each stage, but only the first needs it all.
KEPT_SHARE = 0.4  # Of the deals that are left, the most that go on to the next stage.
FEWEST_DEALS, MOST_DEALS = 16, 50_000

# Multiplies the likelihoods of a batch of deals by that of one stage of what was seen. It may pass over zeros.
Weigh = Callable[[int, Batch, Doubles], None]


def _thin_out(likelihoods: Doubles, stage: int) -> None:
    """Most deals are unlikely already. A few of them stand for all, so that every weight keeps its mean."""
    if len(left := np.flatnonzero(likelihoods)) > FEWEST_DEALS:
        enough, lots = likelihoods[left].mean() / KEPT_SHARE, (np.arange(len(left)) + stage) * GOLDEN % 1
        likelihoods[left] = np.maximum(likelihoods[left], enough) * (lots * enough < likelihoods[left])


def likely_deals(weigh: Weigh, stages: int, query: Query, deadline: Deadline) -> Ints:
    """The numbers of deals, each as often as it is likely."""
    wanted = MOST_DEALS if query.playouts is None else max(query.playouts * stages // 3, FEWEST_DEALS)
    likelihoods, nothing = np.ones(min(wanted, MOST_DEALS)), np.zeros(0, np.int64)

    def work(stage: int, first: int, count: int) -> Ints:
        weigh(stage, Batch(query.seed, first, first + count), likelihoods)
        return nothing

    for stage in range(stages):
        if stage:
            _thin_out(likelihoods, stage)
        with Workers(query.threads) as workers:
            workers.run(partial(work, stage), nothing, len(likelihoods), deadline.share(TIME_SHARE))
        likelihoods = likelihoods[: workers.done]
    deals = np.empty(len(likelihoods), np.int64)
    resample(likelihoods, deals, query.seed)
    return deals
