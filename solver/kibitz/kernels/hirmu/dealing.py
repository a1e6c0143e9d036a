"""Between a seat's view and the worlds that agree with it."""

from kibitz.kernels.bits import count_bits, widened
from kibitz.kernels.hirmu.deck import NO_CLAN, Deck
from kibitz.kernels.hirmu.rules import draw, take_from_stock
from kibitz.kernels.hirmu.state import SLOTS, State
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.randomness import deal_number, seed_world


@inlined
def _mark_stock(state: State, deck: Deck) -> None:
    for word in range(deck.words):
        state.in_stock[word] = 0
    for index in range(state.stock_size):
        card = widened(state.stock[index])
        state.in_stock[card >> 6] |= 1 << (card & 63)


@inlined
def _clan_mates(state: State, deck: Deck, card: int) -> int:
    """In the stock, with the card itself."""
    count = 0
    for word in range(deck.words):
        count += count_bits(state.in_stock[word] & deck.mates[card, word])
    return count


@inlined
def _deal_one_clan(state: State, deck: Deck, seat: int, count: int) -> bool:
    """Any set of `count` unseen cards of one clan, all equally likely. False if there is none."""
    total, clan = 0.0, NO_CLAN
    _mark_stock(state, deck)
    for index in range(state.stock_size):
        sets, mates = 1.0, _clan_mates(state, deck, widened(state.stock[index]))
        for taken in range(1, count):
            sets *= max(mates - taken, 0)
        total += sets
        if sets and deal_number(state, 1 << 30) * total < sets * (1 << 30):
            clan = deck.clan[state.stock[index]]
    while clan != NO_CLAN and state.laid[seat] < count:
        index = deal_number(state, state.stock_size)
        if deck.clan[state.stock[index]] == clan:
            state.plays[seat, state.laid[seat]] = take_from_stock(state, index)
            state.laid[seat] += 1
    return clan != NO_CLAN


@inlined
def _deal_face_down_plays(state: State, root: State, deck: Deck) -> bool:
    """The largest sets go first. False if an early one left no clan for a later one."""
    state.stock_size = root.stock_size
    for seat in range(state.players):
        state.laid[seat] = root.laid[seat]
    for count in range(SLOTS, 0, -1):
        for seat in range(state.players):
            if root.hidden_laid[seat] == count == 1:
                state.plays[seat, 0] = take_from_stock(state, deal_number(state, state.stock_size))
                state.laid[seat] = 1
            elif root.hidden_laid[seat] == count and not _deal_one_clan(state, deck, seat, count):
                return False
    return True


@inner
def deal_world(state: State, root: State, deck: Deck, seed: int, world: int) -> None:
    """Deal the hidden cards of a copy of `root` as the numbered world has them."""
    seed_world(state, seed, world)
    while not _deal_face_down_plays(state, root, deck):
        continue
    for seat in range(state.players):
        draw(state, seat, root.hidden_held[seat])
