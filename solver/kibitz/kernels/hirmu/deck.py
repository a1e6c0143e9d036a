"""A Hirmu deck, packed. A card is its place in the deck, and a set of cards is a mask of some words."""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np

from kibitz.kernels.structs import Float32, Floats, Int16s, Ints, Struct
from kibitz_models.hirmu import deck as readable
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, MAX_CARDS, Compare
from kibitz_models.hirmu.trick import MOST_TOGETHER

NO_CLAN = -1
WORDS = -(-MAX_CARDS // 64)
QUANTILES = 32
SETS_SAMPLED = 8 * QUANTILES
_ABOVE_ALL = np.iinfo(np.int64).max


class Deck(Struct):
    size: int
    attributes: int
    words: int
    specials: Annotated[Ints, WORDS]
    clan: Annotated[Int16s, MAX_CARDS]
    mates: Annotated[Ints, MAX_CARDS, WORDS]  # The set of each card's clan.
    special: Annotated[Int16s, MAX_CARDS]
    best_attribute: Annotated[Int16s, MAX_CARDS]
    fortes: Annotated[Ints, MAX_ATTRIBUTES, WORDS]  # The cards whose best it is, and so its likely leads.
    values: Annotated[Ints, MAX_CARDS, MAX_ATTRIBUTES]  # Negated where the lowest wins.
    beats: Annotated[Int16s, MAX_CARDS, MAX_ATTRIBUTES]  # How many cards of the deck, with the tie-breaks.
    rising: Annotated[Ints, MAX_ATTRIBUTES, MAX_CARDS]  # The values in order.
    weakest: Annotated[Ints, WORDS, MAX_ATTRIBUTES, MAX_CARDS + 1]  # The set of the weakest so many cards.
    set_totals: Annotated[Ints, MAX_ATTRIBUTES, MOST_TOGETHER + 1, QUANTILES]  # For sets of one clan, by their size.
    kinship: Annotated[Floats, MAX_ATTRIBUTES]  # How well an attribute tells a card's rank on the others.
    mate_chance: Float32  # That two cards are of one clan.


def mask_of(cards: Ints) -> Ints:
    held = np.zeros(WORDS * 64, np.uint8)
    held[cards] = 1
    return np.packbits(held, bitorder="little").view("<i8")


def _rank_cards(deck: Deck, values: Ints, specials: Ints) -> None:
    size, attributes = values.shape
    strengths = np.where(specials[:, None], _ABOVE_ALL, values)
    for attribute in range(attributes):
        keys = np.roll(strengths, -attribute, axis=1)
        order = np.lexsort(keys.T[::-1])
        stronger = np.concatenate([[True], (keys[order[1:]] != keys[order[:-1]]).any(axis=1)])
        deck.beats[order, attribute] = np.maximum.accumulate(np.where(stronger, np.arange(size), 0))
        deck.rising[attribute, :size] = strengths[order, attribute]
        added = np.zeros((deck.words, size), np.int64)
        added[order // 64, np.arange(size)] = np.int64(1) << (order % 64)
        deck.weakest[: len(added), attribute, 1 : size + 1] = np.bitwise_or.accumulate(added, axis=1)
    deck.best_attribute[:size] = deck.beats[:size, :attributes].argmax(axis=1)
    for attribute in range(attributes):
        deck.fortes[attribute] = mask_of(np.flatnonzero((deck.best_attribute[:size] == attribute) | (specials != 0)))
    ranks = deck.beats[:size, :attributes] / size - 0.5
    deck.kinship[:attributes] = 12 * (ranks * ranks.mean(axis=1, keepdims=True)).mean(axis=0)


def _sample_sets(deck: Deck, values: Ints, clans: Ints) -> None:
    """Cards are drawn with replacement, which is near enough for a policy's input."""
    members = np.argsort(clans, kind="stable")[np.count_nonzero(clans == NO_CLAN) :]
    _, starts, sizes = np.unique(clans[members], return_index=True, return_counts=True)
    deck.mate_chance = (sizes * (sizes - 1)).sum() / len(clans) ** 2
    random = np.random.default_rng(0)
    for count in range(2, min(sizes.max(initial=0), MOST_TOGETHER) + 1):
        ways = np.array([math.comb(size, count) for size in sizes], float)
        chosen = random.choice(len(sizes), (SETS_SAMPLED, 1), p=ways / ways.sum())
        sets = members[starts[chosen] + random.integers(sizes[chosen], size=(SETS_SAMPLED, count))]
        step = SETS_SAMPLED // QUANTILES
        deck.set_totals[: values.shape[1], count] = np.sort(values[sets].sum(axis=1), axis=0)[step // 2 :: step].T


def pack_cards(values: Ints, clans: Ints, specials: Ints) -> Deck:
    """From a row of values, a clan's number and a flag for each card."""
    deck, (size, attributes) = Deck(), values.shape
    deck.size, deck.attributes, deck.words = size, attributes, -(-size // 64)
    deck.specials = mask_of(np.flatnonzero(specials))
    deck.clan[:size], deck.special[:size], deck.values[:size, :attributes] = clans, specials, values
    for clan in set(clans.tolist()) - {NO_CLAN}:
        members = np.flatnonzero(clans == clan)
        deck.mates[members] = mask_of(members)
    _rank_cards(deck, values, specials)
    _sample_sets(deck, values, clans)
    return deck


@lru_cache(maxsize=8)
def pack_deck(deck: readable.Deck, compare: Compare) -> Deck:
    numbers = {card.clan: index for index, card in enumerate(deck.cards)}
    signs = np.array([-1 if name in deck.lowest_wins else 1 for name in deck.attributes])
    rows = [(card.values if compare == "numbers" else card.symbols) or (0,) * len(signs) for card in deck.cards]
    clans = [numbers[card.clan] if card.clan else NO_CLAN for card in deck.cards]
    return pack_cards(
        np.array(rows, np.int64) * signs, np.array(clans), np.array([card.special for card in deck.cards])
    )
