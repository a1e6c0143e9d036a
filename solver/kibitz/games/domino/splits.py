"""The best split of a hand, by the quickest exact method that can take it: one of two kernels, or else CP-SAT."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from kibitz.kernels.domino import piles, splitting
from kibitz.kernels.domino.scoring import new_stack, pack_hand, unpack_hand
from kibitz.kernels.types import Ints
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.deadline import Deadline
from kibitz_models.domino.scoring import STANDARD, BestGrouping, Grouping, ScoreTable, price
from kibitz_models.domino.tiles import DOUBLE_SIX, Domino

FIRST_ENTRIES = 1 << 14  # Enough for most hands, and cheap to allocate.
FIRST_LANES = 4  # All that the standard costs of singles need.


def usual_split(hand: Sequence[Domino]) -> Grouping:
    """For the double-six set and the standard table. Of several best splits, the one that is listed first."""
    chosen = np.empty(splitting.MOST_GROUPS, np.int64)
    count = splitting.first_best_split(pack_hand(hand), chosen, new_stack())
    return price(hand, map(unpack_hand, splitting.GROUPS[chosen[:count]].tolist()))


class _Prices(NamedTuple):
    """A table as the pile kernel takes it. `cuts` gives the groups behind each of `worths`.

    The last lane gets the least bonus of the numbers of singles that it stands for, and may be short by up to `doubt`.
    """

    worths: Ints
    bonuses: Ints
    doubt: int
    cuts: dict[tuple[int, int], tuple[int, ...]]


@lru_cache(maxsize=256)
def _prices(table: ScoreTable, tiles: int, most_lanes: int) -> _Prices:
    bonuses = [count * table.each_single - table.cost(count) for count in range(tiles + 1)]
    last_lane = min(max((count + 1 for count, bonus in enumerate(bonuses) if bonus), default=0), most_lanes - 1, tiles)
    largest, rest = min(tiles, piles.MOST_SUITS), bonuses[last_lane:]
    worths, cuts = np.full((largest + 1, last_lane + 1), piles.UNREACHED), {}
    for grouped, cut in table.best_cuts(largest).items():
        for singles in range(largest - grouped + 1):
            place = grouped + singles, min(singles, last_lane)
            if (worth := table.worth(cut) - singles * table.each_single) > worths[place]:
                worths[place], cuts[place] = worth, cut
    return _Prices(worths, np.array([*bonuses[:last_lane], min(rest)]), max(rest) - min(rest), cuts)


class PileSolver:
    """It keeps its scratch space from hand to hand, so each thread needs its own."""

    def __init__(self, table: ScoreTable) -> None:
        self._table = table
        self._routes, self._layers = np.empty(1, piles.ROUTE), np.empty(FIRST_ENTRIES, np.int32)

    def _solve(self, hand: Sequence[Domino]) -> tuple[int, _Prices] | None:
        """None if the layers would not fit in memory. Lanes are added only while more singles could score more."""
        tiles, lanes = np.array([pips for tile in hand for pips in tile], np.int64).reshape(-1, 2), FIRST_LANES
        while True:
            prices = _prices(self._table, len(hand), lanes)
            needed, score = piles.best_piles(self._routes, tiles, self._layers, prices.worths, prices.bonuses)
            if needed > piles.MOST_ENTRIES:
                return None
            if needed > len(self._layers):
                self._layers = np.empty(needed, np.int32)
            elif prices.doubt and self._layers[needed - 1] + prices.bonuses[-1] + prices.doubt > score:
                lanes *= 2
            else:
                return score, prices

    def score(self, hand: Sequence[Domino]) -> int | None:
        solved = self._solve(hand)
        return solved[0] if solved else None

    def split(self, hand: Sequence[Domino]) -> Grouping | None:
        if not (solved := self._solve(hand)):
            return None
        score, prices = solved
        grouping = price(hand, self._parts(hand, prices), self._table)
        if grouping.score != score:
            raise RuntimeError(f"the rules score this split {grouping.score}, and the kernel does not")
        return grouping

    def _parts(self, hand: Sequence[Domino], prices: _Prices) -> Iterator[list[Domino]]:
        takes, lanes = self._routes["takes"][0].tolist(), self._routes["single_lanes"][0].tolist()
        by_pile: dict[int, list[Domino]] = {}
        for tile in hand:
            by_pile.setdefault(tile.low if takes[tile.low] & (1 << tile.high) else tile.high, []).append(tile)
        for suit, pile in by_pile.items():
            rest = iter(pile)
            yield from (list(islice(rest, size)) for size in prices.cuts[len(pile), lanes[suit]])


def best_split(hand: Sequence[Domino], table: ScoreTable, seconds: float) -> BestGrouping:
    """The kernels end within milliseconds, so only CP-SAT heeds `seconds`."""
    is_usual = table == STANDARD and all(tile.high <= DOUBLE_SIX for tile in hand)
    if grouping := usual_split(hand) if is_usual else PileSolver(table).split(hand):
        return BestGrouping("optimal", grouping, grouping.score)
    from kibitz_models.domino.partition import best_grouping  # CP-SAT is slow to import.

    with best_so_far_on_interrupt():
        return best_grouping(hand, table, Deadline(seconds))
