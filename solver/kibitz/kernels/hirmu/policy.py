"""The policy: how often to make each move, from the mover's view. It sees ranks and counts, and knows no deck."""

import math
from typing import NamedTuple

import numpy as np

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.hirmu.deck import Deck
from kibitz.kernels.hirmu.ranks import (
    Survey,
    cards_under,
    count_among,
    count_fortes_under,
    find_tops,
    rank_hand,
    share_of,
    share_of_sets,
)
from kibitz.kernels.hirmu.rules import clan_slots, list_moves, strike_out
from kibitz.kernels.hirmu.state import CLAN, MODES, NOBODY, SLOT_MASK, SLOTS, State
from kibitz.kernels.lanes import dot, gated, row
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import (
    FIRST_PART,
    WHOLE,
    Inputs,
    Rows,
    begin,
    last_layer,
    network_rows,
    note,
    note_scaled,
    plus_rows,
    sum_of_rows,
)
from kibitz.kernels.randomness import pick, to_shares
from kibitz.kernels.structs import Floats
from kibitz_models.hirmu.deck import MAX_CARDS
from kibitz_models.hirmu.position import SEATS
from kibitz_models.hirmu.trick import MOST_TOGETHER

UNDEALT_ROUGHLY = np.digitize(np.arange(MAX_CARDS + 1), [1, 2, 3, 5, 8, 13, 25])


class Manner(NamedTuple):
    """A move's log-chance is `power` times the policy's, plus `keenness` times its chance against random cards."""

    power: float
    keenness: float


AS_TRAINED = Manner(1.0, 0.0)
# A player who searches strays from the policy, and takes more tricks. Both figures are fitted to Kibitz's moves.
AS_SEARCHED = Manner(0.25, 0.8)

_table = Rows()
HELD = _table.reserve(SLOTS + 1)
UNDEALT = _table.reserve(8)
TO_LAY = _table.reserve(SEATS[-1])  # Rivals who have yet to.
LARGEST_LAID = _table.reserve(MOST_TOGETHER + 1)
FEWEST_HELD = _table.reserve(MOST_TOGETHER + 1)  # By a rival, with what it has laid.
AT_STAKE, LEAD, LEAD_IN_REACH, SPECIAL_RISK, HELD_BY_RIVALS, MATE_CHANCE, HAND_MEAN = range(
    _table.reserve(7), _table.used
)
TABLE_ROWS = _table.used

_bank = Rows(2 * TABLE_ROWS)  # The table is told to both layers.
OUTPUTS = _bank.reserve(2)
SIZE = _bank.reserve(MOST_TOGETHER + 1)
BETTER_HELD = _bank.reserve(4)  # Own cards that stay, and are better on this attribute.
CHEAPER_HELD = _bank.reserve(4)
MATES_LEFT = _bank.reserve(3)
CLAN_KEPT = _bank.reserve(MOST_TOGETHER + 1)  # The largest that stays; 0 for an empty hand.
BEATS_SETS = _bank.reserve(2)  # Of two, and of three.
SPECIAL, BEATS, TAKES, BEATS_ALL_HELD, KINSHIP, BEST_OTHER = range(_bank.reserve(6), _bank.used)
SPENT_BEST, SPENT_MEAN, SPENT_PEAK, KEPT_BEST, KEPT_MEAN, KEPT_TOP, KEPT_BOTTOM = range(_bank.reserve(7), _bank.used)
ROWS_OF_VERSION_1 = _bank.used
BEATEN_BY = _bank.reserve(5)  # How many unseen cards.
SURE_KEPT = _bank.reserve(3)  # Cards that stay, and beat every unseen one on some attribute.
BEATS_FORTES, FORTES, GAP_BELOW, KEPT_COVER, COVER_LOST = range(_bank.reserve(5), _bank.used)
BANK_ROWS = _bank.used

