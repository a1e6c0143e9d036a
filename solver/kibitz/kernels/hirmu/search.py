"""Hirmu playouts in which everyone follows the policy, and the mix that their results call for."""

import math

import numpy as np

from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.policy import describe_move, describe_table, policy_move, weigh_moves
from kibitz.kernels.hirmu.ranks import SURVEY
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.state import NOBODY, SLOTS, STATE
from kibitz.kernels.hirmu.value import prospects, spread_of
from kibitz.kernels.hirmu.weights import Networks
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.network import evaluate, new_inputs
from kibitz.kernels.randomness import seed_world, to_shares
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Doubles, Floats, Ints, Record, Records
from kibitz.kernels.worlds import deal_of

MARGIN_WEIGHT = 0.15  # It steers play once the result is clear.
SURPRISE = 0.03  # The likelihood of a play that the policy would never make. People do.
PLAY_OUT_FROM_TRICKS = 3
FINALISTS = 5  # The moves that a mix is made of.
LEAST_TEMPERATURE, NOISE = 0.02, 0.5  # In cards; the second for one world.

Tools = tuple[Records, Floats, Floats, Records, Records, Records]  # The deck, the two networks, and scratch space.


def new_tools(decks: Records, networks: Networks) -> Tools:
    return decks, *networks, np.empty(1, SURVEY), new_inputs(), np.empty(1, STATE)


@inlined
def worth_of(win: float, margin: float, spread: float) -> float:
    """Roughly in cards, however many are left."""
    return 2 * spread * win + MARGIN_WEIGHT * margin


@inlined
def _won_by_rivals(state: Record, seat: int) -> int:
    cards: int = -state.won[seat]
    for other in range(state.players):
        cards += state.won[other]
    return cards


@inner
def look_ahead(
    state: Record,
    deck: Record,
    move: int,
    tricks: int,
    policy: Floats,
    rivals: Floats,
    value: Floats,
    survey: Record,
    inputs: Record,
) -> tuple[float, float, bool]:
    """The mover's prospects after so many tricks, or at the end if that is near; and whether it took this trick."""
    seat = state.mover
    before, took, watching = _won_by_rivals(state, seat), False, True
    play(state, deck, move)
    while state.mover != NOBODY:
        if watching and state.leader == NOBODY:
            took, watching = _won_by_rivals(state, seat) == before, False
        tricks -= state.leader == NOBODY
        ending = state.undealt < state.players and state.held[seat] + state.piles[seat] <= PLAY_OUT_FROM_TRICKS
        if tricks <= 0 and state.leader == NOBODY and not ending:
            break
        play(state, deck, policy_move(state, deck, policy if state.mover == seat else rivals, survey, inputs))
    win, margin = prospects(state, deck, seat, value, survey, inputs)
    return win, margin, _won_by_rivals(state, seat) == before if watching else took


@inner
def _likelihood(state: Record, root: Record, deck: Record, policy: Floats, survey: Record, inputs: Record) -> float:
    """Of the face-down plays of a world, which are taken back one by one."""
    likelihood = 1.0
    for step in range(state.players - 1, -1, -1):
        seat = (root.leader + step) % state.players
        laid, held = state.laid[seat], state.held[seat]
        for slot in range(laid):
            state.hands[seat, held + slot] = state.plays[seat, slot]
        state.held[seat], state.laid[seat] = held + laid, 0
        if laid and root.hidden_laid[seat] + root.hidden_held[seat]:
            state.mover, state.leader = seat, root.leader if step else NOBODY
            move = (0 if step else root.attribute << SLOTS) | (((1 << laid) - 1) << held)
            count = weigh_moves(state, deck, policy, survey, inputs)
            for index in range(count):
                likelihood *= survey.chances[index] + SURPRISE / count if survey.moves[index] == move else 1.0
    return likelihood


@kernel
def add_likelihoods(
    root: Records, scratch: Records, seed: int, first: int, count: int, likelihoods: Doubles, tools: Tools
) -> None:
    decks, policy, _, surveys, inputs, _ = tools
    for deal in range(first, first + count):
        scratch[0] = root[0]
        deal_world(scratch[0], root[0], decks[0], seed, deal)
        likelihoods[deal] = _likelihood(scratch[0], root[0], decks[0], policy, surveys[0], inputs[0])


@kernel
def add_playouts(
    root: Records,
    scratch: Records,
    moves: Ints,
    seed: int,
    first: int,
    count: int,
    tally: Ints,
    deals: Ints,
    tricks: int,
    tools: Tools,
) -> None:
    decks, policy, value, surveys, inputs, dealt = tools
    for world in range(first, first + count):
        dealt[0] = root[0]
        deal_world(dealt[0], root[0], decks[0], seed, deal_of(deals, world))
        seed_world(dealt[0], ~seed, world)
        for index in range(len(moves)):
            scratch[0] = dealt[0]
            win, margin, took = look_ahead(
                scratch[0], decks[0], moves[index], tricks, policy, policy, value, surveys[0], inputs[0]
            )
            add_result(tally, index, int(win * UNIT), int(margin * UNIT))
            add_sequel(tally, index, not took, took)


@kernel
def policy_chances(root: Records, moves: Ints, chances: Doubles, tools: Tools) -> None:
    """How often the policy makes each move, in a copy of a view."""
    decks, policy, _, surveys, inputs, _ = tools
    state = root[0]
    for seat in range(state.players):  # Only the counts are read.
        state.held[seat] += state.hidden_held[seat]
        state.laid[seat] += state.hidden_laid[seat]
    describe_table(state, decks[0], surveys[0], inputs[0])
    for index in range(len(moves)):
        describe_move(state, decks[0], surveys[0], inputs[0], moves[index])
        chances[index], _ = evaluate(policy, inputs[0])
    to_shares(chances, len(moves))


@kernel
def mix(root: Records, chances: Doubles, wins: Doubles, margins: Doubles, worlds: int) -> None:
    """Lean the policy's `chances` towards the moves that did best, and the further the more worlds there were.

    Always making the best move would win most against the policy, but could be read.
    """
    temperature = LEAST_TEMPERATURE + NOISE / math.sqrt(worlds)
    for index in range(len(chances)):
        worth = worth_of(wins[index], margins[index], spread_of(root[0]))
        chances[index] = math.log(chances[index] + 1e-9) + worth / temperature
    to_shares(chances, len(chances))
