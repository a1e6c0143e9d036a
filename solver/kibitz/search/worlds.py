"""Weighs deals by what was seen, within a part of the search's budget."""

from collections.abc import Callable

import numpy as np

from kibitz.kernels.types import Ints, Records, copy_of
from kibitz.kernels.worlds import resample
from kibitz.search.native import Tools
from kibitz.search.query import Query
from kibitz.search.workers import Workers
from kibitz_models.deadline import Deadline

TIME_SHARE = 0.2
FEWEST_DEALS, MOST_DEALS = 16, 50_000


def deals_for(playouts: int) -> int:
    return min(max(playouts // 3, FEWEST_DEALS), MOST_DEALS)


def likely_deals(
    add_likelihoods: Callable[..., None], root: Records, tools: Tools, query: Query, deadline: Deadline
) -> Ints:
    """The numbers of deals, each as often as it is likely."""
    likelihoods = np.zeros(MOST_DEALS if query.playouts is None else deals_for(query.playouts))
    nothing = np.zeros(0, np.int64)

    def weigh(first: int, count: int) -> Ints:
        add_likelihoods(root, copy_of(root), query.seed, first, count, likelihoods, *tools())
        return nothing

    with Workers(query.threads) as workers:
        workers.run(weigh, nothing, len(likelihoods), deadline.share(TIME_SHARE))
    deals = np.empty(workers.done, np.int64)
    resample(likelihoods[: workers.done], deals, query.seed)
    return deals
