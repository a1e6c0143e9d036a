"""How likely a deal makes the plays that were seen, in this trick and in those before it."""

from typing import Annotated

from kibitz.kernels.bits import widened
from kibitz.kernels.hirmu.deck import Deck
from kibitz.kernels.hirmu.policy import AS_SEARCHED, weigh_moves
from kibitz.kernels.hirmu.ranks import Survey
from kibitz.kernels.hirmu.rules import winner_of
from kibitz.kernels.hirmu.state import NOBODY, SLOTS, BySeat, State
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs
from kibitz.kernels.structs import Floats, Int16s, Struct
from kibitz_models.hirmu.position import SEATS

SURPRISE = 0.05  # The likelihood of a play that the policy would never make. People do.


class ShownTrick(Struct):
    leader: int
    attribute: int
    laid: BySeat
    plays: Annotated[Int16s, SEATS[-1], SLOTS]


@inner
def unsettle(state: State, deck: Deck, trick: ShownTrick) -> None:
    """From the start of a trick, back to when all the cards of the one before it lay on the table."""
    state.leader, state.attribute = trick.leader, trick.attribute
    for seat in range(state.players):
        state.laid[seat] = laid = trick.laid[seat]
        for slot in range(laid):
            state.plays[seat, slot] = card = widened(trick.plays[seat, slot])
            state.live[card >> 6] |= 1 << (card & 63)
    winner = winner_of(state, deck)
    for seat in range(state.players):
        state.won[seat if winner == NOBODY else winner] -= state.laid[seat]


@inlined
def unlay(state: State, seat: int) -> None:
    """The seat's play goes back to the end of its hand."""
    for slot in range(state.laid[seat]):
        state.hands[seat, state.held[seat] + slot] = state.plays[seat, slot]
    state.held[seat], state.laid[seat] = state.held[seat] + state.laid[seat], 0


@inner
def likelihood_of(state: State, root: State, deck: Deck, policy: Floats, survey: Survey, inputs: Inputs) -> float:
    """Take back a trick's plays one by one. Returns the likelihood of those from hands that `root` hides."""
    likelihood, leader = 1.0, state.leader
    for step in range(state.players - 1, -1, -1):
        seat = (leader + step) % state.players
        laid, held = state.laid[seat], state.held[seat]
        unlay(state, seat)
        if laid and root.hidden_laid[seat] + root.hidden_held[seat]:
            state.mover, state.leader = seat, leader if step else NOBODY
            move = (0 if step else state.attribute << SLOTS) | (((1 << laid) - 1) << held)
            count = weigh_moves(state, deck, policy, survey, inputs, AS_SEARCHED)
            for index in range(count):
                likelihood *= survey.chances[index] + SURPRISE / count if survey.moves[index] == move else 1.0
    return likelihood
