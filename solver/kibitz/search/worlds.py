"""Weighs deals by what was seen, within a part of the search's budget."""

from collections.abc import Callable

import numpy as np

from kibitz.kernels.structs import Doubles, Ints
from kibitz.kernels.types import Batch
from kibitz.kernels.worlds import resample
from kibitz.search.query import Query
from kibitz.search.workers import Workers
from kibitz_models.deadline import Deadline

TIME_SHARE = 0.15
FEWEST_DEALS, MOST_DEALS = 16, 50_000


def deals_for(playouts: int) -> int:
    return min(max(playouts // 3, FEWEST_DEALS), MOST_DEALS)


def likely_deals(add_likelihoods: Callable[[Batch, Doubles], None], query: Query, deadline: Deadline) -> Ints:
    """The numbers of deals, each as often as it is likely."""
    likelihoods = np.zeros(MOST_DEALS if query.playouts is None else deals_for(query.playouts))
    nothing = np.zeros(0, np.int64)

    def weigh(first: int, count: int) -> Ints:
        add_likelihoods(Batch(query.seed, first, first + count), likelihoods)
        return nothing

    with Workers(query.threads) as workers:
        workers.run(weigh, nothing, len(likelihoods), deadline.share(TIME_SHARE))
    deals = np.empty(workers.done, np.int64)
    resample(likelihoods[: workers.done], deals, query.seed)
    return deals
