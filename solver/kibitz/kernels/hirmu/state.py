"""Hirmu, packed. A card is its name's place in the deck. A move is a mask of hand slots, under an attribute."""

from functools import lru_cache

import numpy as np

from kibitz.kernels.randomness import STREAMS
from kibitz.kernels.types import Ints, Records
from kibitz_models.hirmu.deck import MAX_CARDS, Compare, Deck
from kibitz_models.hirmu.position import CLAN_HAND, SEATS, HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Ranking
from kibitz_models.pieces import hidden, listed, size

ONE_CARD, MULTI_CARD, CLAN = range(3)
NOBODY = -1
SLOTS = 10
# A card's row in the packed deck holds these, then its values, negated where the lowest wins.
CLAN_COLUMN, SPECIAL_COLUMN, BEST_COLUMN, FIRST_VALUE = range(4)

STATE = np.dtype(
    [
        *((name, "i8") for name in ("players", "mode", "full_hand", "mover", "leader", "attribute")),
        *((name, "i8") for name in ("undealt", "stock_size")),
        *((name, "i8", SEATS[-1]) for name in ("held", "laid", "piles", "won", "hidden_held", "hidden_laid")),
        *((name, "i2", (SEATS[-1], SLOTS)) for name in ("hands", "plays")),
        ("stock", "i2", MAX_CARDS),  # Every unseen card.
        *STREAMS,
    ],
    align=True,
)


@lru_cache(maxsize=8)
def pack_deck(deck: Deck, compare: Compare) -> Ints:
    names = list(deck.by_name)
    clans = {card.clan: index for index, card in enumerate(deck.cards)}
    rows = np.zeros((len(names), FIRST_VALUE + len(deck.attributes)), np.int64)
    for row, card in zip(rows, deck.by_name.values(), strict=True):
        row[CLAN_COLUMN], row[SPECIAL_COLUMN] = clans[card.clan] if card.clan else NOBODY, card.special
        if not card.special:
            row[FIRST_VALUE:] = Ranking(deck, compare, deck.attributes[0]).strength((card.name,))[1:]
    values = rows[:, FIRST_VALUE:]
    rows[:, BEST_COLUMN] = (values[:, None] > values).sum(axis=1).argmax(axis=1)
    return rows


def pack(position: HirmuPosition) -> Records:
    states = np.zeros(1, STATE)
    state, deck, unseen = states[0], position.deck, position.unseen
    state["players"] = len(position.players)
    state["undealt"] = position.undealt
    state["stock_size"] = len(unseen)
    state["mode"] = ("one-card", "multi-card", "clan").index(position.mode)
    state["full_hand"] = CLAN_HAND if position.mode == "clan" else position.hand_size
    state["mover"] = NOBODY if position.to_move is None else position.to_move
    state["leader"] = NOBODY if position.leader is None else position.leader
    state["attribute"] = deck.attributes.index(position.attribute) if position.attribute else 0
    state["stock"][: len(unseen)] = [deck.place[name] for name in unseen]
    for seat, player in enumerate(position.players):
        state["piles"][seat], state["won"][seat] = player.pile, size(player.won)
        for pile, cards, count in ((player.hand, "hands", "held"), (player.laid, "plays", "laid")):
            state[count][seat], state[f"hidden_{count}"][seat] = len(listed(pile)), hidden(pile)
            state[cards][seat, : len(listed(pile))] = [deck.place[name] for name in listed(pile)]
    return states


def pack_move(position: HirmuPosition, move: Move) -> int:
    assert position.to_move is not None
    hand, slots = position.hand_of(position.to_move), 0
    for name in listed(move.cards) or hand:
        slots |= next(1 << slot for slot, held in enumerate(hand) if held == name and not slots & (1 << slot))
    attribute = position.deck.attributes.index(move.attribute) if move.attribute else 0
    return (attribute << SLOTS) | slots
