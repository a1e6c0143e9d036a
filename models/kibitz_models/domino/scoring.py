"""Score tables, and what a given split of a hand is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from kibitz_models.domino.tiles import Domino
from kibitz_models.errors import ImpossibleError


@dataclass(frozen=True)
class ScoreTable:
    groups: tuple[int, ...] = (4, 12, 24, 40, 60, 70)  # For two tiles, three tiles and so on.
    singles: tuple[int, ...] = (1, 6)  # What one single costs, two in all, and so on.
    each_single: int = 5  # Beyond that list, every single costs this.

    @property
    def sizes(self) -> range:
        return range(2, len(self.groups) + 2)

    def points(self, size: int) -> int:
        return self.groups[size - 2]

    def cost(self, singles: int) -> int:
        return self.singles[singles - 1] if 0 < singles <= len(self.singles) else singles * self.each_single

    def best_cuts(self, most: int) -> dict[int, tuple[int, ...]]:
        """For each number of tiles of one suit, the sizes of the groups that earn most and leave no tile over."""
        cuts: dict[int, tuple[int, ...]] = {0: ()}
        for tiles in range(2, most + 1):
            if ways := [(size, *cuts[tiles - size]) for size in reversed(self.sizes) if tiles - size in cuts]:
                cuts[tiles] = max(ways, key=self.worth)
        return cuts

    def worth(self, sizes: Iterable[int]) -> int:
        return sum(map(self.points, sizes))

    def ceiling(self, tiles: int) -> int:
        """No hand of so many tiles scores more, whatever they show."""
        return max(self.worth(cut) - self.cost(tiles - grouped) for grouped, cut in self.best_cuts(tiles).items())

    def check_covers(self, hand: Sequence[Domino]) -> None:
        for suit, tiles in by_suit(hand).items():
            if len(tiles) > len(self.groups) + 1:
                raise ImpossibleError(
                    "table",
                    f"the hand has {len(tiles)} tiles of suit {suit}, but the score table ends at groups of "
                    f"{len(self.groups) + 1}: give a table that covers them",
                )


STANDARD = ScoreTable()


def by_suit(hand: Iterable[Domino]) -> dict[int, list[Domino]]:
    suits: dict[int, list[Domino]] = {}
    for tile in hand:
        for suit in tile.suits:
            suits.setdefault(suit, []).append(tile)
    return dict(sorted(suits.items()))


@dataclass(frozen=True)
class Group:
    suit: int
    tiles: tuple[Domino, ...]
    points: int


@dataclass(frozen=True)
class Grouping:
    score: int
    groups: tuple[Group, ...]
    singles: tuple[Domino, ...]


@dataclass(frozen=True)
class BestGrouping:
    status: Literal["optimal", "feasible"]
    grouping: Grouping
    bound: int


def price(hand: Sequence[Domino], parts: Iterable[Sequence[Domino]], table: ScoreTable = STANDARD) -> Grouping:
    """Score a split by the rules. Tiles in no part, or alone in one, are singles."""
    unused, groups = set(hand), []
    for index, part in enumerate(parts):
        for tile in part:
            if tile not in unused:
                raise ImpossibleError(index, f"{tile} is {'used twice' if tile in hand else 'not in the hand'}")
            unused.remove(tile)
        if len(part) > 1:
            shared = set(part[0]).intersection(*part)
            if not shared:
                raise ImpossibleError(index, f"no one number is on all of {' '.join(map(str, part))}")
            groups.append(Group(shared.pop(), tuple(sorted(part)), table.points(len(part))))
    groups.sort(key=lambda group: (-len(group.tiles), group.suit, group.tiles))
    singles = tuple(sorted(set(hand).difference(*(group.tiles for group in groups))))
    return Grouping(sum(group.points for group in groups) - table.cost(len(singles)), tuple(groups), singles)


def largest_suit_first(hand: Sequence[Domino], table: ScoreTable = STANDARD) -> Grouping:
    """The greedy rule. It is quick, and often not the best."""
    parts, rest = [], list(hand)
    while rest:
        parts.append(max(by_suit(rest).values(), key=len))
        rest = [tile for tile in rest if tile not in parts[-1]]
    return price(hand, parts, table)
