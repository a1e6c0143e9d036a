"""The hands that grouping is timed on, and how another solver's grouping is checked."""

import random
from functools import partial

from kibitz.games.domino.groupings import read_table
from kibitz.kit.benchmark import Problem
from kibitz_models.domino.scoring import STANDARD, ScoreTable, price
from kibitz_models.domino.tiles import DOUBLE_SIX, Domino, full_set, read_hand
from kibitz_models.errors import located
from kibitz_models.schema import Json, ListOrText, Schema

# The standard table, and ten points for each tile past the seventh.
WIDE_TABLE = ScoreTable((*STANDARD.groups, *range(80, 140, 10)))


def hands_of(highest: int, extra: int = 0) -> list[list[Domino]]:
    """Each is half of the set."""
    tiles, chooser = full_set(highest), random.Random(highest)
    return [sorted(chooser.sample(tiles, len(tiles) // 2)) for _ in range(extra + (40 if highest == DOUBLE_SIX else 8))]


def _requests(highest: int) -> list[Json]:
    table = {"groups": list(WIDE_TABLE.groups), "singles": list(STANDARD.singles), "each_single": STANDARD.each_single}
    other_set = {} if highest == DOUBLE_SIX else {"highest": highest, "table": table}
    hands = reversed(hands_of(highest, extra=1))
    return [{"command": "score", "game": "domino", "hand": list(map(str, hand)), **other_set} for hand in hands]


class _Group(Schema):
    tiles: ListOrText
    suit: object = None
    points: object = None


class _Groups(Schema):
    groups: list[_Group]


def _priced(request: Json, answer: Json) -> int | None:
    if "groups" not in answer:
        return None
    highest, groups = request.get("highest", DOUBLE_SIX), _Groups.read({"groups": answer["groups"]}).groups
    with located("groups"):
        parts = [read_hand(group.tiles, index, highest) for index, group in enumerate(groups)]
        return price(read_hand(request["hand"], "", highest), parts, read_table(request.get("table"))).score


PROBLEMS = [
    Problem(f"grouping, double-{highest}", partial(_requests, highest), "score", _priced) for highest in (6, 9, 12)
]
