"""A Hirmu position, packed. A move is a mask of hand slots, under an attribute."""

from collections import defaultdict
from typing import Annotated

import numpy as np

from kibitz.kernels.hirmu.deck import WORDS, mask_of
from kibitz.kernels.randomness import Streams
from kibitz.kernels.structs import Int16s, Ints
from kibitz_models.hirmu.deck import MAX_CARDS
from kibitz_models.hirmu.position import CLAN_HAND, SEATS, HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.pieces import hidden, listed, size

MODES = ("one-card", "multi-card", "clan")
ONE_CARD, MULTI_CARD, CLAN = range(len(MODES))
NOBODY = -1
SLOTS = 10
SLOT_MASK = (1 << SLOTS) - 1

BySeat = Annotated[Ints, SEATS[-1]]


class State(Streams):
    players: int
    mode: int
    full_hand: int
    mover: int
    leader: int
    attribute: int
    cards: int
    undealt: int
    stock_size: int
    held: BySeat
    laid: BySeat
    piles: BySeat
    won: BySeat
    hidden_held: BySeat
    hidden_laid: BySeat
    hands: Annotated[Int16s, SEATS[-1], SLOTS]
    plays: Annotated[Int16s, SEATS[-1], SLOTS]
    live: Annotated[Ints, WORDS]  # The cards that have not been shown.
    in_stock: Annotated[Ints, WORDS]  # The stock as a set, while a clan is being dealt.
    stock: Annotated[Int16s, MAX_CARDS]  # Every unseen card.


def undealt(mode: int, players: int, hand_size: int, cards: int) -> State:
    """The opening as an onlooker sees it."""
    state = State()
    state.players, state.mode, state.leader = players, mode, NOBODY
    state.full_hand = full = CLAN_HAND if mode == CLAN else hand_size
    state.stock_size, state.stock[:cards], state.live = cards, np.arange(cards), mask_of(np.arange(cards))
    if mode == ONE_CARD:
        state.piles[:players] = cards // players
        state.piles[0] -= 1
        state.hidden_held[0] = 1
    elif mode == MULTI_CARD:
        state.hidden_held[:players] = min(full, cards // players)
    else:
        state.hidden_held[:players] = (cards - full * np.arange(players)).clip(0, full)
    state.cards = cards
    state.undealt = cards - state.piles.sum() - state.hidden_held.sum()
    return state


def pack(position: HirmuPosition) -> State:
    state, deck = State(), position.deck
    copies = defaultdict(list)
    for card, face in enumerate(deck.cards):
        copies[face.name].append(card)
    state.players = len(position.players)
    state.cards, state.undealt = len(deck.cards), position.undealt
    state.mode = MODES.index(position.mode)
    state.full_hand = CLAN_HAND if position.mode == "clan" else position.hand_size
    state.mover = NOBODY if position.to_move is None else position.to_move
    state.leader = NOBODY if position.leader is None else position.leader
    state.attribute = deck.attributes.index(position.attribute) if position.attribute else 0
    shown = [copies[name].pop() for player in position.players for name in listed(player.won)]
    state.live = mask_of(np.delete(np.arange(len(deck.cards)), shown))
    for seat, player in enumerate(position.players):
        state.piles[seat], state.won[seat] = player.pile, size(player.won)
        state.held[seat], state.hidden_held[seat] = len(listed(player.hand)), hidden(player.hand)
        state.laid[seat], state.hidden_laid[seat] = len(listed(player.laid)), hidden(player.laid)
        for pile, cards in ((player.hand, state.hands), (player.laid, state.plays)):
            cards[seat, : len(listed(pile))] = [copies[name].pop() for name in listed(pile)]
    unseen = [card for cards in copies.values() for card in cards]
    state.stock_size, state.stock[: len(unseen)] = len(unseen), unseen
    return state


def pack_move(position: HirmuPosition, move: Move) -> int:
    assert position.to_move is not None
    hand, slots = position.hand_of(position.to_move), 0
    for name in listed(move.cards) or hand:
        slots |= next(1 << slot for slot, held in enumerate(hand) if held == name and not slots & (1 << slot))
    attribute = position.deck.attributes.index(move.attribute) if move.attribute else 0
    return (attribute << SLOTS) | slots
