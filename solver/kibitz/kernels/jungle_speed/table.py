"""Jungle Speed, packed. A card is `4 * (shape - 1) + colour`; arrows are negative. Sets of seats are masks."""

from typing import Annotated

from kibitz.kernels.bits import count_bits, has_bit, widened
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.randomness import Streams
from kibitz.kernels.structs import Int16s, Ints
from kibitz_models.jungle_speed.cards import COLOURS, Card
from kibitz_models.jungle_speed.table import SEATS, JunglePosition
from kibitz_models.pieces import listed

INWARD, OUTWARD, COLOUR, NOTHING = -4, -3, -2, -1  # In order of precedence.
GAME_OVER = -1
COLOUR_BITS = 0b11  # Of a card.
EVERY_COLOUR = 0b1111  # As a set.
RING = 512  # More than any deck's cards. A face-down pile wraps round in it.
POT = SEATS[-1]  # The pot is kept as one more face-up pile.


class Table(Streams):
    players: int
    first_win: int
    by_the_book: int
    mover: int
    arrow: int
    cancelled: int
    down_first: Annotated[Ints, POT + 1]
    down_size: Annotated[Ints, POT + 1]
    up_size: Annotated[Ints, POT + 1]
    down: Annotated[Int16s, POT + 1, RING]
    up: Annotated[Int16s, POT + 1, RING]


def pack_card(card: Card | None) -> int:
    arrows = {"inward": INWARD, "outward": OUTWARD, "colour": COLOUR, None: NOTHING}
    return arrows[card] if card is None or card in arrows else 4 * (int(card[:-1]) - 1) + COLOURS.index(card[-1])


def pack(position: JunglePosition) -> Table:
    """A true state, with every pile listed."""
    table = Table()
    table.players, table.first_win = len(position.players), position.ending == "first-win"
    table.mover = GAME_OVER if position.to_move is None else position.to_move
    table.arrow, table.by_the_book = pack_card(position.arrow), position.by_the_book
    table.cancelled = sum(1 << seat for seat in position.cancelled)
    piles = [(table.up, table.up_size, POT, position.pot)]
    for seat, player in enumerate(position.players):
        piles += [
            (table.down, table.down_size, seat, player.face_down),
            (table.up, table.up_size, seat, player.face_up),
        ]
    for cards, sizes, seat, pile in piles:
        sizes[seat] = len(listed(pile))
        cards[seat, : sizes[seat]] = [pack_card(card) for card in listed(pile)]
    return table


@inlined
def shape_of(card: int) -> int:
    """Negative for an arrow or no card."""
    return card >> 2


@inlined
def colour_of(card: int) -> int:
    return card & COLOUR_BITS


@inlined
def top(table: Table, seat: int) -> int:
    return widened(table.up[seat, table.up_size[seat] - 1]) if table.up_size[seat] else NOTHING


@inner
def still_in(table: Table) -> int:
    seats = 0
    for seat in range(table.players):
        seats |= (table.down_size[seat] + table.up_size[seat] > 0) << seat
    return seats


@inner
def rivals_of(table: Table, seat: int) -> int:
    """The other seats in this one's duel."""
    card, rivals = top(table, seat), 0
    compared = COLOUR_BITS if table.arrow == COLOUR else ~COLOUR_BITS
    for other in range(table.players if card >= 0 else 0):
        duels = other != seat and top(table, other) >= 0 and ((top(table, other) ^ card) & compared) == 0
        rivals |= duels << other
    is_cancelled = table.arrow != COLOUR and ((rivals | (1 << seat)) & ~table.cancelled) == 0
    return 0 if is_cancelled else rivals


@inner
def _duelling(table: Table) -> int:
    seats = 0
    for seat in range(table.players):
        seats |= rivals_of(table, seat)
    return seats


@inner
def may_grab(table: Table) -> int:
    duelling, face_down, colours = _duelling(table), 0, 0
    for seat in range(table.players):
        face_down += table.down_size[seat]
        colours |= (1 << colour_of(top(table, seat))) if top(table, seat) >= 0 else EVERY_COLOUR
    one_colour = table.players == 3 and count_bits(colours) == 1
    return still_in(table) if table.arrow == INWARD or one_colour or not (face_down or duelling) else duelling


