"""How cards rank among a set of others. This is all that the networks learn of a deck's values."""

import numpy as np

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.hirmu.deck import QUANTILES, WORDS
from kibitz.kernels.hirmu.state import SLOTS
from kibitz.kernels.jit import inlined, inner
from kibitz.kernels.types import Record
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES
from kibitz_models.hirmu.trick import MOST_TOGETHER

MOST_MOVES = MAX_ATTRIBUTES << MOST_TOGETHER
# One thread's scratch space. A share is the part of `others` that a card beats.
SURVEY = np.dtype(
    [
        ("others", "i8", WORDS),
        *((name, "i8") for name in ("other_count", "rivals_hold", "base", "table_inputs")),
        ("takes", "f8"),  # The rough odds that the last move described takes the trick.
        ("shares", "f4", (SLOTS, MAX_ATTRIBUTES)),
        *((name, "f4", SLOTS) for name in ("best", "mean")),  # Of each card's shares.
        ("mates", "i8", SLOTS),  # Masks of slots.
        ("moves", "i8", MOST_MOVES),
        ("chances", "f8", MOST_MOVES),
    ],
    align=True,
)


@inlined
def count_among(survey: Record, deck: Record, cards: Record) -> int:
    count = 0
    for word in range(deck.words):
        count += count_bits(survey.others[word] & cards[word])
    return count


@inlined
def _share(survey: Record, deck: Record, attribute: int, weakest: int) -> float:
    beaten = 0
    for word in range(deck.words):
        beaten += count_bits(survey.others[word] & deck.weakest[word, attribute, weakest])
    return float(beaten / max(survey.other_count, 1))


@inlined
def _count_under(rising: Record, size: int, total: int) -> int:
    low, high = 0, size
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rising[middle] < total else (low, middle)
    return low


@inlined
def share_of_cards(survey: Record, deck: Record, attribute: int, total: int) -> float:
    return _share(survey, deck, attribute, _count_under(deck.rising[attribute], deck.size, total))


@inlined
def share_of_sets(deck: Record, attribute: int, total: int, size: int) -> float:
    """Among the whole deck's sets of this size."""
    return _count_under(deck.set_totals[attribute, size], QUANTILES, total) / QUANTILES


@inner
def rank_hand(state: Record, deck: Record, seat: int, survey: Record) -> None:
    for slot in range(state.held[seat]):
        best = total = 0.0
        for attribute in range(deck.attributes):
            share = _share(survey, deck, attribute, widened(deck.beats[state.hands[seat, slot], attribute]))
            survey.shares[slot, attribute] = share
            best, total = max(best, share), total + share
        survey.best[slot], survey.mean[slot] = best, total / deck.attributes
