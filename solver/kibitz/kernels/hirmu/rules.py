"""The rules of Hirmu on a packed state. One-card followers lay their top card as a move of their own."""

from kibitz.kernels.bits import count_bits, has_bit, next_subset, widened
from kibitz.kernels.hirmu.deck import NO_CLAN, Deck
from kibitz.kernels.hirmu.state import CLAN, MULTI_CARD, NOBODY, SLOTS, State
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.randomness import deal_number
from kibitz.kernels.structs import Ints


@inlined
def strike_out(cards: Ints, card: int) -> None:
    cards[card >> 6] &= ~(1 << (card & 63))


@inlined
def take_from_stock(state: State, index: int) -> int:
    """It moves to just past the end, so that a draw can be undone."""
    state.stock_size -= 1
    card = widened(state.stock[index])
    state.stock[index], state.stock[state.stock_size] = state.stock[state.stock_size], card
    return card


@inner
def draw(state: State, seat: int, count: int) -> None:
    for _ in range(count):
        state.hands[seat, state.held[seat]] = take_from_stock(state, deal_number(state, state.stock_size))
        state.held[seat] += 1


@inner
def compare(state: State, deck: Deck, first: int, second: int) -> int:
    """Over 0 if the first seat's play beats the second's, and 0 for a full tie."""
    ours, theirs = deck.special[state.plays[first, 0]], deck.special[state.plays[second, 0]]
    if ours or theirs:
        return int(ours - theirs)
    attribute = state.attribute
    for _ in range(deck.attributes):
        ours = theirs = 0
        for slot in range(state.laid[first]):
            ours += deck.values[state.plays[first, slot], attribute]
        for slot in range(state.laid[second]):
            theirs += deck.values[state.plays[second, slot], attribute]
        attribute = attribute + 1 if attribute + 1 < deck.attributes else 0
        if ours != theirs:
            return 1 if ours > theirs else -1
    return 0


@inlined
def winner_of(state: State, deck: Deck) -> int:
    best, tied = state.leader, False
    for seat in range(state.players):
        if state.laid[seat] and seat != state.leader:
            result = compare(state, deck, seat, best)
            if result >= 0:
                best, tied = seat, result == 0
    return NOBODY if tied else int(best)


@inner
def _holders(state: State) -> int:
    count = 0
    for seat in range(state.players):
        count += state.held[seat] + state.piles[seat] > 0
    return count


@inlined
def _refill(state: State) -> None:
    full = state.full_hand if state.mode == CLAN else 0
    if state.mode == MULTI_CARD and _holders(state) == 0:
        full = min(state.full_hand, state.undealt // state.players)
    for step in range(state.players):
        seat = (state.leader + step) % state.players
        count = max(0, min(full - state.held[seat], state.undealt))
        draw(state, seat, count)
        state.undealt -= count


@inner
def _give_turn(state: State, first: int, seats: int) -> bool:
    """To the first of so many seats that has cards, if there is one. It turns up a card if it needs to."""
    for step in range(seats):
        seat = (first + step) % state.players
        if state.held[seat] + state.piles[seat]:
            if not state.held[seat]:
                state.piles[seat] -= 1
                draw(state, seat, 1)
            state.mover = seat
            return True
    return False


@inlined
def _settle_trick(state: State, deck: Deck) -> None:
    winner = winner_of(state, deck)
    _refill(state)
    over = _holders(state) < 2
    for seat in range(state.players):
        left_over = state.held[seat] if over and state.mode == CLAN else 0
        state.won[seat if winner == NOBODY else winner] += state.laid[seat] + left_over
        for slot in range(state.laid[seat]):
            strike_out(state.live, widened(state.plays[seat, slot]))
        state.laid[seat] = 0
    first = state.leader if winner == NOBODY else winner
    state.leader = state.mover = NOBODY
    if not over:
        _give_turn(state, first, state.players)


@inner
def clan_slots(state: State, deck: Deck, seat: int, slot: int) -> int:
    """The slots whose cards could be laid with this one, and its own."""
    slots, clan = 1 << slot, deck.clan[state.hands[seat, slot]]
    if state.mode == CLAN and clan != NO_CLAN:
        for other in range(state.held[seat]):
            slots |= (deck.clan[state.hands[seat, other]] == clan) << other
    return slots


@inner
def list_moves(state: State, deck: Deck, moves: Ints) -> int:
    """Write the mover's moves into `moves`, and return how many there are. Copies of a card make repeats."""
    plays = 0
    for slot in range(state.held[state.mover]):
        earlier = mates = clan_slots(state, deck, state.mover, slot) & ((1 << slot) - 1)
        for _ in range(1 << count_bits(earlier)):
            moves[plays] = (1 << slot) | mates
            plays += 1
            mates = next_subset(mates, earlier)
    attributes = deck.attributes if state.leader == NOBODY else 1
    for attribute in range(1, attributes):
        for index in range(plays):
            moves[attribute * plays + index] = (attribute << SLOTS) | moves[index]
    return int(attributes * plays)


@inlined
def lay(state: State, move: int) -> None:
    """The mover's cards go down. The turn does not pass."""
    seat, kept = state.mover, 0
    if state.leader == NOBODY:
        state.leader, state.attribute = seat, move >> SLOTS
    for slot in range(state.held[seat]):
        if has_bit(move, slot):
            state.plays[seat, state.laid[seat]] = state.hands[seat, slot]
            state.laid[seat] += 1
        else:
            state.hands[seat, kept] = state.hands[seat, slot]
            kept += 1
    state.held[seat] = kept


@inner
def play(state: State, deck: Deck, move: int) -> None:
    seat = state.mover
    lay(state, move)
    if not _give_turn(state, seat + 1, (state.leader - seat - 1) % state.players):
        _settle_trick(state, deck)
