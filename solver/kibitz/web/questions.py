"""All that the page asks at `/page/NAME`."""

from kibitz.command import Route, always, command
from kibitz.games import kits
from kibitz.web import advice, puzzles, tables
from kibitz_models.schema import Json


@command
def games_on_the_page() -> Json:
    return {"games": [{"name": kit.name, "seats": list(kit.game.seats)} for kit in kits() if kit.page.folder]}


def page_questions() -> list[Route]:
    return [
        Route("games", games_on_the_page, is_quick=always),
        Route("game", tables.step_game, is_quick=lambda request: not request.get("engine")),
        Route("hint", advice.hint_with_parts),
        Route("review", advice.review_with_parts),
        Route("puzzle", puzzles.puzzle_table),
        *(route for kit in kits() for route in kit.page.questions()),
    ]
