"""Hirmu playouts in which everyone follows the policy."""

from typing import Annotated, NamedTuple

from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world
from kibitz.kernels.hirmu.deck import Deck
from kibitz.kernels.hirmu.history import ShownTrick, likelihood_of, unlay, unsettle
from kibitz.kernels.hirmu.policy import AS_SEARCHED, AS_TRAINED, Manner, describe_move, describe_table, policy_move
from kibitz.kernels.hirmu.ranks import Survey
from kibitz.kernels.hirmu.rules import play
from kibitz.kernels.hirmu.state import NOBODY, State
from kibitz.kernels.hirmu.value import prospects
from kibitz.kernels.hirmu.weights import Networks, Policy
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs, evaluate
from kibitz.kernels.randomness import seed_world, to_shares
from kibitz.kernels.structs import Array, Doubles, Ints, overwrite
from kibitz.kernels.tally import add_result, add_sequel
from kibitz.kernels.types import UNIT, Batch, Moves, Tally
from kibitz.kernels.worlds import deal_of

MARGIN_WEIGHT = 0.15  # It steers play once the result is clear.
PLAY_OUT_FROM_TRICKS = 3
ByMove = Annotated[Doubles, "moves"]


class Tools(NamedTuple):
    """The deck, the networks, and one thread's room to ask them."""

    deck: Deck
    networks: Networks
    survey: Survey
    inputs: Inputs
    dealt: State
    played: State


class Outlook(NamedTuple):
    """The deals that worlds are taken from, and how many tricks a playout looks ahead."""

    deals: Ints
    tricks: int


def new_tools(deck: Deck, networks: Networks) -> Tools:
    return Tools(deck, networks, Survey(), Inputs(), State(), State())


@inlined
def worth_of(win: float, margin: float, spread: float) -> float:
    """Roughly in cards, however many are left."""
    return 2 * spread * win + MARGIN_WEIGHT * margin


@inlined
def _won_by_rivals(state: State, seat: int) -> int:
    cards: int = -state.won[seat]
    for other in range(state.players):
        cards += state.won[other]
    return cards


@inner
def look_ahead(
    state: State, move: int, tricks: int, rivals: Policy, manner: Manner, tools: Tools
) -> tuple[float, float, bool]:
    """The mover's prospects after so many tricks, or at the end if that is near; and whether it took this trick.

    In this trick the rivals lay in that `manner`.
    """
    seat, deck, (policy, value), survey, inputs = state.mover, tools.deck, tools.networks, tools.survey, tools.inputs
    before, took, watching = _won_by_rivals(state, seat), False, True
    play(state, deck, move)
    while state.mover != NOBODY:
        if watching and state.leader == NOBODY:
            took, watching = _won_by_rivals(state, seat) == before, False
        tricks -= state.leader == NOBODY
        ending = state.undealt < state.players and state.held[seat] + state.piles[seat] <= PLAY_OUT_FROM_TRICKS
        if tricks <= 0 and state.leader == NOBODY and not ending:
            break
        its_policy = policy if state.mover == seat else rivals
        play(state, deck, policy_move(state, deck, its_policy, survey, inputs, manner if watching else AS_TRAINED))
    win, margin = prospects(state, deck, seat, value, survey, inputs)
    return win, margin, _won_by_rivals(state, seat) == before if watching else took


@kernel
def add_likelihoods(root: State, past: Array[ShownTrick], deals: Batch, likelihoods: Doubles, tools: Tools) -> None:
    """Of the last trick in `past`, which has the latest ones, newest first. With none, of the trick in progress."""
    state, deck, policy = tools.dealt, tools.deck, tools.networks.policy
    for deal in range(deals.first, deals.end):
        if likelihoods[deal]:
            overwrite(state, root)
            deal_world(state, root, deck, deals.seed, deal)
            for index in range(len(past)):
                for seat in range(state.players):
                    unlay(state, seat)
                unsettle(state, deck, past[index])
            likelihoods[deal] *= likelihood_of(state, root, deck, policy, tools.survey, tools.inputs)


@kernel
def add_playouts(root: State, moves: Moves, worlds: Batch, tally: Tally, outlook: Outlook, tools: Tools) -> None:
    dealt, played = tools.dealt, tools.played
    for world in range(worlds.first, worlds.end):
        overwrite(dealt, root)
        deal_world(dealt, root, tools.deck, worlds.seed, deal_of(outlook.deals, world))
        seed_world(dealt, ~worlds.seed, world)
        for index in range(len(moves)):
            overwrite(played, dealt)
            win, margin, took = look_ahead(
                played, moves[index], outlook.tricks, tools.networks.policy, AS_SEARCHED, tools
            )
            add_result(tally, index, int(win * UNIT), int(margin * UNIT))
            add_sequel(tally, index, not took, took)


@kernel
def policy_chances(root: State, moves: Moves, chances: ByMove, manner: Manner, tools: Tools) -> None:
    """How often the policy makes each move, in a view."""
    state = tools.dealt
    overwrite(state, root)
    for seat in range(state.players):  # Only the counts are read.
        state.held[seat] += state.hidden_held[seat]
        state.laid[seat] += state.hidden_laid[seat]
    describe_table(state, tools.deck, tools.survey, tools.inputs)
    for index in range(len(moves)):
        takes = describe_move(state, tools.deck, tools.survey, tools.inputs, moves[index])
        chances[index] = manner.power * evaluate(tools.networks.policy, tools.inputs)[0] + manner.keenness * takes
    to_shares(chances, len(moves))
