"""Kernels as samplers and as work for threads."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from kibitz.kernels.structs import Ints
from kibitz.kernels.types import Batch, Moves, Tally, new_tally
from kibitz.search.halving import Sampler
from kibitz.search.workers import Work

Scratch = TypeVar("Scratch")


def per_thread(make: Callable[[], Scratch]) -> Callable[[], Scratch]:
    """Each thread that asks gets one of its own, and keeps it."""
    made = defaultdict[int, Scratch](make)
    return lambda: made[threading.get_ident()]


def native_sampler(playouts: Callable[[Moves, Batch, Tally], None], moves: list[int], seed: int) -> Sampler:
    packed = np.array(moves, np.int64)

    def sample(chosen: Ints, first: int, count: int) -> Ints:
        tally = new_tally(len(chosen))
        playouts(packed[chosen], Batch(seed, first, first + count), tally)
        return tally

    return sample


def native_games(games: Callable[[Batch, Ints], int], players: int, seed: int) -> Work:
    """The sums are each seat's wins in UNITs, then the moves made. The kernel is loaded before this returns."""

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(players + 1, np.int64)
        sums[players] = games(Batch(seed, first, first + count), sums[:players])
        return sums

    play(0, 0)
    return play