@inner
def _is_over(table: Table) -> bool:
    left = count_bits(still_in(table))
    return bool(left < table.players and (table.first_win or left <= 2))


@inner
def _pass_turn(table: Table, first: int) -> None:
    seats = still_in(table)
    table.mover = GAME_OVER
    if _is_over(table):
        return
    for step in range(table.players):
        seat = (first + step) % table.players
        if table.down_size[seat]:
            table.mover = seat
            return
        if table.mover == GAME_OVER and has_bit(seats, seat):
            table.mover = seat


@inner
def _hand_over(table: Table, pile: int, receivers: int, last: int) -> int:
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
def _take_everything(table: Table, taker: int) -> None:
    for seat in range(table.players):
        _hand_over(table, seat, 1 << taker, taker)
    _hand_over(table, POT, 1 << taker, taker)
    table.arrow, table.cancelled = NOTHING, 0
    _pass_turn(table, taker)


@inner
def _put_in_pot(table: Table, seat: int) -> None:
    for index in range(table.up_size[seat]):
        table.up[POT, table.up_size[POT] + index] = table.up[seat, index]
    table.up_size[POT] += table.up_size[seat]
    table.up_size[seat] = 0


@inlined
def _ends_on(table: Table, seat: int, arrow: int) -> bool:
    return bool(table.by_the_book and not table.down_size[seat] and top(table, seat) == arrow)


@inner
def flip(table: Table) -> int:
    """Returns the seats that flipped."""
    flipped, new_arrow, shown_by, inward_shows, taker = 0, NOTHING, 0, False, NOTHING
    following = table.mover + (not (table.by_the_book and table.arrow == OUTWARD))
    for seat in range(table.players):
        if table.down_size[seat] and (table.arrow == OUTWARD or seat == table.mover):
            table.up[seat, table.up_size[seat]] = table.down[seat, table.down_first[seat]]
            table.up_size[seat] += 1
            table.down_first[seat] = (table.down_first[seat] + 1) % RING
            table.down_size[seat] -= 1
            flipped |= 1 << seat
            if _ends_on(table, seat, OUTWARD):
                _put_in_pot(table, seat)
            if taker == NOTHING and _ends_on(table, seat, COLOUR):
                taker = seat
            if top(table, seat) < new_arrow:
                new_arrow, shown_by = top(table, seat), seat
        inward_shows |= top(table, seat) == INWARD
    table.cancelled &= ~flipped
    if new_arrow != NOTHING or not (table.arrow == COLOUR or (table.arrow == INWARD and inward_shows)):
        table.arrow = new_arrow
    if taker != NOTHING and not _is_over(table):
        _take_everything(table, taker)
    elif table.arrow == OUTWARD and not _is_over(table):
        table.mover = shown_by
    else:
        _pass_turn(table, following)
    return flipped


@inner
def _owner_of_last_inward(table: Table, holder: int) -> int:
    for step in range(1, table.players if table.arrow == INWARD else 0):
        seat: int = (holder + step) % table.players
        if _ends_on(table, seat, INWARD):
            return seat
    return NOTHING


@inner
def _cancel_other_duels(table: Table, holder: int, losers: int) -> None:
    duelling, settled = _duelling(table), losers | (1 << holder)
    has_several = False
    for seat in range(table.players):
        if has_bit(duelling, seat) and (rivals_of(table, seat) | (1 << seat)) != duelling:
            has_several = True
    if has_several and table.arrow != COLOUR:
        table.cancelled |= duelling
    table.cancelled &= ~settled


@inner
def grab(table: Table, holder: int, dropped: bool) -> None:
    """A holder who may choose lets the duel count."""
    losers, following = rivals_of(table, holder), holder
    taker = NOTHING if losers else _owner_of_last_inward(table, holder)
    if dropped or not has_bit(may_grab(table), holder):
        taker = holder
    if taker != NOTHING:
        _take_everything(table, taker)
        return
    if table.by_the_book:
        _cancel_other_duels(table, holder, losers)
    if losers:
        for step in range(table.players - 1, 0, -1):
            seat = (holder + step) % table.players
            if has_bit(losers, seat):
                following = _hand_over(table, seat, 1 << seat, seat)
        _hand_over(table, POT, losers, _hand_over(table, holder, losers, holder))
    else:
        _put_in_pot(table, holder)
    table.arrow = NOTHING
    _pass_turn(table, following)
