"""`domino-groups`: find the best grouping of a hand."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from kibitz.games.domino.choosing import Hand, choices, named, told, without
from kibitz.games.domino.likeness import likeness_of
from kibitz.games.domino.pictures import grouping_picture, tiles_picture
from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import WRONG_ENTRY, Grade, Kind, NotUniqueError, Reasoning, Size, UnfinishedError
from kibitz.show.picture import Picture
from kibitz_models.domino.best import PACKED_TILES, best_score, best_splits
from kibitz_models.domino.scoring import STANDARD, by_suit, price
from kibitz_models.domino.tiles import DOUBLE_NINE, DOUBLE_SIX, TILES, full_set, read_hand
from kibitz_models.errors import IllegalMoveError, counted
from kibitz_models.schema import Json
from kibitz_models.words import Words, worded

# The fewest and most tiles, and their set. A double-six set has only a few hundred hard hands.
RECIPES = {"easy": (7, 14, DOUBLE_SIX), "medium": (8, 18, DOUBLE_SIX), "hard": (14, 22, DOUBLE_NINE)}
HARD_DECISIONS, MOST_SWAPS = 3, 60
MOST_TILES = len(TILES)


def _highest(hand: Hand) -> int:
    return DOUBLE_NINE if any(tile.high > DOUBLE_SIX for tile in hand) else DOUBLE_SIX


def _can_be_scored(hand: Hand) -> bool:
    return len(hand) <= MOST_TILES and all(len(tiles) <= STANDARD.sizes[-1] for tiles in by_suit(hand).values())


def _groups_in(attempt: list[str], hand: Hand) -> list[Hand]:
    return [read_hand(text, index, _highest(hand)) for index, text in enumerate(attempt)]


def _largest_first_scores(hand: Hand) -> set[int]:
    """What always taking a largest suit can score, by how its ties are broken."""
    suits = by_suit(hand).values()
    size = max(map(len, suits), default=0)
    if size < 2:
        return {-STANDARD.cost(len(hand))}
    rests = {without(hand, suit) for suit in suits if len(suit) == size}
    return {STANDARD.points(size) + score for rest in rests for score in _largest_first_scores(rest)}


def _grade_by_largest_first(hand: Hand) -> Grade:
    best, scores = best_score(hand), _largest_first_scores(hand)
    return "easy" if scores == {best} else "medium" if best in scores else "hard"


def _decisions(hand: Hand) -> int:
    """In the only best grouping, or else -1. A suit that tempts twice is one decision."""
    best, *others = islice(best_splits(hand), 2)
    made = choices(hand, list(best.groups))
    return -1 if others else len({choice.lure.suit for choice in made if choice.lure and choice.is_decision})


def _made_harder(hand: Hand, chooser: random.Random) -> Hand:
    """Few hands are hard by chance. So one tile at a time is swapped, wherever that costs no decision."""
    decisions = _decisions(hand)
    for _ in range(MOST_SWAPS):
        if decisions >= HARD_DECISIONS and _grade_by_largest_first(hand) == "hard":
            break
        swapped = chooser.choice(hand), chooser.choice(without(PACKED_TILES, hand))
        other = tuple(sorted(set(hand).symmetric_difference(swapped)))
        if _can_be_scored(other) and (found := _decisions(other)) >= decisions:
            hand, decisions = other, found
    return hand


def _first_wrong(groups: list[Hand], answer: list[Hand]) -> Words | None:
    """A part of one tile says that it is a single."""
    homes = {tile: group for group in answer for tile in group}
    for first, *others in filter(None, groups):
        home = homes.get(first, (first,))
        if stranger := next((tile for tile in others if tile not in home), None):
            return worded("{one} and {other} do not belong in one group.", one=named([first]), other=named([stranger]))
        if missing := len(home) - 1 - len(others):
            said = "{tiles} must be in a larger group, with {missing} more."
            return worded(said, tiles=named([first, *others]), missing=counted(missing, "tile"))
    return None


class DominoGroups(Kind[Hand, Hand]):
    name, letter = "domino-groups", "D"
    example = "D1E-0YJ2MN"
    rules = (
        "Split the dominoes into groups, using each once. A group is two or more that all show one number, its suit. "
        "Groups of 2, 3, 4, 5, 6 and 7 score 4, 12, 24, 40, 60 and 70. A domino in no group is a single: one single "
        "costs 1, two cost 6 in all, and three or more cost 5 each."
    )

    def candidate(self, grade: Grade, chooser: random.Random, size: Size | None) -> Hand | None:
        fewest, most, highest = RECIPES[grade]
        hand = tuple(sorted(chooser.sample(full_set(highest), chooser.randint(fewest, most))))
        if not _can_be_scored(hand) or _grade_by_largest_first(hand) != grade:
            return None
        return _made_harder(hand, chooser) if grade == "hard" else hand

    def rating_bounds(self, size: Size | None) -> Sequence[int]:
        return 280, 425, 570, 690

    def largest(self, grade: Grade, size: Size | None) -> Hand:
        return TILES[: RECIPES[grade][1]]

    def prove(self, puzzle: Hand) -> list[Hand]:
        found = list(islice(best_splits(puzzle), 2))
        if len(found) > 1 or not found[0].groups:
            raise NotUniqueError
        return [group.tiles for group in found[0].groups]

    def grade(self, puzzle: Hand, answer: list[Hand]) -> Grade | None:
        """Even an easy hand has a suit that would lose."""
        if (grade := _grade_by_largest_first(puzzle)) != "easy":
            return grade if _decisions(puzzle) >= (HARD_DECISIONS if grade == "hard" else 1) else None
        return grade if any(choice.lure for choice in choices(puzzle, list(price(puzzle, answer).groups))) else None

    def steps(self, puzzle: Hand, answer: list[Hand], attempt: list[str]) -> Iterator[Reasoning]:
        made = _groups_in(attempt, puzzle)
        done, best = price(puzzle, made).groups, price(puzzle, answer)
        if wrong := _first_wrong(made, answer):
            yield Reasoning(WRONG_ENTRY, wrong)
            return
        if not (waiting := [group for group in best.groups if group not in done]):
            return
        yield from map(told, choices(without(puzzle, [tile for group in done for tile in group.tiles]), waiting))
        rest = best.singles
        said = (
            "That leaves {count} ({tiles}), for a score of {score}."
            if rest
            else "That leaves no single, for a score of {score}."
        )
        yield Reasoning("add up", worded(said, count=counted(len(rest), "single"), tiles=named(rest), score=best.score))

    def check(self, puzzle: Hand, answer: list[Hand], attempt: list[str]) -> None:
        groups = _groups_in(attempt, puzzle)
        tried, best = price(puzzle, groups), best_score(puzzle)
        if tried.score == best:
            return
        rest, points = puzzle, 0
        for index, tiles in enumerate(groups):
            if len(tiles) > 1:
                rest = without(rest, tiles)
                points += STANDARD.points(len(tiles))
                if points + best_score(rest) < best:
                    said = (
                        "the group {tiles} needs more dominoes, or the best score of {best} is out of reach"
                        if any(set(tiles) < set(group) for group in answer)
                        else "with the group {tiles}, the best score of {best} is out of reach"
                    )
                    raise IllegalMoveError(index, worded(said, tiles=named(tiles), best=best))
        left = counted(len(answer) - len(tried.groups), "more group")
        raise UnfinishedError("", f"the groups so far are right: make {left} to reach {best}")

    def spelt(self, part: Hand) -> str:
        return " ".join(map(str, part))

    def task(self, puzzle: Hand, answer: list[Hand]) -> str:
        return f"Group these {len(puzzle)} dominoes to score {best_score(puzzle)}, the best possible. There is one way."

    def request(self, puzzle: Hand) -> Json:
        of_a_larger_set = {"highest": DOUBLE_NINE} if _highest(puzzle) == DOUBLE_NINE else {}
        return {"command": "score", "game": "domino", "hand": list(map(str, puzzle)), **of_a_larger_set}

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
        return likeness_of(puzzle)

    def write(self, puzzle: Hand, digits: Digits) -> None:
        for tile in PACKED_TILES:
            digits.put(tile in puzzle, (False, True))

    def read(self, digits: Digits) -> Hand:
        hand = tuple(sorted(tile for tile in PACKED_TILES if digits.take((False, True))))
        if not _can_be_scored(hand):
            raise NotUniqueError
        return hand