_all = network_rows()
BANKS = len(MODES) * 2 * 2  # By mode; for leading; for more than two players.
FIRST_BANK = _all.reserve(BANKS, BANK_ROWS)
POLICY_ROWS = _all.used


@inlined
def cards_left(state: State) -> int:
    """Those that are still to be won, or were set aside."""
    left: int = state.cards
    for seat in range(state.players):
        left -= state.won[seat]
    return left


@inlined
def _tell(inputs: Inputs, base: int, index: int, factor: float) -> None:
    note_scaled(inputs, FIRST_PART, base + index, factor)
    note_scaled(inputs, WHOLE, base + TABLE_ROWS + index, factor)


@inner
def describe_table(state: State, deck: Deck, survey: Survey, inputs: Inputs) -> None:
    """What all the mover's moves have in common."""
    seat, held = state.mover, state.held[state.mover]
    for word in range(deck.words):
        survey.others[word] = state.live[word]
    for slot in range(held):
        strike_out(survey.others, widened(state.hands[seat, slot]))
        survey.mates[slot] = clan_slots(state, deck, seat, slot)
    survey.other_count = count_among(survey, deck, survey.others)
    rank_hand(state, deck, seat, survey)
    find_tops(deck, survey, held)
    to_lay = largest = at_stake = rivals_hold = best_rival = 0
    fewest, strength = MOST_TOGETHER, 0.0
    for rival in range(state.players):
        if rival != seat:
            cards = state.held[rival] + state.laid[rival] or min(state.piles[rival], 1)
            to_lay += cards > 0 and not state.laid[rival]
            at_stake += max(state.laid[rival], min(cards, 1))
            largest, fewest = max(largest, state.laid[rival]), min(fewest, cards or fewest)
            rivals_hold, best_rival = rivals_hold + cards, max(best_rival, state.won[rival])
    for slot in range(held):
        strength += survey.mean[slot] - 0.5
    survey.rivals_hold, lead, left = rivals_hold, state.won[seat] - best_rival, cards_left(state)
    held_by_rivals = rivals_hold / max(survey.other_count, 1)
    base = FIRST_BANK + ((state.mode * 2 + (state.leader == NOBODY)) * 2 + (state.players > 2)) * BANK_ROWS
    begin(inputs, 1, base + OUTPUTS)
    _tell(inputs, base, HELD + held, 1.0)
    _tell(inputs, base, UNDEALT + UNDEALT_ROUGHLY[state.undealt], 1.0)
    _tell(inputs, base, TO_LAY + to_lay, 1.0)
    _tell(inputs, base, LEAD, min(max(lead / math.sqrt(left) / 2, -2), 2))
    _tell(inputs, base, LEAD_IN_REACH, min(max(lead / left, -1), 1))
    _tell(inputs, base, SPECIAL_RISK, min(count_among(survey, deck, deck.specials) * held_by_rivals, 2))
    _tell(inputs, base, HELD_BY_RIVALS, held_by_rivals)
    _tell(inputs, base, HAND_MEAN, 4 * strength / held)
    if state.mode == CLAN:
        _tell(inputs, base, LARGEST_LAID + largest, 1.0)
        _tell(inputs, base, FEWEST_HELD + fewest, 1.0)
        _tell(inputs, base, AT_STAKE, at_stake / 4)
        _tell(inputs, base, MATE_CHANCE, math.sqrt(deck.mate_chance) * 2)
    survey.base, survey.table_inputs = base, inputs.counts[FIRST_PART]


@inlined
def _describe_share(inputs: Inputs, index: int, share: float) -> None:
    note_scaled(inputs, FIRST_PART, index, 4 * share - 2)


