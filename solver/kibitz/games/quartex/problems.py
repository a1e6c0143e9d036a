"""The plans, fills and counts that solvers are timed on, and how another solver's answers are checked."""

import random
from functools import cache, partial

from kibitz.games.quartex.reference import random_position
from kibitz.kit.benchmark import Problem
from kibitz_models.errors import IllegalMoveError, UnreadableError, located
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Placement, read_placement
from kibitz_models.quartex.fill.problem import read_problem
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import TILES
from kibitz_models.schema import Json


@cache
def middle_games() -> list[QuartexPosition]:
    return [random_position(seed, 17 + seed) for seed in range(20)]


def _plans(tiles: int) -> list[Json]:
    views = (rules.view(position, position.to_move or 0) for position in (random_position(20, 10), *middle_games()))
    return [{"command": "plan", "position": notation.write(view), "tiles": tiles} for view in views]


def _fills() -> list[Json]:
    return [{"command": "fill", "shape": shape} for shape in ("3x2", "5x4", "6x5", "7x6", "8x6", "10x5")]


def _counts() -> list[Json]:
    chooser = random.Random(1)
    supplies = (("2x1", 55, 1), ("2x2", 55, 1), ("3x2", 55, 1), ("3x3", 20, 1), ("3x3", 55, 1), ("5x5", 20, 25))
    return [
        {"command": "fill", "shape": shape, "tiles": sorted(chooser.sample(TILES, kinds) * copies), "count": True}
        for shape, kinds, copies in supplies
    ]


def _placements(texts: object) -> list[Placement]:
    if not isinstance(texts, list):
        raise UnreadableError("", "should be a list of placements")
    placements = []
    for index, text in enumerate(texts):
        with located(index):
            placements.append(read_placement(str(text)))
    return placements


def _played(request: Json, answer: Json) -> int | None:
    if "moves" not in answer:
        return None
    position = notation.read(request["position"])
    with located("moves"):
        for index, move in enumerate(_placements(answer["moves"])):
            with located(index):
                if index == request["tiles"]:
                    raise IllegalMoveError("", f"only {index} tiles may be laid")
                position = rules.lay(position, move)
    return rules.scores(position)[position.to_move or 0]


def _covered(request: Json, answer: Json) -> str:
    """Every one of these has a filling, so the word alone shows nothing."""
    with located("placements"):
        read_problem(request["shape"], None, [], "flip", False).check_filling(_placements(answer.get("placements")))
    return "solved"


PROBLEMS = [
    *(Problem(f"plan, {tiles} tiles", partial(_plans, tiles), "score", _played) for tiles in (3, 5)),
    Problem("fill, rectangles", _fills, "status", _covered),
    Problem("count", _counts, "count"),
]
