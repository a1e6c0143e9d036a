"""The best split of a hand from any set and under any table: by the pile kernel, or else as a large hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from kibitz.games.domino.large_hands import best_large_split
from kibitz.kernels.domino import piles
from kibitz.kernels.domino.branching import search_piles
from kibitz.kernels.entries import load
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz_models.deadline import Deadline
from kibitz_models.domino.scoring import BestGrouping, Grouping, ScoreTable, price
from kibitz_models.domino.tiles import Domino

FIRST_ENTRIES = 1 << 14  # Enough for most hands, and cheap to allocate.
UNCOMPILED_ENTRIES = 50_000  # Plain Python fills them in about the time that loading a kernel takes.
QUICK_ENTRIES = 1 << 18  # A hand that needs more has a call of its own, so that Ctrl-C is seen.
FIRST_LANES = 4  # All that the standard costs of singles need.
_allowance = iter([UNCOMPILED_ENTRIES])  # For one hand only: a process that scores more is repaid for compiling.


class _Prices(NamedTuple):
    """A table as the pile kernel takes it, and the groups behind each of its `worths`."""

    packed: piles.Prices
    cuts: dict[tuple[int, int], tuple[int, ...]]


@lru_cache(maxsize=256)
def _prices(table: ScoreTable, tiles: int, most_lanes: int) -> _Prices:
    bonuses = [count * table.each_single - table.cost(count) for count in range(tiles + 1)]
    last_lane = min(max((count + 1 for count, bonus in enumerate(bonuses) if bonus), default=0), most_lanes - 1, tiles)
    largest, rest = min(tiles, piles.MOST_SUITS), bonuses[last_lane:]
    worths, cuts = np.full((largest + 1, last_lane + 1), piles.UNREACHED, np.int64), {}
    for grouped, cut in table.best_cuts(largest).items():
        for singles in range(largest - grouped + 1):
            place = grouped + singles, min(singles, last_lane)
            if (worth := table.worth(cut) - singles * table.each_single) > worths[place]:
                worths[place], cuts[place] = worth, cut
    return _Prices(
        piles.Prices(worths, np.array([*bonuses[:last_lane], min(rest)], np.int64), max(rest) - min(rest)), cuts
    )


class PileSolver:
    """It keeps its scratch space from hand to hand, so each thread needs its own.

    With `uncompiled_entries`, a hand whose layers fit in so many is solved by the kernel run as plain Python.
    """

    def __init__(self, table: ScoreTable, uncompiled_entries: int = 0) -> None:
        self._table, self._uncompiled_entries = table, uncompiled_entries
        self._route, self._layers = piles.Route(), np.empty(uncompiled_entries or FIRST_ENTRIES, np.int32)

    def _solve(self, hand: Sequence[Domino]) -> tuple[int, _Prices] | None:
        """None if the layers would not fit in memory. Lanes are added only while more singles could score more."""
        tiles, lanes = np.fromiter(chain(*hand), np.int64).reshape(-1, 2), FIRST_LANES
        while True:
            prices = _prices(self._table, len(hand), lanes)
            is_small = len(self._layers) <= self._uncompiled_entries
            best_piles = piles.best_piles.function if is_small else piles.best_piles
            needed, score = best_piles(self._route, tiles, self._layers, prices.packed)
            if needed > piles.MOST_ENTRIES:
                return None
            if needed > len(self._layers):
                self._layers = np.empty(needed, np.int32)
            elif score == piles.UNREACHED:
                lanes *= 2
            else:
                return int(score), prices

    def score(self, hand: Sequence[Domino]) -> int | None:
        solved = self._solve(hand)
        return solved[0] if solved else None

    def quick_scores(self, hands: Sequence[Sequence[Domino]]) -> list[int | None]:
        """None for each that is left to `score`."""
        scores, by_size = np.empty(len(hands), np.int64), defaultdict(list)
        for index, hand in enumerate(hands):
            by_size[len(hand)].append(index)
        for size, places in by_size.items():
            pips = np.fromiter(chain.from_iterable(chain(*hands[index]) for index in places), np.int64)
            found, prices = np.empty(len(places), np.int64), _prices(self._table, size, FIRST_LANES).packed
            piles.score_piles(
                self._route, pips.reshape(len(places), size, 2), self._layers[:QUICK_ENTRIES], prices, found
            )
            scores[places] = found
        return [None if score == piles.UNREACHED else score for score in scores.tolist()]

    def split(self, hand: Sequence[Domino]) -> Grouping | None:
        if not (solved := self._solve(hand)):
            return None
        score, prices = solved
        grouping = price(hand, self._parts(hand, prices), self._table)
        if grouping.score != score:
            raise RuntimeError(f"the rules score this split {grouping.score}, and the kernel does not")
        return grouping

    def _parts(self, hand: Sequence[Domino], prices: _Prices) -> Iterator[list[Domino]]:
        takes, lanes = self._route.takes.tolist(), self._route.single_lanes.tolist()
        by_pile: dict[int, list[Domino]] = {}
        for tile in hand:
            by_pile.setdefault(tile.low if takes[tile.low] & (1 << tile.high) else tile.high, []).append(tile)
        for suit, pile in by_pile.items():
            rest = iter(pile)
            yield from (list(islice(rest, size)) for size in prices.cuts[len(pile), lanes[suit]])


def warm_up() -> None:
    load(piles.best_piles, search_piles)


def best_split(hand: Sequence[Domino], table: ScoreTable, seconds: float) -> BestGrouping:
    """The pile kernel ends within milliseconds, so it does not heed `seconds`."""
    if grouping := PileSolver(table, next(_allowance, 0)).split(hand):
        return BestGrouping("optimal", grouping, grouping.score)
    with best_so_far_on_interrupt():
        load(search_piles)
        return best_large_split(hand, table, Deadline(seconds))