@inlined
def _describe_alternatives(survey: Survey, inputs: Inputs, attribute: int, kept: int, beats: float) -> None:
    best_other, next_below, better = 0.0, 0.0, 0
    while kept:
        share, kept = survey.shares[lowest_bit(kept), attribute], without_lowest(kept)
        best_other, next_below = max(best_other, share), max(next_below, share if share <= beats else 0)
        better += share > beats
    _describe_share(inputs, survey.base + BEST_OTHER, best_other)
    _describe_share(inputs, survey.base + GAP_BELOW, beats - next_below)
    note(inputs, FIRST_PART, survey.base + BETTER_HELD + min(better, 3))


@inlined
def _describe_strength(state: State, deck: Deck, survey: Survey, inputs: Inputs, attribute: int, slots: int) -> float:
    """What the play beats, on the attribute that is named. Returns its chance against random cards."""
    base, seat, total = survey.base, state.mover, 0
    beats, special = survey.shares[lowest_bit(slots), attribute], deck.special[state.hands[seat, lowest_bit(slots)]]
    weakest = widened(deck.beats[state.hands[seat, lowest_bit(slots)], attribute])
    if state.mode == CLAN:
        for slot in range(state.held[seat]):
            total += deck.values[state.hands[seat, slot], attribute] * has_bit(slots, slot)
        if count_bits(slots) > 1:
            weakest = cards_under(deck, attribute, total)
            beats = share_of(survey, deck, attribute, weakest)
        for size in range(2, 4):
            _describe_share(
                inputs, base + BEATS_SETS + size - 2, special or share_of_sets(deck, attribute, total, size)
            )
    takes = 1.0
    for rival in range(state.players):
        if state.laid[rival] > 1:
            takes *= special or share_of_sets(deck, attribute, total, state.laid[rival])
        elif rival != seat and state.laid[rival] + state.held[rival] + state.piles[rival]:
            takes *= beats
    if special:
        note(inputs, FIRST_PART, base + SPECIAL)
    _describe_share(inputs, base + BEATS, beats)
    _describe_share(inputs, base + TAKES, takes)
    _describe_share(inputs, base + BEATS_ALL_HELD, beats**survey.rivals_hold)
    _describe_share(inputs, base + KINSHIP, deck.kinship[attribute])
    fortes = count_among(survey, deck, deck.fortes[attribute])
    beaten = count_fortes_under(survey, deck, attribute, weakest)
    _describe_share(inputs, base + BEATS_FORTES, (beaten + 0.5 * beats) / (fortes + 0.5))
    note_scaled(inputs, FIRST_PART, base + FORTES, min(fortes * deck.attributes / max(survey.other_count, 1), 3) - 1)
    note(inputs, FIRST_PART, base + BEATEN_BY + min(int((1 - beats) * survey.other_count + 0.5), 4))
    if state.held[seat] > count_bits(slots):
        _describe_alternatives(survey, inputs, attribute, ~slots & ((1 << state.held[seat]) - 1), float(beats))
    return takes


@inlined
def _describe_cover(deck: Deck, survey: Survey, inputs: Inputs, slots: int) -> None:
    """How well the cards that stay could answer a lead, on the mean attribute."""
    cover = lost = 0.0
    for attribute in range(deck.attributes):
        loss = survey.lead_of_top[attribute] * has_bit(slots, survey.top_slot[attribute])
        cover, lost = cover + survey.shares[survey.top_slot[attribute], attribute] - loss, lost + loss
    _describe_share(inputs, survey.base + KEPT_COVER, cover / deck.attributes)
    note_scaled(inputs, FIRST_PART, survey.base + COVER_LOST, 8 * lost / deck.attributes)


