"""Hints and verdicts for the page: the API's searches, with moves and sentences as values."""

from typing import Any

from kibitz.api import play
from kibitz.command import arguments_of, command, to_json
from kibitz.games import kit_named
from kibitz.kit.page import Page
from kibitz.play.hints import read_choice
from kibitz.play.review import judge, second_look
from kibitz.search.advice import Rated
from kibitz.search.query import Query, core_count
from kibitz.web.lines import whole
from kibitz_models.errors import ImpossibleError, located
from kibitz_models.schema import Json, in_lower_case

FIRST_LOOK_SECONDS = 0.25


def _as_values(page: Page[Any, Any], rated: Rated[Any]) -> Json:
    told = {"why": rated.why.words, "lit": rated.why.lit, "versus": rated.versus, "figures": rated.figures}
    return {**to_json(rated.written()), **told, "parts": page.option(rated.move)}


def hint_with_parts(held: object = None, **request: Any) -> Json:
    """`held` is the move that the page shows as the best."""
    found = play.advise(**arguments_of(play.hint_request, **request), held=None if held is None else str(held))
    page = kit_named(in_lower_case(request["position"])["game"]).page
    return {**to_json(found.summary), "moves": [_as_values(page, rated) for rated in found.moves]}


@command
def judge_move(record: Json, move: str, better: str | None = None) -> Json:
    """The owner's move at the end of a line, as the review judges it; or only against a `better` one."""
    game = whole(record)
    if not game.deals or game.position.to_move != game.setup.seat:
        raise ImpossibleError("record", "should end with its owner to move")
    view = game.game.view(game.position, game.setup.seat)
    query = Query(FIRST_LOOK_SECONDS, threads=core_count(), history=game.history)
    with located("move"):
        played, rival = read_choice(view, move), better and read_choice(view, better)
    judged = second_look(view, played, rival, query) if rival else judge(view, played, query)
    return {
        "mark": judged.mark,
        "loss": judged.loss,
        "points": judged.points,
        "status": judged.status,
        "played": _as_values(game.kit.page, judged.played),
        "better": _as_values(game.kit.page, judged.best) if judged.is_worse else None,
    }
