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
    shares: Annotated[Floats, SLOTS, MAX_ATTRIBUTES]
    best: Annotated[Floats, SLOTS]  # This and the next are of each card's shares.
    mean: Annotated[Floats, SLOTS]
    top_slot: Annotated[Ints, MAX_ATTRIBUTES]  # The best card on each attribute, and how far it is ahead of the next.
    lead_of_top: Annotated[Floats, MAX_ATTRIBUTES]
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
def share_of(survey: Survey, deck: Deck, attribute: int, weakest: int) -> float:
    """Of the deck's so many weakest cards, among the others."""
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
def cards_under(deck: Deck, attribute: int, total: int) -> int:
    return _count_under(deck.rising[attribute], deck.size, total)


@inlined
def count_fortes_under(survey: Survey, deck: Deck, attribute: int, weakest: int) -> int:
    count = 0
    for word in range(deck.words):
        count += count_bits(survey.others[word] & deck.fortes[attribute, word] & deck.weakest[word, attribute, weakest])
    return count


@inlined
def share_of_sets(deck: Deck, attribute: int, total: int, size: int) -> float:
    """Among the whole deck's sets of this size."""
    return _count_under(deck.set_totals[attribute, size], QUANTILES, total) / QUANTILES


@inner
def rank_hand(state: State, deck: Deck, seat: int, survey: Survey) -> None:
    for slot in range(state.held[seat]):
        best = total = 0.0
        for attribute in range(deck.attributes):
            share = share_of(survey, deck, attribute, widened(deck.beats[state.hands[seat, slot], attribute]))
            survey.shares[slot, attribute] = share
            best, total = max(best, share), total + share
        survey.best[slot], survey.mean[slot] = best, total / deck.attributes


@inlined
def find_tops(deck: Deck, survey: Survey, held: int) -> None:
    for attribute in range(deck.attributes):
        top, most, second = 0, 0.0, 0.0
        for slot in range(held):
            share = survey.shares[slot, attribute]
            top, most, second = slot if share > most else top, max(most, share), max(second, min(most, share))
        survey.top_slot[attribute], survey.lead_of_top[attribute] = top, most - second
