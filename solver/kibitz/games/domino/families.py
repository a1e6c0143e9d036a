"""Graded hands to group. A released id keeps its request, so a change here needs a new family."""

import random

from kibitz.command import to_json
from kibitz.kit.benchmark import Drawn, Family
from kibitz_models.domino.scoring import STANDARD, ScoreTable
from kibitz_models.domino.tiles import full_set

# By grade, the set's highest number and the hand's size, which suit each of the three tables.
LEVEL_HANDS = ((6, 10), (7, 16), (9, 27), (11, 38), (13, 48), (15, 60), (18, 72), (22, 88), (26, 104), (30, 120))
SQUARE_HANDS = ((6, 10), (7, 18), (9, 27), (11, 39), (12, 45), (13, 52), (15, 68), (17, 85), (19, 105), (22, 130))
UNEVEN_HANDS = ((6, 10), (7, 16), (8, 22), (9, 27), (10, 33), (11, 39), (12, 45), (13, 52), (14, 60), (15, 68))


def level_table(highest: int) -> ScoreTable:
    """The standard table, and ten points for each tile past the seventh."""
    return ScoreTable((*STANDARD.groups, *(10 * size for size in range(8, highest + 2))))


def _square_table(highest: int) -> ScoreTable:
    """It goes on as the standard table starts, with 4, 12, 24, 40 and 60."""
    return ScoreTable(tuple(2 * size * (size - 1) for size in range(2, highest + 2)))


def _uneven_table(highest: int, chooser: random.Random) -> ScoreTable:
    return ScoreTable(tuple(chooser.randint(0, 20 * size) for size in range(2, highest + 2)))


def _grouping(grade: int, turn: int, chooser: random.Random) -> Drawn:
    highest, size = (SQUARE_HANDS, LEVEL_HANDS, UNEVEN_HANDS)[turn % 3][grade]
    table = (_square_table(highest), level_table(highest), _uneven_table(highest, chooser))[turn % 3]
    hand = list(map(str, sorted(chooser.sample(full_set(highest), size))))
    request = {"command": "score", "game": "domino", "hand": hand, "highest": highest, "table": to_json(table)}
    return Drawn(request)


FAMILIES = [Family("grouping", _grouping)]
