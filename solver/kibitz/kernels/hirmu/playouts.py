"""Hirmu played at random: whole games, and the rest of one trick."""

from kibitz.kernels.bits import widened
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.deck import NO_CLAN
from kibitz.kernels.hirmu.rules import clan_slots, compare, lay, list_moves, play
from kibitz.kernels.hirmu.state import CLAN, NOBODY, SLOTS
from kibitz.kernels.jit import inner, kernel
from kibitz.kernels.randomness import choose
from kibitz.kernels.tally import add_result, add_wins, result_of
from kibitz.kernels.types import Ints, Record, Records


@inner
def _play_out(state: Record, deck: Record) -> int:
    """Any card, led on its best attribute, with its clan half the time."""
    made = 0
    while state.mover != NOBODY:
        first = choose(state, state.held[state.mover])
        card, slots = state.hands[state.mover, first], 1 << first
        if state.mode == CLAN and deck.clan[card] != NO_CLAN and choose(state, 2):
            slots = clan_slots(state, deck, state.mover, first)
        play(state, deck, (widened(deck.best_attribute[card]) << SLOTS) | slots)
        made += 1
    return made


@kernel
def flat_playouts(
    root: Records, scratch: Records, moves: Ints, seed: int, first: int, count: int, tally: Ints, decks: Records
) -> None:
    state, deck = scratch[0], decks[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            scratch[0] = root[0]
            deal_world(state, root[0], deck, seed, world)
            play(state, deck, moves[index])
            _play_out(state, deck)
            win, margin = result_of(state.won, state.players, root[0].mover)
            add_result(tally, index, win, margin)


@kernel
def random_games(root: Records, scratch: Records, seed: int, first: int, count: int, wins: Ints, decks: Records) -> int:
    state, made = scratch[0], 0
    for world in range(first, first + count):
        scratch[0] = root[0]
        deal_world(state, root[0], decks[0], seed, world)
        made += _play_out(state, decks[0])
        add_wins(wins, state.won, state.players)
    return made


@kernel
def random_tricks(
    root: Records, states: Records, moves: Ints, first: int, count: int, ways: Ints, decks: Records, options: Ints
) -> None:
    """Add to each move's `ways` those in which the rivals could lay and lose, and to the last entry all their ways."""
    state, deck, seat = states[0], decks[0], root[0].mover
    for world in range(first, first + count):
        states[0] = root[0]
        deal_world(state, root[0], deck, 0, world)
        weight, leading = 1, state.leader == NOBODY
        state.leader = seat
        for rival in range(state.players):
            if rival != seat and state.held[rival] and not state.laid[rival]:
                state.mover = rival
                choices = list_moves(state, deck, options)
                weight *= choices
                lay(state, options[choose(state, choices)])
        state.mover, state.leader = seat, NOBODY if leading else seat
        for index in range(len(moves)):
            states[1] = states[0]
            lay(states[1], moves[index])
            takes = True
            for rival in range(state.players):
                takes &= not state.laid[rival] or compare(states[1], deck, seat, rival) > 0
            ways[index] += weight * takes
        ways[-1] += weight
