"""The value network: a seat's prospects as a trick starts, with every hand open. Each rival is a part of its inputs."""

import math

from kibitz.kernels.bits import count_bits
from kibitz.kernels.hirmu.deck import Deck
from kibitz.kernels.hirmu.policy import UNDEALT_ROUGHLY, cards_left
from kibitz.kernels.hirmu.ranks import Survey, count_among, rank_hand
from kibitz.kernels.hirmu.rules import clan_slots
from kibitz.kernels.hirmu.state import MODES, NOBODY, SLOTS, State
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import (
    FIRST_PART,
    MARGIN_SCALE,
    WHOLE,
    Inputs,
    Rows,
    begin,
    chance_of,
    evaluate,
    network_rows,
    note,
    note_scaled,
)
from kibitz.kernels.structs import Floats
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import UNIT
from kibitz_models.hirmu.position import SEATS

_hand = Rows()
HELD = _hand.reserve(SLOTS + 1)
LEADS, BEST, MEAN, PEAK, SPECIALS, MATES, MATES_MEAN = range(_hand.reserve(7), _hand.used)
HAND_ROWS = _hand.used

_bank = Rows()
OWN_HAND, RIVAL_HAND = _bank.reserve(HAND_ROWS), _bank.reserve(HAND_ROWS)
OUTPUTS = _bank.reserve(2)
UNDEALT = _bank.reserve(8)
LEAD, LEAD_IN_REACH, RIVAL_LEAD, RIVAL_NEARNESS, NEARNESS, HAND_SIZE = range(_bank.reserve(6), _bank.used)
BANK_ROWS = _bank.used

_all = network_rows()
BANKS = len(MODES) * len(SEATS)
FIRST_BANK = _all.reserve(BANKS, BANK_ROWS)
VALUE_ROWS = _all.used
_FEWEST_PLAYERS, _SEAT_COUNTS = SEATS[0], len(SEATS)


@inlined
def spread_of(state: State) -> float:
    """In proportion to how far the rest of the game may move a lead, in cards."""
    return 1.5 * math.sqrt(cards_left(state))


@inlined
def _lead(state: State, seat: int) -> float:
    return result_of(state.won, state.players, seat)[1] / UNIT


@inner
def _describe_hand(state: State, deck: Deck, seat: int, survey: Survey, inputs: Inputs, target: int, base: int) -> None:
    """A card counts for more, the fewer are left."""
    rank_hand(state, deck, seat, survey)
    best = mean = peak = mates_mean = 0.0
    specials = mates = 0
    for slot in range(state.held[seat]):
        best, mean, peak = (
            best + survey.best[slot] - 0.65,
            mean + survey.mean[slot] - 0.5,
            peak + survey.best[slot] ** 6,
        )
        specials += deck.special[state.hands[seat, slot]]
        if count_bits(clan_slots(state, deck, seat, slot)) > 1:
            mates, mates_mean = mates + 1, mates_mean + survey.mean[slot] - 0.5
    weight = 4 / spread_of(state)
    note(inputs, target, base + HELD + state.held[seat])
    note_scaled(inputs, target, base + LEADS, weight * (seat == state.mover))
    note_scaled(inputs, target, base + BEST, weight * best)
    note_scaled(inputs, target, base + MEAN, weight * mean)
    note_scaled(inputs, target, base + PEAK, weight * peak / 2)
    note_scaled(inputs, target, base + SPECIALS, weight * specials)
    note_scaled(inputs, target, base + MATES, weight * mates / 2)
    note_scaled(inputs, target, base + MATES_MEAN, weight * mates_mean)


@inner
def _describe(state: State, deck: Deck, seat: int, survey: Survey, inputs: Inputs) -> None:
    for word in range(deck.words):
        survey.others[word] = state.live[word]
    survey.other_count = count_among(survey, deck, survey.others)
    base = FIRST_BANK + (state.mode * _SEAT_COUNTS + state.players - _FEWEST_PLAYERS) * BANK_ROWS
    spread, lead = spread_of(state), _lead(state, seat)
    begin(inputs, state.players - 1, base + OUTPUTS)
    note(inputs, WHOLE, base + UNDEALT + UNDEALT_ROUGHLY[state.undealt])
    note_scaled(inputs, WHOLE, base + LEAD, min(max(lead / spread, -5), 5))
    note_scaled(inputs, WHOLE, base + LEAD_IN_REACH, min(max(lead / cards_left(state), -1.2), 1.2))
    note_scaled(inputs, WHOLE, base + NEARNESS, 4 / spread)
    note_scaled(inputs, WHOLE, base + HAND_SIZE, state.full_hand / SLOTS)
    _describe_hand(state, deck, seat, survey, inputs, WHOLE, base + OWN_HAND)
    for step in range(state.players - 1):
        rival, part = (seat + 1 + step) % state.players, FIRST_PART + step
        note_scaled(inputs, part, base + RIVAL_LEAD, min(max((state.won[rival] - state.won[seat]) / spread, -5), 5))
        note_scaled(inputs, part, base + RIVAL_NEARNESS, 4 / spread)
        _describe_hand(state, deck, rival, survey, inputs, part, base + RIVAL_HAND)


@inner
def prospects(
    state: State, deck: Deck, seat: int, value: Floats, survey: Survey, inputs: Inputs
) -> tuple[float, float]:
    """The share of the win, and the final margin. The second output is the margin's change, in spreads."""
    if state.mover == NOBODY:
        win, margin = result_of(state.won, state.players, seat)
        return win / UNIT, margin / UNIT
    _describe(state, deck, seat, survey, inputs)
    odds, change = evaluate(value, inputs)
    return chance_of(odds), _lead(state, seat) + change / MARGIN_SCALE * spread_of(state)
