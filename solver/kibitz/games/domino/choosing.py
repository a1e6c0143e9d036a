"""How a person finds the best grouping: a group at a time, past the suits that tempt."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.kit.puzzle import Reasoning, work_of
from kibitz_models.domino.best import best_score
from kibitz_models.domino.scoring import STANDARD, Group, by_suit
from kibitz_models.domino.tiles import Domino
from kibitz_models.errors import counted
from kibitz_models.words import Piece, Words, joined, worded

Hand = tuple[Domino, ...]
HARDNESS = {"largest suit": 3.5, "equal suits": 9, "smaller suit first": 11, "split a suit": 11}


class Lure(NamedTuple):
    """Taking all the tiles that are left of this suit would lose so much."""

    suit: int
    tiles: list[Domino]
    loss: int


class Choice(NamedTuple):
    rest: Hand
    group: Group
    lure: Lure | None

    @property
    def deduction(self) -> str:
        if not self.lure or len(self.lure.tiles) < len(self.group.tiles):
            return "largest suit"
        if self.lure.suit == self.group.suit:
            return "split a suit"
        return "equal suits" if len(self.lure.tiles) == len(self.group.tiles) else "smaller suit first"

    @property
    def is_decision(self) -> bool:
        return self.deduction != "largest suit"


def named(tiles: Sequence[Domino]) -> Words:
    return joined(" ", (Piece(str(tile)) for tile in tiles))


def without(hand: Hand, taken: Sequence[Domino]) -> Hand:
    return tuple(tile for tile in hand if tile not in taken)


def _lure(rest: Hand, group: Group) -> Lure | None:
    """The group's own suit if it is split, or else the largest suit that would rob it, and lose."""
    for suit, tiles in sorted(by_suit(rest).items(), key=lambda held: (held[0] != group.suit, -len(held[1]))):
        if len(tiles) > 1 and tuple(tiles) != group.tiles and set(tiles) & set(group.tiles):
            loss = best_score(rest) - STANDARD.points(len(tiles)) - best_score(without(rest, tiles))
            if loss:
                return Lure(suit, tiles, loss)
    return None


def choices(rest: Hand, waiting: list[Group]) -> Iterator[Choice]:
    """Whole suits come first, and of those the largest."""
    while waiting:
        suits = by_suit(rest)
        group = max(waiting, key=lambda group: (len(group.tiles) == len(suits[group.suit]), len(group.tiles)))
        yield Choice(rest, group, _lure(rest, group))
        rest, waiting = without(rest, group.tiles), [other for other in waiting if other != group]


def _cost(lure: Lure, group: Group) -> str:
    taken = f"both {lure.suit}s" if len(lure.tiles) == 2 else f"all {len(lure.tiles)} of the {lure.suit}s"
    harmed = "another group" if lure.suit == group.suit else f"the {group.suit}s"
    return f"Taking {taken} would break up {harmed}, and cost {counted(lure.loss, 'point')}."


def told(choice: Choice) -> Reasoning:
    rest, group, lure = choice
    why = _cost(lure, group) if lure else "No other group competes for these."
    take = worded(
        "Group the {suit}s: {tiles}, for {points}.", suit=group.suit, tiles=named(group.tiles), points=group.points
    )
    work = work_of(HARDNESS[choice.deduction], len(rest), len(group.tiles))
    enters, weight = " ".join(map(str, group.tiles)), bool(lure) + choice.is_decision
    return Reasoning(choice.deduction, joined(" ", [why, take]), (enters,), work, weight)
