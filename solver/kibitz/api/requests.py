"""`ask`: a request as JSON values in, an answer as JSON values out."""

from collections.abc import Mapping

from kibitz.api import exports, play, puzzles, review, simulation
from kibitz.command import Route, always, to_json
from kibitz.games import kits
from kibitz_models.cautions import collected_cautions
from kibitz_models.errors import KibitzError, UnreadableError, unknown
from kibitz_models.schema import Json, in_lower_case

_SHARED = (
    Route("score", play.score_position, is_quick=always),
    Route("moves", play.moves, is_quick=always),
    Route("hint", play.hint_request),
    Route("simulate", simulation.simulate_request),
    Route("puzzle", puzzles.puzzle),
    Route("check", puzzles.check),
    Route("export", exports.export),
    Route("review", review.review),
)
# People are shown the commands in this order. Any other follows them.
_ORDER = (
    "score",
    "moves",
    "hint",
    "plan",
    "perft",
    "export",
    "simulate",
    "judge",
    "fill",
    "puzzle",
    "check",
    "deck",
    "review",
)


def commands() -> dict[str, list[Route]]:
    by_name: dict[str, list[Route]] = {name: [] for name in _ORDER}
    for route in (*(route for kit in kits() for route in kit.routes()), *_SHARED):
        by_name.setdefault(route.name, []).append(route)
    return by_name


def routed(request: Json) -> tuple[Route, Json]:
    """The route for a request, and the fields that are left once those that chose it are taken out."""
    fields = dict(request)
    name = fields.pop("command", None)
    routes = commands().get(str(name).casefold())
    if routes is None:
        raise UnreadableError("command", "is missing" if name is None else unknown("command", name, commands()))
    position = fields.get("position")
    if isinstance(position, Mapping) and fields.get("game") == position.get("game"):
        fields.pop("game", None)
    named = [route for route in routes if route.implied_by in fields]
    by_game: dict[str | None, Route] = {}
    for route in (*named, *routes):
        by_game.setdefault(route.game, route)
    implied = named[0].game if named else None
    game = fields.get("game", implied)
    if (key := "-".join(str(game).casefold().split())) in by_game:
        fields.pop("game", None)
        return by_game[key], fields
    if None not in by_game or implied:
        games = [known for known in by_game if known]
        raise UnreadableError("game", "is missing" if game is None else f"for {name}, {unknown('game', game, games)}")
    return by_game[None], fields


def answer_of(route: Route, arguments: Json) -> Json:
    with collected_cautions() as warnings:
        answer = dict(to_json(route.function(**arguments)))
    return answer | {"warnings": warnings} if warnings else answer


def error_answer(error: KibitzError) -> Json:
    return {"error": {"field": error.field, "message": error.message}}


def ask(request: Json) -> Json:
    """Answer one request. Bad input gives an answer with `error`; it does not raise."""
    if not isinstance(request, Mapping):
        return error_answer(UnreadableError("request", "should be a JSON object"))
    fields = in_lower_case(request)
    echo = {"id": fields.pop("id")} if "id" in fields else {}
    try:
        route, arguments = routed(fields)
        return echo | answer_of(route, arguments)
    except KibitzError as error:
        return echo | error_answer(error)
