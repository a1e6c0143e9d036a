"""Kernels as samplers and as work for threads. Each call gets its own scratch copy of the packed root."""

from collections.abc import Callable
from typing import Any

import numpy as np

from kibitz.kernels.types import Ints, Records, copy_of, new_tally
from kibitz.search.halving import Sampler
from kibitz.search.workers import Work

Tools = Callable[[], tuple[Any, ...]]  # Makes a kernel's further arguments, afresh since some are scratch space.


def native_sampler(
    playouts: Callable[..., None], root: Records, moves: Ints, seed: int, tools: Tools = tuple
) -> Sampler:
    def sample(chosen: Ints, first: int, count: int) -> Ints:
        tally = new_tally(len(chosen))
        playouts(root, copy_of(root), moves[chosen], seed, first, count, tally, *tools())
        return tally

    return sample


def native_games(games: Callable[..., int], root: Records, players: int, seed: int, tools: Tools = tuple) -> Work:
    """The sums are each seat's wins in UNITs, then the moves made. The kernel is loaded before this returns."""

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(players + 1, np.int64)
        sums[players] = games(root, copy_of(root), seed, first, count, sums, *tools())
        return sums

    play(0, 0)
    return play
