"""All that the page asks at `/page/NAME`, of the server or of the engine in the browser."""

from kibitz.api.requests import answer_of, error_answer
from kibitz.command import Route, always, to_json
from kibitz.games import kits
from kibitz.web import advice, entries, lines, opening, puzzles
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json

MAX_SECONDS = 60.0  # For any one answer.


def page_questions() -> list[Route]:
    return [
        Route("open", opening.open_game, is_quick=always),
        Route("set-up", opening.check_set_up, is_quick=always),
        Route("line", lines.tell_line, is_quick=always),
        Route("position", lines.show_position, is_quick=always),
        Route("entry", entries.next_entry, is_quick=lambda request: request.get("kind") != "move" or "move" in request),
        Route("hint", advice.hint_with_parts),
        Route("judge", advice.judge_move),
        Route("puzzle", puzzles.puzzle_to_solve),
        Route("puzzle-example", puzzles.puzzle_example),
        Route("puzzle-table", puzzles.puzzle_table),
        Route("puzzle-verdict", puzzles.puzzle_verdict),
        Route("puzzle-hints", puzzles.puzzle_hints),
        *(route for kit in kits() for route in kit.page.questions()),
    ]


def page_answer(route: Route, fields: Json) -> Json:
    """A refusal has its words and its place as values too."""
    try:
        return answer_of(route, fields)
    except KibitzError as error:
        return {"error": error_answer(error)["error"] | to_json({"words": error.words, "place": error.place})}
