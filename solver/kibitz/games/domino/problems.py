"""A grouping as a problem for solvers, and how their answers are checked."""

from kibitz.games.domino import splits
from kibitz.games.domino.commands import score_hand
from kibitz.games.domino.groupings import read_table, tiles_of
from kibitz.kit.benchmark import Problem, Problems
from kibitz_models.domino.scoring import price
from kibitz_models.errors import UnreadableError, located
from kibitz_models.schema import Json

PRACTICE = {
    "command": "score",
    "game": "domino",
    "hand": ["0|7", "1|2", "1|7", "2|7", "3|3"],
    "highest": 7,
    "table": {"groups": [4, 12, 24], "singles": [1, 6], "each_single": 5},
}


def _grouping(arguments: Json) -> Problem:
    highest, table = arguments["highest"], read_table(arguments["table"])
    table.check_covers(hand := tiles_of(arguments["hand"], "hand", highest))

    def replay(answer: Json) -> int | None:
        if (groups := answer.get("groups")) is None:
            return None
        if not isinstance(groups, list) or not all(isinstance(group, dict) for group in groups):
            raise UnreadableError("groups", "should be a list of objects, each with its `tiles`")
        with located("groups"):
            parts = [tiles_of(group.get("tiles"), index, highest) for index, group in enumerate(groups)]
            return price(hand, parts, table).score

    return Problem("grouping", "score", replay, PRACTICE, splits.warm_up)


PROBLEMS: Problems = {score_hand: _grouping}
