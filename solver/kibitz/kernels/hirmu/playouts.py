"""Hirmu played at random: whole games, and the rest of one trick."""

from typing import Annotated

from kibitz.kernels.bits import widened
from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.deck import NO_CLAN, Deck
from kibitz.kernels.hirmu.ranks import MOST_MOVES
from kibitz.kernels.hirmu.rules import clan_slots, compare, lay, list_moves, play
from kibitz.kernels.hirmu.state import CLAN, NOBODY, SLOTS, State
from kibitz.kernels.marks import inner
from kibitz.kernels.randomness import choose
from kibitz.kernels.structs import Ints, Struct, overwrite
from kibitz.kernels.tally import add_result, add_wins, result_of
from kibitz.kernels.types import Batch, Moves, Tally


@inner
def _play_out(state: State, deck: Deck) -> int:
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
def flat_playouts(root: State, state: State, moves: Moves, worlds: Batch, tally: Tally, deck: Deck) -> None:
    for world in range(worlds.first, worlds.end):
        for index in range(len(moves)):
            overwrite(state, root)
            deal_world(state, root, deck, worlds.seed, world)
            play(state, deck, moves[index])
            _play_out(state, deck)
            win, margin = result_of(state.won, state.players, root.mover)
            add_result(tally, index, win, margin)


@kernel
def random_games(root: State, state: State, games: Batch, wins: Ints, deck: Deck) -> int:
    made = 0
    for game in range(games.first, games.end):
        overwrite(state, root)
        deal_world(state, root, deck, games.seed, game)
        made += _play_out(state, deck)
        add_wins(wins, state.won, state.players)
    return made


class Trick(Struct):
    """Room for the rivals' plays, and for each move against them."""

    state: State
    trial: State
    options: Annotated[Ints, MOST_MOVES]


@kernel
def random_tricks(root: State, trick: Trick, moves: Ints, worlds: Batch, ways: Ints, deck: Deck) -> None:
    """Add to each move's `ways` those in which the rivals could lay and lose, and to the last entry all their ways."""
    state, seat = trick.state, root.mover
    for world in range(worlds.first, worlds.end):
        overwrite(state, root)
        deal_world(state, root, deck, worlds.seed, world)
        weight, leading = 1, state.leader == NOBODY
        state.leader = seat
        for rival in range(state.players):
            if rival != seat and state.held[rival] and not state.laid[rival]:
                state.mover = rival
                choices = list_moves(state, deck, trick.options)
                weight *= choices
                lay(state, trick.options[choose(state, choices)])
        state.mover, state.leader = seat, NOBODY if leading else seat
        for index in range(len(moves)):
            overwrite(trick.trial, state)
            lay(trick.trial, moves[index])
            takes = True
            for rival in range(state.players):
                takes &= not state.laid[rival] or compare(trick.trial, deck, seat, rival) > 0
            ways[index] += weight * takes
        ways[len(moves)] += weight
