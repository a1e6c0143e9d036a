"""What can be said of a Jungle Speed table: who may grab, what the next flip may bring, what only looks alike."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product

from kibitz.games.jungle_speed.answers import TableHint
from kibitz.kit.engine import Engine
from kibitz.search.advice import Advice
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.jungle_speed import rules
from kibitz_models.jungle_speed.cards import ARROWS, Card, colour_of, look_alike, shape_of
from kibitz_models.jungle_speed.referee import may_choose
from kibitz_models.jungle_speed.table import JunglePosition, OpenRace
from kibitz_models.pieces import size
from kibitz_models.words import Seats

Key = Callable[[Card | None], object]  # What cards are matched by.


def _duelling_pairs(position: JunglePosition) -> set[tuple[object, ...]]:
    tops = [(seat, player.top) for seat, player in enumerate(position.players)]
    return {(tops[first], tops[second]) for duel in position.duels for first, second in combinations(duel, 2)}


def _quiet_share(position: JunglePosition, flipping: list[int], key: Key, drawn: int) -> Fraction:
    """Of the sets of so many unseen shapes, those that match neither each other nor a card that stays on top."""
    standing = [key(player.top) for seat, player in enumerate(position.players) if seat not in flipping]
    shapes = [card for card in position.unseen if card not in ARROWS]
    ways = [1] + [0] * drawn
    for cards in Counter(key(card) for card in shapes if key(card) not in standing).values():
        ways = [ways[0], *(ways[taken] + cards * ways[taken - 1] for taken in range(1, drawn + 1))]
    return Fraction(ways[drawn], math.comb(len(shapes), drawn))


def _all_flip_odds(position: JunglePosition, flipping: list[int]) -> Fraction:
    """After an outward arrow several cards show at once, so hands with no match are counted, not tried."""
    unseen, drawn = Counter(card if card in ARROWS else "shape" for card in position.unseen), len(flipping)
    standing = [player.top for seat, player in enumerate(position.players) if seat not in flipping]
    colours_pair = any(
        colour_of(first) and colour_of(first) == colour_of(second) for first, second in combinations(standing, 2)
    )
    last = sum(size(position.players[seat].face_down) == 1 for seat in flipping) * position.by_the_book
    quiet_share = cache(partial(_quiet_share, position, flipping))

    def duel_share(inward: int, outward: int, colour: int, shapes: int) -> Fraction:
        """A last card that is a colour arrow clears the table, and one that is an outward arrow leaves it."""
        share = Fraction(0)
        for gone in range(min(outward, last) + 1):
            if gone and (position.ending == "first-win" or len(position.still_in) - gone <= 2):
                break
            ways = math.comb(outward, gone) * math.comb(inward + shapes, last - gone)
            by_colour = colour and not inward and outward == gone
            quiet = 0 if by_colour and colours_pair else quiet_share(colour_of if by_colour else shape_of, shapes)
            share += Fraction(ways, math.comb(drawn, last)) * (1 - quiet)
        return share

    odds = Fraction(0)
    for arrows in product(*(range(min(unseen[arrow], drawn) + 1) for arrow in ARROWS)):
        if 0 <= (shapes := drawn - sum(arrows)) <= unseen["shape"]:
            sets = math.prod(map(math.comb, (unseen[kind] for kind in (*ARROWS, "shape")), (*arrows, shapes)))
            odds += sets * duel_share(arrows[0], arrows[1], arrows[2], shapes)
    return odds / math.comb(unseen.total(), drawn)


def duel_odds(position: JunglePosition) -> Fraction | None:
    """The chance that the next flip pairs two cards that are not duelling now. None if nobody can flip."""
    position = rules.view(position, 0)  # Nobody knows the order of a face-down pile.
    flipping = rules.flippers(position)
    if len(flipping) != 1:
        return _all_flip_odds(position, flipping) if flipping else None
    [seat], before = flipping, _duelling_pairs(position)
    cards = position.unseen
    afters = (rules.after_flips(rules.show_card(position, seat, card), flipping) for card in cards)
    return Fraction(sum(not after.is_over and bool(_duelling_pairs(after) - before) for after in afters), len(cards))


def _table_hint(position: JunglePosition) -> TableHint:
    odds, players = duel_odds(position), position.players
    alike = [
        [first, second]
        for first, second in combinations(range(len(players)), 2)
        if look_alike(players[first].top, players[second].top)
        and not any({first, second} <= set(d) for d in position.duels)
    ]
    told = "{} may grab, as their colours match" if position.arrow == "colour" else "{} may grab, as their shapes match"
    reason = "; ".join(told.format(Seats(tuple(duel))) for duel in position.duels)
    if position.open_race:
        reason = {
            OpenRace.INWARD_ARROW: "everyone may grab, as an inward arrow is up",
            OpenRace.ONE_COLOUR: "everyone may grab, as all three top cards have one colour",
            OpenRace.NO_FLIP: "everyone may grab, as nobody can flip",
        }[position.open_race]
    if choosers := tuple(seat for seat in position.may_grab if may_choose(position, seat)):
        reason += f"; for {Seats(choosers)} it counts as their duel, unless they choose as=inward"
    return TableHint(
        status="proven",
        reason=reason or "nobody may grab",
        may_grab=position.may_grab,
        duel_odds=None if odds is None else float(odds),
        duel_fraction=None if odds is None else f"{odds.numerator}/{odds.denominator}",
        look_alikes=alike,
    )


class JungleEngine(Engine[JunglePosition, rules.Event]):
    def advise(self, view: JunglePosition, query: Query, deadline: Deadline) -> Advice[rules.Event]:
        return Advice([], _table_hint(view))
