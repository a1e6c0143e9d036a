"""`domino-groups`: find the best grouping of a hand."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, permutations

import numpy as np

from kibitz.games.domino.endgame import quick_score
from kibitz.games.domino.pictures import grouping_picture, tiles_picture
from kibitz.kernels.structs import Ints
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import WRONG_ENTRY, Grade, Kind, NotUniqueError, Reasoning, Size, UnfinishedError
from kibitz.show.picture import Picture
from kibitz_models.domino.best import best_splits
from kibitz_models.domino.scoring import STANDARD, by_suit, price
from kibitz_models.domino.tiles import TILES, Domino, read_hand
from kibitz_models.errors import IllegalMoveError, counted
from kibitz_models.schema import Json
from kibitz_models.words import Piece, Words, joined, worded

Hand = tuple[Domino, ...]
SIZES = {"easy": (7, 14), "medium": (9, 16), "hard": (10, 18)}


def _named(tiles: Sequence[Domino]) -> Words:
    return joined(" ", (Piece(str(tile)) for tile in tiles))


def _largest_first_scores(hand: Hand) -> set[int]:
    """What always taking a largest suit can score, by how its ties are broken."""
    suits = by_suit(hand).values()
    size = max(map(len, suits), default=0)
    if size < 2:
        return {-STANDARD.cost(len(hand))}
    rests = {tuple(tile for tile in hand if tile not in suit) for suit in suits if len(suit) == size}
    return {STANDARD.points(size) + score for rest in rests for score in _largest_first_scores(rest)}


def _grade(hand: Hand) -> Grade:
    best, scores = quick_score(hand), _largest_first_scores(hand)
    return "easy" if scores == {best} else "medium" if best in scores else "hard"


def _first_wrong(groups: list[Hand], answer: list[Hand]) -> Words | None:
    """A part of one tile says that it is a single."""
    homes = {tile: group for group in answer for tile in group}
    for first, *others in filter(None, groups):
        home = homes.get(first, (first,))
        if stranger := next((tile for tile in others if tile not in home), None):
            return worded(
                "{one} and {other} do not belong in one group.", one=_named([first]), other=_named([stranger])
            )
        if missing := len(home) - 1 - len(others):
            said = "{tiles} must be in a larger group, with {missing} more."
            return worded(said, tiles=_named([first, *others]), missing=counted(missing, "tile"))
    return None


@cache
def _renamings() -> Ints:
    """For each renaming of the suits, the bit of the tile that each tile becomes."""
    index = {tile: place for place, tile in enumerate(TILES)}
    return np.array(
        [[1 << index[Domino(*sorted((new[a], new[b])))] for a, b in TILES] for new in permutations(range(7))]
    )


class DominoGroups(Kind[Hand, Hand]):
    name, letter = "domino-groups", "D"
    example = "D1E-0YJ2MN"
    rules = (
        "Split the dominoes into groups, using each once. A group is two or more that all show one number, its suit. "
        "Groups of 2, 3, 4, 5, 6 and 7 score 4, 12, 24, 40, 60 and 70. A domino in no group is a single: one single "
        "costs 1, two cost 6 in all, and three or more cost 5 each."
    )

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> Hand | None:
        hand = tuple(sorted(chooser.sample(TILES, chooser.randint(*SIZES[grade]))))
        return hand if _grade(hand) == grade else None

    def prove(self, puzzle: Hand) -> list[Hand]:
        found = list(islice(best_splits(puzzle), 2))
        if len(found) > 1 or not found[0].groups:
            raise NotUniqueError
        return [group.tiles for group in found[0].groups]

    def grade(self, puzzle: Hand, answer: list[Hand]) -> Grade:
        return _grade(puzzle)

    def steps(self, puzzle: Hand, answer: list[Hand], attempt: list[str]) -> Iterator[Reasoning]:
        made = [tuple(read_hand(text, index)) for index, text in enumerate(attempt)]
        done, best = price(puzzle, made).groups, price(puzzle, answer)
        if wrong := _first_wrong(made, answer):
            yield Reasoning(WRONG_ENTRY, wrong)
            return
        if not (waiting := [group for group in best.groups if group not in done]):
            return
        rest = tuple(tile for tile in puzzle if not any(tile in group.tiles for group in done))
        while waiting:
            suits = by_suit(rest)
            group = max(waiting, key=lambda g: (len(g.tiles) == len(suits[g.suit]), len(g.tiles)))
            yield self._step(rest, group.suit, group.tiles)._replace(enters=(self.spelt(group.tiles),))
            waiting.remove(group)
            rest = tuple(tile for tile in rest if tile not in group.tiles)
        said = (
            "That leaves {count} ({tiles}), for a score of {score}."
            if rest
            else "That leaves no single, for a score of {score}."
        )
        yield Reasoning(
            "add up", worded(said, count=counted(len(rest), "single"), tiles=_named(rest), score=best.score)
        )

    def _step(self, rest: Hand, suit: int, tiles: Hand) -> Reasoning:
        suits = by_suit(rest)
        points = STANDARD.points(len(tiles))
        take = worded("Group the {suit}s: {tiles}, for {points}.", suit=suit, tiles=_named(tiles), points=points)
        if spared := [tile for tile in suits[suit] if tile not in tiles]:
            keep = worded("Keep back {tiles}, which earns more elsewhere.", tiles=_named(spared))
            return Reasoning("split a suit", joined(" ", [take, keep]))
        rivals = [other for other, held in suits.items() if other != suit and len(held) >= len(tiles)]
        if not rivals:
            return Reasoning("largest suit", joined(" ", ["No other suit is as large.", take]))

        def loss(other: int) -> int:
            after = quick_score(tuple(tile for tile in rest if tile not in suits[other]))
            return quick_score(rest) - STANDARD.points(len(suits[other])) - after

        rival = max(rivals, key=lambda other: (loss(other) > 0, len(suits[other])))
        if not loss(rival):
            why = f"The {rival}s are as many, but the order makes no difference."
            return Reasoning("largest suit", joined(" ", [why, take]))
        held = len(suits[rival])
        why = (
            f"Taking both {rival}s first would lose {loss(rival)}."
            if held == 2
            else f"Taking all {held} of the {rival}s first would lose {loss(rival)}."
        )
        return Reasoning("smaller suit first" if held > len(tiles) else "equal suits", joined(" ", [why, take]))

    def check(self, puzzle: Hand, answer: list[Hand], attempt: list[str]) -> None:
        groups = [read_hand(text, index) for index, text in enumerate(attempt)]
        tried, best = price(puzzle, groups), quick_score(puzzle)
        if tried.score == best:
            return
        rest, points = puzzle, 0
        for index, tiles in enumerate(groups):
            if len(tiles) > 1:
                rest = tuple(tile for tile in rest if tile not in tiles)
                points += STANDARD.points(len(tiles))
                if points + quick_score(rest) < best:
                    said = (
                        "the group {tiles} needs more dominoes, or the best score of {best} is out of reach"
                        if any(set(tiles) < set(group) for group in answer)
                        else "with the group {tiles}, the best score of {best} is out of reach"
                    )
                    raise IllegalMoveError(index, worded(said, tiles=_named(tiles), best=best))
        left = counted(len(answer) - len(tried.groups), "more group")
        raise UnfinishedError("", f"the groups so far are right: make {left} to reach {best}")

    def spelt(self, part: Hand) -> str:
        return " ".join(map(str, part))

    def task(self, puzzle: Hand, answer: list[Hand]) -> str:
        return (
            f"Group these {len(puzzle)} dominoes to score {quick_score(puzzle)}, the best possible. There is one way."
        )

    def request(self, puzzle: Hand) -> Json:
        return {"command": "score", "game": "domino", "hand": list(map(str, puzzle))}

    def show(self, puzzle: Hand) -> None:
        from kibitz.show.terminal import console

        console.print(self.spelt(puzzle) + "\n")

    def answer_form(self, puzzle: Hand) -> str:
        return '"a|b a|c" "d|e d|f" ...'

    def picture(self, puzzle: Hand, answer: list[Hand] | None, width: float) -> Picture:
        if answer is None:
            return tiles_picture(puzzle, width=width)
        return grouping_picture(price(puzzle, answer), width)

    def cut_outs(self, puzzle: Hand, label: str, width: float) -> Picture:
        return tiles_picture(puzzle, width=width, label=label)

    def likeness(self, puzzle: Hand) -> str:
        return str(_renamings()[:, [TILES.index(tile) for tile in puzzle]].sum(axis=1).min())

    def write(self, puzzle: Hand, digits: Digits) -> None:
        for tile in TILES:
            digits.put(tile in puzzle, (False, True))

    def read(self, digits: Digits) -> Hand:
        return tuple(tile for tile in TILES if digits.take((False, True)))
