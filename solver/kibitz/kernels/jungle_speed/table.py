"""Jungle Speed, packed. A card is `4 * (shape - 1) + colour`; arrows are negative. Sets of seats are masks."""

import numpy as np

from kibitz.kernels.bits import count_bits, has_bit, widened
from kibitz.kernels.jit import inlined, inner
from kibitz.kernels.randomness import STREAMS
from kibitz.kernels.types import Record, Records
from kibitz_models.jungle_speed.cards import COLOURS, Card
from kibitz_models.jungle_speed.table import SEATS, JunglePosition
from kibitz_models.pieces import listed

INWARD, OUTWARD, COLOUR, NOTHING = -4, -3, -2, -1  # In order of precedence.
GAME_OVER = -1
COLOUR_BITS = 0b11  # Of a card.
EVERY_COLOUR = 0b1111  # As a set.
RING = 512  # More than any edition's cards. A face-down pile wraps round in it.
POT = SEATS[-1]  # The pot is kept as one more face-up pile.

TABLE = np.dtype(
    [
        *((name, "i8") for name in ("players", "first_win", "mover", "arrow")),
        *((name, "i8", POT + 1) for name in ("down_first", "down_size", "up_size")),
        *((name, "i2", (POT + 1, RING)) for name in ("down", "up")),
        *STREAMS,
    ],
    align=True,
)


def pack_card(card: Card | None) -> int:
    arrows = {"inward": INWARD, "outward": OUTWARD, "colour": COLOUR, None: NOTHING}
    return arrows[card] if card is None or card in arrows else 4 * (int(card[:-1]) - 1) + COLOURS.index(card[-1])


def pack(position: JunglePosition) -> Records:
    """A true state, with every pile listed."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    table["players"], table["first_win"] = len(position.players), position.ending == "first-win"
    table["mover"] = GAME_OVER if position.to_move is None else position.to_move
    table["arrow"] = pack_card(position.arrow)
    piles = [("up", POT, position.pot)]
    for seat, player in enumerate(position.players):
        piles += [("down", seat, player.face_down), ("up", seat, player.face_up)]
    for side, seat, pile in piles:
        table[f"{side}_size"][seat] = len(listed(pile))
        table[side][seat, : len(listed(pile))] = [pack_card(card) for card in listed(pile)]
    return tables


@inlined
def shape_of(card: int) -> int:
    """Negative for an arrow or no card."""
    return card >> 2


@inlined
def colour_of(card: int) -> int:
    return card & COLOUR_BITS


@inlined
def top(table: Record, seat: int) -> int:
    return widened(table.up[seat, table.up_size[seat] - 1]) if table.up_size[seat] else NOTHING


@inner
def still_in(table: Record) -> int:
    seats = 0
    for seat in range(table.players):
        seats |= (table.down_size[seat] + table.up_size[seat] > 0) << seat
    return seats


@inner
def rivals_of(table: Record, seat: int) -> int:
    """The other seats in this one's duel."""
    card, rivals = top(table, seat), 0
    compared = COLOUR_BITS if table.arrow == COLOUR else ~COLOUR_BITS
    for other in range(table.players if card >= 0 else 0):
        duels = other != seat and top(table, other) >= 0 and ((top(table, other) ^ card) & compared) == 0
        rivals |= duels << other
    return rivals


@inner
def may_grab(table: Record) -> int:
    duelling = face_down = colours = 0
    for seat in range(table.players):
        duelling |= rivals_of(table, seat)
        face_down += table.down_size[seat]
        colours |= (1 << colour_of(top(table, seat))) if top(table, seat) >= 0 else EVERY_COLOUR
    one_colour = table.players == 3 and count_bits(colours) == 1
    return still_in(table) if table.arrow == INWARD or one_colour or not (face_down or duelling) else duelling


@inner
def _pass_turn(table: Record, first: int) -> None:
    seats = still_in(table)
    table.mover = GAME_OVER
    if count_bits(seats) < table.players and (table.first_win or count_bits(seats) <= 2):
        return
    for step in range(table.players):
        seat = (first + step) % table.players
        if table.down_size[seat]:
            table.mover = seat
            return
        if table.mover == GAME_OVER and has_bit(seats, seat):
            table.mover = seat


@inner
def flip(table: Record) -> int:
    """Returns the seats that flipped."""
    flipped, new_arrow, shown_by, inward_shows = 0, NOTHING, 0, False
    for seat in range(table.players):
        if table.down_size[seat] and (table.arrow == OUTWARD or seat == table.mover):
            table.up[seat, table.up_size[seat]] = table.down[seat, table.down_first[seat]]
            table.up_size[seat] += 1
            table.down_first[seat] = (table.down_first[seat] + 1) % RING
            table.down_size[seat] -= 1
            flipped |= 1 << seat
            if top(table, seat) < new_arrow:
                new_arrow, shown_by = top(table, seat), seat
        inward_shows |= top(table, seat) == INWARD
    if new_arrow != NOTHING or not (table.arrow == COLOUR or (table.arrow == INWARD and inward_shows)):
        table.arrow = new_arrow
    if table.arrow == OUTWARD:
        table.mover = shown_by
    else:
        _pass_turn(table, table.mover + 1)
    return flipped


@inner
def _hand_over(table: Record, pile: int, receivers: int, last: int) -> int:
    """Deal a face-up pile under the receivers' cards, clockwise after `last`. Returns who received last."""
    for index in range(table.up_size[pile]):
        last = (last + 1) % table.players
        while not has_bit(receivers, last):
            last = (last + 1) % table.players
        table.down[last, (table.down_first[last] + table.down_size[last]) % RING] = table.up[pile, index]
        table.down_size[last] += 1
    table.up_size[pile] = 0
    return last


@inner
def grab(table: Record, holder: int, dropped: bool) -> None:
    losers, following = rivals_of(table, holder), holder
    if dropped or not has_bit(may_grab(table), holder):
        for seat in range(table.players):
            _hand_over(table, seat, 1 << holder, holder)
        _hand_over(table, POT, 1 << holder, holder)
    elif losers:
        for step in range(table.players - 1, 0, -1):
            seat = (holder + step) % table.players
            if has_bit(losers, seat):
                following = _hand_over(table, seat, 1 << seat, seat)
        _hand_over(table, POT, losers, _hand_over(table, holder, losers, holder))
    else:
        for index in range(table.up_size[holder]):
            table.up[POT, table.up_size[POT] + index] = table.up[holder, index]
        table.up_size[POT] += table.up_size[holder]
        table.up_size[holder] = 0
    table.arrow = NOTHING
    _pass_turn(table, following)
