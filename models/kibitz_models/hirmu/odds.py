"""The exact chance that a play takes the trick, counted rather than sampled.

Every deal of the unseen cards, with every way for the rivals to lay from it, counts once.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Cards, by_clan, layable
from kibitz_models.pieces import hidden, listed

# Past these clan sizes there are too many sets to count: for one hidden rival, and for several.
LARGEST_CLAN = (20, 9)

Allowed = Callable[[Cards], bool]
Families = Counter[tuple[int, ...]]  # How many ways there are to pick disjoint sets of these sizes.


class _Rival(NamedTuple):
    cards: int  # The unseen cards that it chooses from.
    sizes: Sequence[int]  # How many it may have laid.


def trick_odds(position: HirmuPosition, move: Move, deadline: Deadline) -> float:
    """Raises `OutOfTimeError` where there is too much to count."""
    seat, ranking = position.to_move, position.ranking(move.attribute)
    assert seat is not None
    strength = ranking.strength(listed(move.cards) or position.hand_of(seat))

    def beaten(cards: Cards) -> bool:
        return ranking.strength(cards) < strength

    chance, rivals = 1.0, []
    for player in (player for other, player in enumerate(position.players) if other != seat):
        if hidden(player.laid):
            rivals.append(_Rival(hidden(player.laid), [hidden(player.laid)]))
        elif player.laid or listed(player.hand):
            plays = (
                [listed(player.laid)]
                if player.laid
                else layable(position.deck, listed(player.hand), position.most_together)
            )
            chance *= sum(map(beaten, plays)) / len(plays)
        elif player.holds_cards:
            cards = hidden(player.hand) or 1
            rivals.append(_Rival(cards, range(1, min(cards, position.most_together) + 1)))
    unseen = position.unseen
    if all(max(rival.sizes) == 1 for rival in rivals):
        weaker = sum(beaten((name,)) for name in unseen)
        return chance * math.comb(weaker, len(rivals)) / math.comb(len(unseen), len(rivals))
    clans = by_clan(position.deck, unseen)
    if max(map(len, clans)) > LARGEST_CLAN[len(rivals) > 1]:
        raise OutOfTimeError
    return chance * (_ways(clans, rivals, beaten, deadline) / _ways(clans, rivals, lambda _: True, deadline))


def _families_in(clan: list[str], most_sets: int, largest: int, allowed: Allowed, deadline: Deadline) -> Families:
    @cache
    def count(places: tuple[int, ...], sets: int) -> Families:
        if not places or not sets:
            return Counter({(): 1})
        deadline.check()
        first, others = places[0], places[1:]
        families = Counter(count(others, sets))
        for mates in (mates for extra in range(largest) for mates in combinations(others, extra)):
            if allowed(tuple(clan[place] for place in (first, *mates))):
                rest = tuple(place for place in others if place not in mates) if sets > 1 else ()
                for sizes, ways in count(rest, sets - 1).items():
                    families[tuple(sorted((*sizes, len(mates) + 1)))] += ways
        return families

    return count(tuple(range(len(clan))), most_sets)


def _ways(clans: list[list[str]], rivals: list[_Rival], allowed: Allowed, deadline: Deadline) -> int:
    """In proportion to the number of deals and choices in which every rival lays an allowed set."""
    families: Families = Counter({(): 1})
    largest, unseen = max(max(rival.sizes) for rival in rivals), sum(map(len, clans))
    for clan in clans:
        combined: Families = Counter()
        for (old, ways), (new, more) in product(
            families.items(), _families_in(clan, len(rivals), largest, allowed, deadline).items()
        ):
            deadline.check()
            if len(old) + len(new) <= len(rivals):
                combined[tuple(sorted(old + new))] += ways * more
        families = combined
    total, held = 0, sum(rival.cards for rival in rivals)
    for sizes in product(*(rival.sizes for rival in rivals)):
        deadline.check()
        seatings = math.prod(map(math.factorial, Counter(sizes).values()))
        other_cards = math.perm(unseen - sum(sizes), held - sum(sizes))
        orders = math.prod(math.perm(rival.cards, laid) for rival, laid in zip(rivals, sizes, strict=True))
        total += families[tuple(sorted(sizes))] * seatings * other_cards * orders
    return total
