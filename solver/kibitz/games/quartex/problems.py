"""Plans, fills and counts as problems for solvers, and how their answers are checked."""

from functools import partial

from kibitz.games.position import reading
from kibitz.games.quartex import filling, planning
from kibitz.games.quartex.commands import fill, plan
from kibitz.kit.benchmark import Problem, Problems
from kibitz_models.errors import IllegalMoveError, UnreadableError, counted, located
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement, read_placement
from kibitz_models.quartex.fill.problem import read_problem
from kibitz_models.schema import Json

PRACTICE_PLAYERS = [{"hand": ["YYRR", "BBPP"], "chips": {}, "out": False}, {"hand": [], "chips": {}, "out": False}]
PRACTICE_POSITION = {"game": "quartex", "board": ["YRBP@0,0"], "removed": 0, "to_move": 0, "players": PRACTICE_PLAYERS}
PRACTICE_PLAN = {"command": "plan", "position": PRACTICE_POSITION, "tiles": 2}
PRACTICE_FILL = {"command": "fill", "shape": "2x1", "tiles": ["YYRR", "YRBP"], "points": ["Y@0,0"]}


def _placements(texts: object) -> list[Placement]:
    if not isinstance(texts, list):
        raise UnreadableError("", "should be a list of placements")
    placements = []
    for index, text in enumerate(texts):
        with located(index):
            placements.append(read_placement(str(text)))
    return placements


def _plan(arguments: Json) -> Problem:
    with reading(arguments["position"], only="quartex") as start:
        limit = rules.longest_run(start, arguments["tiles"])

    def replay(answer: Json) -> int | None:
        if "moves" not in answer:
            return None
        position = start
        with located("moves"):
            for index, move in enumerate(_placements(answer["moves"])):
                with located(index):
                    if index == limit:
                        raise IllegalMoveError("", f"only {counted(limit, 'tile')} may be laid")
                    position = rules.lay(position, move)
        return rules.scores(position)[position.to_move or 0]

    return Problem("plan", "score", replay, PRACTICE_PLAN, planning.warm_up)


def _fill(arguments: Json) -> Problem:
    shape, tiles, turn, torus, counting = (arguments[name] for name in ("shape", "tiles", "turn", "torus", "count"))
    problem = read_problem(shape, tiles, arguments["fixed"] or [], turn, torus, arguments["points"] or [])

    def replay(answer: Json) -> int | None:
        if counting and not answer.get("placements"):
            return None
        with located("placements"):
            problem.check_filling(_placements(answer.get("placements")))
        return 1

    if counting:
        return Problem("count", "count", replay, PRACTICE_FILL | {"count": True}, partial(filling.warm_up, True))
    return Problem("fill", "any", replay, PRACTICE_FILL, partial(filling.warm_up, False))


PROBLEMS: Problems = {plan: _plan, fill: _fill}
