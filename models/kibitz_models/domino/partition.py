"""The best split of a domino hand into groups and singles, as a CP-SAT model."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from ortools.sat.python import cp_model

from kibitz_models import cpsat
from kibitz_models.deadline import Deadline
from kibitz_models.domino.scoring import (
    STANDARD,
    BestGrouping,
    Grouping,
    ScoreTable,
    by_suit,
    largest_suit_first,
    price,
)
from kibitz_models.domino.tiles import Domino

FULL_RELAXATION = 2  # Large hands are proven ten times sooner with every constraint in the LP.
Parts = list[tuple[Domino, ...]]


class PartitionModel:
    def __init__(self, hand: Sequence[Domino], table: ScoreTable) -> None:
        table.check_covers(hand)
        self.model = model = cp_model.CpModel()
        self._hand, self._table, self._suits = hand, table, by_suit(hand)
        self._joins = {(t, suit): model.new_bool_var(f"{t} in {suit}") for t in hand for suit in t.suits}
        # Some tables pay more for two small groups of a suit than for one large one.
        self._groups = {
            (suit, size): model.new_int_var(0, len(tiles) // size, f"groups of {size} in {suit}")
            for suit, tiles in self._suits.items()
            for size in range(2, len(tiles) + 1)
        }
        self._singles = [model.new_bool_var(f"{count} singles") for count in range(len(hand) + 1)]

        cpsat.add_rules(
            model,
            self._each_tile_joins_one_suit_at_most,
            self._groups_hold_the_tiles_of_their_suit,
            self._the_rest_are_singles,
        )
        self.score = cp_model.LinearExpr.sum(
            [table.points(size) * groups for (_, size), groups in self._groups.items()]
            + [-table.cost(count) * chosen for count, chosen in enumerate(self._singles)]
        )
        model.maximize(self.score)

    def _each_tile_joins_one_suit_at_most(self) -> None:
        for tile in self._hand:
            self.model.add_at_most_one(self._joins[tile, suit] for suit in tile.suits)

    def _groups_hold_the_tiles_of_their_suit(self) -> None:
        for suit, tiles in self._suits.items():
            room = sum(size * self._groups[suit, size] for size in range(2, len(tiles) + 1))
            self.model.add(sum(self._joins[tile, suit] for tile in tiles) == room)

    def _the_rest_are_singles(self) -> None:
        self.model.add_exactly_one(self._singles)
        singles = sum(count * chosen for count, chosen in enumerate(self._singles))
        self.model.add(singles + sum(self._joins.values()) == len(self._hand))

    def keep_to_best_cuts(self) -> None:
        """Speeds the proof of the best score, and leaves out splits that could never have it."""
        cpsat.add_rules(self.model, self._each_suit_is_cut_in_its_best_way)

    def _each_suit_is_cut_in_its_best_way(self) -> None:
        cuts = self._table.best_cuts(max(map(len, self._suits.values()), default=0))
        for suit, tiles in self._suits.items():
            holds = {count: self.model.new_bool_var(f"{count} in {suit}") for count in cuts if count <= len(tiles)}
            self.model.add_exactly_one(holds.values())
            for size in range(2, len(tiles) + 1):
                self.model.add(self._groups[suit, size] == sum(cuts[n].count(size) * held for n, held in holds.items()))
            for tile in tiles:
                self.model.add_at_most_one([holds[0], self._joins[tile, suit]])

    def groupings(self, value: Callable[[cp_model.LinearExprT], int]) -> Iterator[Grouping]:
        """The splits that one solution stands for, each checked against the rules."""
        suits = [
            (
                [tile for tile in tiles if value(self._joins[tile, suit])],
                [size for size in range(2, len(tiles) + 1) for _ in range(value(self._groups[suit, size]))],
            )
            for suit, tiles in self._suits.items()
        ]
        for parts in _splits(suits):
            grouping = price(self._hand, parts, self._table)
            if grouping.score != value(self.score):
                raise RuntimeError(f"the rules score this split {grouping.score}, and the model does not")
            yield grouping


def _splits(suits: list[tuple[list[Domino], list[int]]]) -> Iterator[Parts]:
    """Every way to cut each suit's tiles into groups of its sizes."""
    suits = [(tiles, sizes) for tiles, sizes in suits if tiles]
    if not suits:
        yield []
        return
    ((first, *others), sizes), *later = suits
    for size in sorted(set(sizes)):
        index = sizes.index(size)
        for mates in combinations(others, size - 1):
            rest = ([tile for tile in others if tile not in mates], sizes[:index] + sizes[index + 1 :])
            for parts in _splits([rest, *later]):
                yield [(first, *mates), *parts]


def best_grouping(
    hand: Sequence[Domino], table: ScoreTable = STANDARD, deadline: Deadline | None = None, most_work: float = math.inf
) -> BestGrouping:
    partition = PartitionModel(hand, table)
    partition.keep_to_best_cuts()
    outcome = cpsat.solve(
        partition.model, deadline or Deadline(), linearization_level=FULL_RELAXATION, max_deterministic_time=most_work
    )
    greedy = largest_suit_first(hand, table)
    if not outcome.found:
        return BestGrouping("feasible", greedy, table.ceiling(len(hand)))
    grouping = max(next(partition.groupings(outcome.solver.value)), greedy, key=lambda split: split.score)
    return BestGrouping("optimal" if outcome.proven else "feasible", grouping, outcome.bound)


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, partition: PartitionModel, limit: int) -> None:
        super().__init__()
        self._partition, self._limit = partition, limit
        self.found: dict[Grouping, None] = {}

    def on_solution_callback(self) -> None:
        for grouping in self._partition.groupings(self.value):
            self.found[grouping] = None
            if len(self.found) > self._limit:
                self.stop_search()
                return


def groupings_scoring(
    hand: Sequence[Domino], score: int, table: ScoreTable, limit: int, deadline: Deadline
) -> tuple[list[Grouping], bool]:
    """Up to `limit` distinct splits with this score, and whether it is proven that there are no more."""
    partition = PartitionModel(hand, table)
    partition.model.clear_objective()
    partition.model.add(partition.score == score)
    collector = _Collector(partition, limit)
    outcome = cpsat.solve(
        partition.model,
        deadline,
        collector,
        enumerate_all_solutions=True,
        linearization_level=FULL_RELAXATION,
    )
    found = sorted(collector.found, key=lambda split: [(group.suit, group.tiles) for group in split.groups])
    return found[:limit], outcome.proven and len(found) <= limit
