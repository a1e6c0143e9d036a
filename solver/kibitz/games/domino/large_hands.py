"""The best split of a large hand. Branch and bound proves most, and takes turns with CP-SAT on what is left."""

import math
from collections.abc import Sequence
from itertools import count, islice, pairwise

import numpy as np

from kibitz.kernels.domino.branching import BARRED, FINISHED, HIGH, Search, search_piles
from kibitz.kernels.domino.shifting import PILES, SINGLES, Pile
from kibitz_models.deadline import Deadline
from kibitz_models.domino.scoring import BestGrouping, Grouping, ScoreTable, by_suit, largest_suit_first, price
from kibitz_models.domino.tiles import Domino

STEPS_A_SLICE = 2000
FIRST_SLICES = 256  # About a second.
WORK_A_SLICE = 0.001  # CP-SAT's deterministic seconds.


def _other_suits(suit: int, tiles: Sequence[Domino]) -> int:
    return sum(1 << (tile.low + tile.high - suit) for tile in tiles)


class Brancher:
    """For a hand that is not empty. Every tile starts as a single."""

    def __init__(self, hand: Sequence[Domino], table: ScoreTable) -> None:
        self._hand, self._table, self._suits = hand, table, by_suit(hand)
        self._cuts = table.best_cuts(largest := max(map(len, self._suits.values())))
        worths = [table.worth(self._cuts[size]) if size != 1 else BARRED for size in range(largest + 1)]
        costs = list(map(table.cost, range(len(hand) + 1)))
        self._piles = piles = Pile.array(PILES)
        # A level has a narrower range than the one above it.
        self._levels = np.zeros((3 * len(hand) + 2, PILES, 2), np.int64)
        for suit, tiles in self._suits.items():
            piles[suit].tiles = piles[suit].singles = _other_suits(suit, tiles)
            piles[suit].worth[: largest + 1], self._levels[0, suit, HIGH] = worths, len(tiles)
        piles[SINGLES].worth[: len(costs)] = [-cost for cost in costs]
        piles[SINGLES].size = self._levels[0, SINGLES, HIGH] = len(hand)
        piles.memory["high"] = -1  # So that each roof is built.
        self._search = self._new_search(worths, costs)

    def _new_search(self, worths: list[int], costs: list[int]) -> Search:
        rises = [after - before for before, after in pairwise(worths[2:])]
        dearer = [after - before for before, after in pairwise(costs)]
        search = Search(
            used=sum(1 << pile for pile in (*self._suits, SINGLES)),
            largest_first=all(before < after for before, after in pairwise(rises)),
            step=math.gcd(*worths[2:], *costs) or 1,
            bound=self._table.ceiling(len(self._hand)),
            best=-costs[-1],
            singles_loss=-min(dearer),
        )
        # A pair that loses a tile leaves a single. Sizes 0 and 1, and the largest, limit nothing.
        search.gain[:], search.loss[:] = BARRED, BARRED
        search.gain[1 : 2 + len(rises)] = [-BARRED, *rises]
        search.loss[2 : len(worths)] = [pair + max(dearer) for pair in worths[2:3]] + rises
        return search

    def _grouping(self) -> Grouping:
        parts = []
        for suit, tiles in self._suits.items():
            pile = [tile for tile in tiles if _other_suits(suit, [tile]) & int(self._search.best_holds[suit])]
            rest = iter(pile)
            parts += [list(islice(rest, size)) for size in self._cuts.get(len(pile), ())]
        grouping = price(self._hand, parts, self._table)
        if grouping.score != self._search.best:
            raise RuntimeError(f"the rules score this split {grouping.score}, and the kernel does not")
        return grouping

    def run(self, slices: int, deadline: Deadline) -> BestGrouping:
        search = self._search
        for _ in range(slices):
            if search.depth == FINISHED or deadline.expired:
                break
            search_piles(search, self._piles, self._levels, STEPS_A_SLICE)
        if search.depth == FINISHED:
            return BestGrouping("optimal", self._grouping(), search.best)
        return BestGrouping("feasible", self._grouping(), search.bound)


def best_large_split(hand: Sequence[Domino], table: ScoreTable, deadline: Deadline) -> BestGrouping:
    """They take turns by work done, so an answer repeats."""
    brancher, best, bound = Brancher(hand, table), largest_suit_first(hand, table), table.ceiling(len(hand))
    for turn in count():
        slices = FIRST_SLICES << (turn // 2)
        if turn % 2:
            from kibitz_models.domino.partition import best_grouping  # CP-SAT is slow to import.

            found = best_grouping(hand, table, deadline, slices * WORK_A_SLICE)
        else:
            found = brancher.run(slices, deadline)
        best, bound = max(found.grouping, best, key=lambda split: split.score), min(bound, found.bound)
        if best.score == bound or deadline.expired:
            break
    return BestGrouping("optimal" if best.score == bound else "feasible", best, bound)
