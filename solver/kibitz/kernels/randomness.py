"""Random numbers for a packed state.

Draws and choices have separate streams, so that every move that is tried in a world meets the same deal.
"""

import math

from kibitz.kernels.bits import high_half, mixed, multiply_add, scramble
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Doubles, Floats, Struct


class Streams(Struct):
    deal_state: int
    choice_state: int


@inlined
def _advance(state: int) -> int:
    """The next state of a linear congruential generator."""
    return multiply_add(state, 6364136223846793005, 1442695040888963407)


@inlined
def _below(state: int, limit: int) -> int:
    """From the generator's high bits, which are its good ones."""
    return (high_half(state) * limit) >> 32


@inlined
def seed_world(state: Streams, seed: int, world: int) -> None:
    state.deal_state = mixed(scramble(seed), world)
    state.choice_state = scramble(state.deal_state)


@inlined
def deal_number(state: Streams, limit: int) -> int:
    state.deal_state = _advance(state.deal_state)
    return _below(state.deal_state, limit)


@inlined
def choose(state: Streams, limit: int) -> int:
    state.choice_state = _advance(state.choice_state)
    return _below(state.choice_state, limit)


@inlined
def fraction(state: Streams) -> float:
    """Strictly between 0 and 1."""
    return (choose(state, 1 << 30) + 0.5) / (1 << 30)


@inner
def to_shares(values: Floats | Doubles, count: int) -> None:
    """The softmax, in place."""
    most, total = -math.inf, 0.0
    for index in range(count):
        most = max(most, values[index])
    for index in range(count):
        values[index] = math.exp(values[index] - most)
        total += values[index]
    for index in range(count):
        values[index] /= total


@inlined
def pick(state: Streams, shares: Doubles, count: int) -> int:
    """An index, as often as its share says."""
    left = fraction(state)
    for index in range(count - 1):
        left -= shares[index]
        if left < 0:
            return index
    return count - 1
