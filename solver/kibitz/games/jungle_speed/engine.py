"""What can be said of a Jungle Speed table: who may grab, what the next flip may bring, what only looks alike."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

from kibitz.games.jungle_speed.answers import TableHint
from kibitz.kit.engine import Engine
from kibitz.search.advice import Advice
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.jungle_speed import rules
from kibitz_models.jungle_speed.cards import Card, colour_of, look_alike, shape_of
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.words import Seats


def _duelling_pairs(position: JunglePosition) -> set[tuple[object, ...]]:
    tops = [(seat, player.top) for seat, player in enumerate(position.players)]
    return {(tops[first], tops[second]) for duel in position.duels for first, second in combinations(duel, 2)}


def _all_flip_odds(position: JunglePosition, flipping: list[int]) -> Fraction:
    """After an outward arrow several cards show at once, so hands with no match are counted, not tried."""
    unseen, drawn = Counter(position.unseen), len(flipping)
    standing = [player.top for seat, player in enumerate(position.players) if seat not in flipping]

    def quiet_draws(key: Callable[[Card | None], object], blanks: int, count: int) -> int:
        """Ways to draw `count` cards that match neither each other nor a standing card. Blanks match nothing."""
        groups = Counter(key(card) for card in unseen.elements() if key(card) not in {None, *map(key, standing)})
        ways = [math.comb(blanks, taken) for taken in range(count + 1)]
        for cards in groups.values():
            ways = [ways[0], *(ways[taken] + cards * ways[taken - 1] for taken in range(1, count + 1))]
        return ways[count]

    # Colours decide if a colour arrow shows and no other arrow does.
    others, colour = unseen["inward"] + unseen["outward"], unseen["colour"]
    by_shape = (
        quiet_draws(shape_of, others + colour, drawn)
        - quiet_draws(shape_of, colour, drawn)
        + quiet_draws(shape_of, 0, drawn)
    )
    by_colour = quiet_draws(colour_of, colour, drawn) - quiet_draws(colour_of, 0, drawn)
    pairs = [
        pair for pair in combinations(standing, 2) if colour_of(pair[0]) and shape_of(pair[0]) != shape_of(pair[1])
    ]
    if any(colour_of(first) == colour_of(second) for first, second in pairs):
        by_colour = 0
    return 1 - Fraction(by_shape + by_colour, math.comb(unseen.total(), drawn))


def duel_odds(position: JunglePosition) -> Fraction | None:
    """The chance that the next flip pairs two cards that are not duelling now. None if nobody can flip."""
    position = rules.view(position, 0)  # Nobody knows the order of a face-down pile.
    flipping = rules.flippers(position)
    if len(flipping) != 1:
        return _all_flip_odds(position, flipping) if flipping else None
    [seat], before = flipping, _duelling_pairs(position)
    cards = position.unseen
    afters = (rules.with_new_arrow(rules.show_card(position, seat, card), flipping) for card in cards)
    return Fraction(sum(bool(_duelling_pairs(after) - before) for after in afters), len(cards))


def _table_hint(position: JunglePosition) -> TableHint:
    odds, players = duel_odds(position), position.players
    alike = [
        [first, second]
        for first, second in combinations(range(len(players)), 2)
        if look_alike(players[first].top, players[second].top)
        and not any({first, second} <= set(d) for d in position.duels)
    ]
    matching = "colours" if position.arrow == "colour" else "shapes"
    reason = "; ".join(f"{Seats(tuple(duel))} may grab, as their {matching} match" for duel in position.duels)
    if position.open_race:
        reason = f"everyone may grab, as {position.open_race}"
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
