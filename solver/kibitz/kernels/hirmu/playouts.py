"""Hirmu worlds, played to the end: any card, led on its best attribute, with its clan half the time."""

from kibitz.kernels.hirmu.rules import draw, play, take_from_stock
from kibitz.kernels.hirmu.state import BEST_COLUMN, CLAN, CLAN_COLUMN, NOBODY, SLOTS
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.randomness import choose, deal_number, seed_world
from kibitz.kernels.tally import add_result, add_wins, result_of
from kibitz.kernels.types import Ints, Record, Records


@inlined
def _clan_mates(state: Record, deck: Ints, clan: int) -> int:
    count = 0
    for index in range(state.stock_size):
        count += deck[state.stock[index], CLAN_COLUMN] == clan
    return count if clan != NOBODY else 0


@inlined
def _deal_one_clan(state: Record, deck: Ints, seat: int, count: int) -> bool:
    """Any set of `count` unseen cards of one clan, all equally likely. False if there is none."""
    total, clan = 0.0, NOBODY
    for index in range(state.stock_size):
        sets, mates = 1.0, _clan_mates(state, deck, deck[state.stock[index], CLAN_COLUMN])
        for taken in range(1, count):
            sets *= max(mates - taken, 0)
        total += sets
        if sets and deal_number(state, 1 << 30) * total < sets * (1 << 30):
            clan = deck[state.stock[index], CLAN_COLUMN]
    while clan != NOBODY and state.laid[seat] < count:
        index = deal_number(state, state.stock_size)
        if deck[state.stock[index], CLAN_COLUMN] == clan:
            state.plays[seat, state.laid[seat]] = take_from_stock(state, index)
            state.laid[seat] += 1
    return clan != NOBODY


@inlined
def _deal_face_down_plays(state: Record, root: Record, deck: Ints) -> bool:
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
def deal_world(state: Record, root: Record, deck: Ints, seed: int, world: int) -> None:
    seed_world(state, seed, world)
    state.mover = root.mover
    state.leader = root.leader
    state.attribute = root.attribute
    state.undealt = root.undealt
    for index in range(root.stock_size):
        state.stock[index] = root.stock[index]
    for seat in range(state.players):
        state.held[seat] = root.held[seat]
        state.piles[seat] = root.piles[seat]
        state.won[seat] = root.won[seat]
        for slot in range(SLOTS):
            state.hands[seat, slot], state.plays[seat, slot] = root.hands[seat, slot], root.plays[seat, slot]
    while not _deal_face_down_plays(state, root, deck):
        continue
    for seat in range(state.players):
        draw(state, seat, root.hidden_held[seat])


@inner
def _play_out(state: Record, deck: Ints) -> int:
    made = 0
    while state.mover != NOBODY:
        seat = state.mover
        first = choose(state, state.held[seat])
        card, slots = state.hands[seat, first], 1 << first
        if state.mode == CLAN and deck[card, CLAN_COLUMN] != NOBODY and choose(state, 2):
            for slot in range(state.held[seat]):
                slots |= (deck[state.hands[seat, slot], CLAN_COLUMN] == deck[card, CLAN_COLUMN]) << slot
        play(state, deck, (deck[card, BEST_COLUMN] << SLOTS) | slots)
        made += 1
    return made


@kernel
def playouts(
    root: Records, scratch: Records, moves: Ints, seed: int, first: int, count: int, tally: Ints, deck: Ints
) -> None:
    state = scratch[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            deal_world(state, root[0], deck, seed, world)
            play(state, deck, moves[index])
            _play_out(state, deck)
            win, margin = result_of(state.won, state.players, root[0].mover)
            add_result(tally, index, win, margin)


@kernel
def random_games(root: Records, scratch: Records, seed: int, first: int, count: int, wins: Ints, deck: Ints) -> int:
    state, made = scratch[0], 0
    for world in range(first, first + count):
        deal_world(state, root[0], deck, seed, world)
        made += _play_out(state, deck)
        add_wins(wins, state.won, state.players)
    return made
