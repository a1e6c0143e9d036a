"""A Hirmu deck, packed. A card is its place in the deck, and a set of cards is a mask of some words."""

import math
from functools import lru_cache

import numpy as np

from kibitz.kernels.types import Ints, Records
from kibitz_models.hirmu.deck import MAX_ATTRIBUTES, MAX_CARDS, Compare, Deck
from kibitz_models.hirmu.trick import MOST_TOGETHER

NO_CLAN = -1
WORDS = -(-MAX_CARDS // 64)
QUANTILES = 32
SETS_SAMPLED = 8 * QUANTILES
_ABOVE_ALL = np.iinfo(np.int64).max

DECK = np.dtype(
    [
        *((name, "i8") for name in ("size", "attributes", "words")),
        ("specials", "i8", WORDS),
        *((name, "i2", MAX_CARDS) for name in ("clan", "special", "best_attribute")),
        ("values", "i8", (MAX_CARDS, MAX_ATTRIBUTES)),  # Negated where the lowest wins.
        ("beats", "i2", (MAX_CARDS, MAX_ATTRIBUTES)),  # How many cards of the deck, with the tie-breaks.
        ("rising", "i8", (MAX_ATTRIBUTES, MAX_CARDS)),  # The values in order.
        ("weakest", "i8", (WORDS, MAX_ATTRIBUTES, MAX_CARDS + 1)),  # The set of the weakest so many cards.
        ("set_totals", "i8", (MAX_ATTRIBUTES, MOST_TOGETHER + 1, QUANTILES)),  # For sets of one clan, by their size.
        ("kinship", "f4", MAX_ATTRIBUTES),  # How well an attribute tells a card's rank on the others.
        ("mate_chance", "f4"),  # That two cards are of one clan.
    ],
    align=True,
)


def mask_of(cards: Ints) -> Ints:
    held = np.zeros(WORDS * 64, np.uint8)
    held[cards] = 1
    return np.packbits(held, bitorder="little").view("<i8")


def _rank_cards(deck: Records, values: Ints, specials: Ints) -> None:
    size, attributes = values.shape
    strengths = np.where(specials[:, None], _ABOVE_ALL, values)
    for attribute in range(attributes):
        keys = np.roll(strengths, -attribute, axis=1)
        order = np.lexsort(keys.T[::-1])
        stronger = np.concatenate([[True], (keys[order[1:]] != keys[order[:-1]]).any(axis=1)])
        deck["beats"][order, attribute] = np.maximum.accumulate(np.where(stronger, np.arange(size), 0))
        deck["rising"][attribute, :size] = strengths[order, attribute]
        added = np.zeros((int(deck["words"]), size), np.int64)
        added[order // 64, np.arange(size)] = 1 << (order % 64)
        deck["weakest"][: len(added), attribute, 1 : size + 1] = np.bitwise_or.accumulate(added, axis=1)
    deck["best_attribute"][:size] = deck["beats"][:size, :attributes].argmax(axis=1)
    ranks = deck["beats"][:size, :attributes] / size - 0.5
    deck["kinship"][:attributes] = 12 * (ranks * ranks.mean(axis=1, keepdims=True)).mean(axis=0)


def _sample_sets(deck: Records, values: Ints, clans: Ints) -> None:
    """Cards are drawn with replacement, which is near enough for a policy's input."""
    members = np.argsort(clans, kind="stable")[np.count_nonzero(clans == NO_CLAN) :]
    _, starts, sizes = np.unique(clans[members], return_index=True, return_counts=True)
    deck["mate_chance"] = (sizes * (sizes - 1)).sum() / len(clans) ** 2
    random = np.random.default_rng(0)
    for count in range(2, min(sizes.max(initial=0), MOST_TOGETHER) + 1):
        ways = np.array([math.comb(size, count) for size in sizes], float)
        chosen = random.choice(len(sizes), (SETS_SAMPLED, 1), p=ways / ways.sum())
        sets = members[starts[chosen] + random.integers(sizes[chosen], size=(SETS_SAMPLED, count))]
        step = SETS_SAMPLED // QUANTILES
        deck["set_totals"][: values.shape[1], count] = np.sort(values[sets].sum(axis=1), axis=0)[step // 2 :: step].T


def pack_cards(values: Ints, clans: Ints, specials: Ints) -> Records:
    """An array of one deck, from a row of values, a clan's number and a flag for each card."""
    decks = np.zeros(1, DECK)
    deck, (size, attributes) = decks[0], values.shape
    deck["size"], deck["attributes"], deck["words"] = size, attributes, -(-size // 64)
    deck["specials"] = mask_of(np.flatnonzero(specials))
    deck["clan"][:size], deck["special"][:size], deck["values"][:size, :attributes] = clans, specials, values
    _rank_cards(deck, values, specials)
    _sample_sets(deck, values, clans)
    return decks


@lru_cache(maxsize=8)
def pack_deck(deck: Deck, compare: Compare) -> Records:
    numbers = {card.clan: index for index, card in enumerate(deck.cards)}
    signs = np.array([-1 if name in deck.lowest_wins else 1 for name in deck.attributes])
    rows = [(card.values if compare == "numbers" else card.symbols) or (0,) * len(signs) for card in deck.cards]
    clans = [numbers[card.clan] if card.clan else NO_CLAN for card in deck.cards]
    return pack_cards(np.array(rows) * signs, np.array(clans), np.array([card.special for card in deck.cards]))
