"""How cards rank among a set of others. This is all that the networks learn of a deck's values."""

from typing import Annotated

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.hirmu.deck import QUANTILES, WORDS, Deck
from kibitz.kernels.hirmu.state import SLOTS, State
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Doubles, Floats, Ints, Struct
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES
from kibitz_models.hirmu.trick import MOST_TOGETHER

MOST_MOVES = MAX_ATTRIBUTES << MOST_TOGETHER


class Survey(Struct):
    """One thread's scratch space. A share is the part of `others` that a card beats."""

    others: Annotated[Ints, WORDS]
    other_count: int
    rivals_hold: int
    base: int
    table_inputs: int
    takes: float  # The rough odds that the last move described takes the trick.
    shares: Annotated[Floats, SLOTS, MAX_ATTRIBUTES]
    best: Annotated[Floats, SLOTS]  # This and the next are of each card's shares.
    mean: Annotated[Floats, SLOTS]
    mates: Annotated[Ints, SLOTS]  # Masks of slots.
    moves: Annotated[Ints, MOST_MOVES]
    chances: Annotated[Doubles, MOST_MOVES]


@inlined
def count_among(survey: Survey, deck: Deck, cards: Ints) -> int:
    count = 0
    for word in range(deck.words):
        count += count_bits(survey.others[word] & cards[word])
    return count


@inlined
def _share(survey: Survey, deck: Deck, attribute: int, weakest: int) -> float:
    beaten = 0
    for word in range(deck.words):
        beaten += count_bits(survey.others[word] & deck.weakest[word, attribute, weakest])
    return float(beaten / max(survey.other_count, 1))


@inlined
def _count_under(rising: Ints, size: int, total: int) -> int:
    low, high = 0, size
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rising[middle] < total else (low, middle)
    return low


@inlined
def share_of_cards(survey: Survey, deck: Deck, attribute: int, total: int) -> float:
    return _share(survey, deck, attribute, _count_under(deck.rising[attribute], deck.size, total))


@inlined
def share_of_sets(deck: Deck, attribute: int, total: int, size: int) -> float:
    """Among the whole deck's sets of this size."""
    return _count_under(deck.set_totals[attribute, size], QUANTILES, total) / QUANTILES


@inner
def rank_hand(state: State, deck: Deck, seat: int, survey: Survey) -> None:
    for slot in range(state.held[seat]):
        best = total = 0.0
        for attribute in range(deck.attributes):
            share = _share(survey, deck, attribute, widened(deck.beats[state.hands[seat, slot], attribute]))
            survey.shares[slot, attribute] = share
            best, total = max(best, share), total + share
        survey.best[slot], survey.mean[slot] = best, total / deck.attributes