@inlined
def _describe_cost(state: State, deck: Deck, survey: Survey, inputs: Inputs, slots: int) -> None:
    """What the play costs the hand, whatever attribute is named."""
    base, held, size = survey.base, state.held[state.mover], count_bits(slots)
    inputs.counts[FIRST_PART] = survey.table_inputs
    spent_best = spent_mean = spent_peak = kept_best = kept_mean = kept_top = 0.0
    kept_bottom, cheaper, clan_kept, sure = 1.0, 0, 0, 0
    for slot in range(held):
        best, mean = survey.best[slot], survey.mean[slot]
        if has_bit(slots, slot):
            spent_best, spent_mean, spent_peak = spent_best + best, spent_mean + mean, spent_peak + best**4
        else:
            kept_best, kept_mean = kept_best + best, kept_mean + mean
            kept_top, kept_bottom = max(kept_top, best), min(kept_bottom, mean)
            sure += best >= 1
            cheaper += mean < survey.mean[lowest_bit(slots)]
            clan_kept = max(clan_kept, count_bits(survey.mates[slot] & ~slots))
    _describe_share(inputs, base + SPENT_BEST, spent_best / size)
    _describe_share(inputs, base + SPENT_MEAN, spent_mean / size)
    _describe_share(inputs, base + SPENT_PEAK, spent_peak / size)
    if held > size:
        _describe_share(inputs, base + KEPT_BEST, kept_best / (held - size))
        _describe_share(inputs, base + KEPT_MEAN, kept_mean / (held - size))
        _describe_share(inputs, base + KEPT_TOP, kept_top)
        _describe_share(inputs, base + KEPT_BOTTOM, kept_bottom)
        _describe_cover(deck, survey, inputs, slots)
        note(inputs, FIRST_PART, base + SURE_KEPT + min(sure, 2))
        note(inputs, FIRST_PART, base + CHEAPER_HELD + min(cheaper, 3))
    if state.mode == CLAN:
        note(inputs, FIRST_PART, base + SIZE + size)
        note(inputs, FIRST_PART, base + MATES_LEFT + min(count_bits(survey.mates[lowest_bit(slots)] & ~slots), 2))
        note(inputs, FIRST_PART, base + CLAN_KEPT + clan_kept)


@inlined
def _attribute_of(state: State, move: int) -> int:
    return move >> SLOTS if state.leader == NOBODY else state.attribute


@inner
def describe_move(state: State, deck: Deck, survey: Survey, inputs: Inputs, move: int) -> float:
    """After `describe_table`. Returns the move's chance against random cards."""
    _describe_cost(state, deck, survey, inputs, move & SLOT_MASK)
    return _describe_strength(state, deck, survey, inputs, _attribute_of(state, move), move & SLOT_MASK)


@inner
def weigh_moves(state: State, deck: Deck, policy: Floats, survey: Survey, inputs: Inputs, manner: Manner) -> int:
    """List the mover's moves in the survey, with their chances. Returns how many."""
    count = list_moves(state, deck, survey.moves)
    survey.chances[0] = 1
    if count > 1:
        describe_table(state, deck, survey, inputs)
        # As `evaluate` would, but the table's inputs are summed once, and a play's once for all its attributes.
        table, whole = sum_of_rows(policy, inputs, FIRST_PART), sum_of_rows(policy, inputs, WHOLE)
        plays = count // deck.attributes if state.leader == NOBODY else count
        for first in range(plays):
            slots = survey.moves[first]
            _describe_cost(state, deck, survey, inputs, slots)
            cost, told = plus_rows(table, policy, inputs, FIRST_PART, survey.table_inputs), inputs.counts[FIRST_PART]
            for index in range(first, count, plays):
                inputs.counts[FIRST_PART], attribute = told, _attribute_of(state, survey.moves[index])
                takes = _describe_strength(state, deck, survey, inputs, attribute, slots)
                part = plus_rows(cost, policy, inputs, FIRST_PART, told)
                layer = last_layer(policy, inputs, gated(part, part), whole)
                survey.chances[index] = manner.power * dot(layer, row(policy, inputs.output)) + manner.keenness * takes
        to_shares(survey.chances, count)
    return count


@inlined
def policy_move(state: State, deck: Deck, policy: Floats, survey: Survey, inputs: Inputs, manner: Manner) -> int:
    return int(survey.moves[pick(state, survey.chances, weigh_moves(state, deck, policy, survey, inputs, manner))])
