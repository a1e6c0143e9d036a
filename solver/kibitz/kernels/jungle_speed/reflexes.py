"""Whole games between players who differ in reaction time and in how often a look-alike fools them."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, has_bit
from kibitz.kernels.entries import kernel
from kibitz.kernels.jungle_speed.table import (
    COLOUR,
    GAME_OVER,
    NOTHING,
    POT,
    Table,
    flip,
    grab,
    may_grab,
    shape_of,
    top,
)
from kibitz.kernels.marks import inlined
from kibitz.kernels.randomness import deal_number, fraction, seed_world
from kibitz.kernels.structs import Floats, Ints
from kibitz.kernels.types import UNIT, Batch
from kibitz_models.jungle_speed.cards import FAMILY_SIZE

SPREAD = 0.25  # Reaction times are log-normal, with this standard deviation of the logarithm.
LONGEST_GAME = 100_000  # Events. A game that runs longer is won by whoever holds the fewest cards.


class Seats(NamedTuple):
    hands: Annotated[Ints, "seats"]  # The cards that each is dealt.
    reaction: Annotated[Floats, "seats"]
    error: Annotated[Floats, "seats"]


@inlined
def _deal(table: Table, cards: Ints, hands: Ints) -> None:
    """Shuffle into the pot, and deal from there."""
    for index in range(len(cards)):
        other = deal_number(table, index + 1)
        table.up[POT, index] = table.up[POT, other]
        table.up[POT, other] = cards[index]
    table.up_size[POT], table.mover, table.arrow, table.cancelled = len(cards), 0, NOTHING, 0
    for seat in range(table.players):
        table.down_first[seat], table.down_size[seat], table.up_size[seat] = 0, hands[seat], 0
        for index in range(hands[seat]):
            table.up_size[POT] -= 1
            table.down[seat, index] = table.up[POT, table.up_size[POT]]


@inlined
def _sees_new_look_alike(table: Table, seat: int, flipped: int) -> bool:
    shape = shape_of(top(table, seat))
    for other in range(table.players if shape >= 0 and table.arrow != COLOUR else 0):
        theirs = shape_of(top(table, other))
        alike = theirs != shape and theirs // FAMILY_SIZE == shape // FAMILY_SIZE
        if alike and flipped & ((1 << seat) | (1 << other)):
            return True
    return False


@inlined
def _quickest(table: Table, flipped: int, reaction: Floats, error: Floats) -> int:
    """Of those who have the right to grab or think so."""
    holder, earliest, entitled = NOTHING, math.inf, may_grab(table)
    for seat in range(table.players):
        if has_bit(entitled, seat) or (_sees_new_look_alike(table, seat, flipped) and fraction(table) < error[seat]):
            normal = math.sqrt(-2 * math.log(fraction(table))) * math.cos(2 * math.pi * fraction(table))
            time = reaction[seat] * math.exp(SPREAD * normal)
            if time < earliest:
                holder, earliest = seat, time
    return holder


@inlined
def _winners(table: Table) -> int:
    fewest, winners = 1 << 30, 0
    for seat in range(table.players):
        cards = table.down_size[seat] + table.up_size[seat]
        if cards <= fewest:
            fewest, winners = cards, (winners if cards == fewest else 0) | (1 << seat)
    return winners


@kernel
def timed_games(table: Table, games: Batch, wins: Annotated[Ints, "seats"], cards: Ints, seats: Seats) -> int:
    """Adds each seat's wins, in UNITs, and returns the number of flips and grabs."""
    events = 0
    for game in range(games.first, games.end):
        seed_world(table, games.seed, game)
        _deal(table, cards, seats.hands)
        flipped = 0
        for _ in range(LONGEST_GAME):
            holder = _quickest(table, flipped, seats.reaction, seats.error)
            if holder == NOTHING:
                flipped = flip(table)
            else:
                grab(table, holder, False)
                flipped = 0
            events += 1
            if table.mover == GAME_OVER:
                break
        winners = _winners(table)
        for seat in range(table.players):
            wins[seat] += has_bit(winners, seat) * UNIT // count_bits(winners)
    return events
