"""All that the page asks at `/page/NAME`."""

from kibitz.command import Route, always, command
from kibitz.games import kits
from kibitz.kit import AnyKit
from kibitz.web import advice, entries, lines, opening, puzzles
from kibitz_models.schema import Json


def _described(kit: AnyKit) -> Json:
    return {"name": kit.name, "title": kit.title, "seats": list(kit.game.seats)}


@command
def games_on_the_page() -> Json:
    return {"games": [_described(kit) for kit in kits() if kit.page.folder]}


def page_questions() -> list[Route]:
    return [
        Route("games", games_on_the_page, is_quick=always),
        Route("open", opening.open_game, is_quick=always),
        Route("set-up", opening.check_set_up, is_quick=always),
        Route("line", lines.tell_line, is_quick=always),
        Route("position", lines.show_position, is_quick=always),
        Route("entry", entries.next_entry, is_quick=lambda request: request.get("kind") != "move" or "move" in request),
        Route("hint", advice.hint_with_parts),
        Route("judge", advice.judge_move),
        Route("puzzle", puzzles.puzzle_to_solve),
        Route("puzzle-table", puzzles.puzzle_table),
        Route("puzzle-verdict", puzzles.puzzle_verdict),
        Route("puzzle-hints", puzzles.puzzle_hints),
        Route("book-puzzle", puzzles.next_for_a_book),
        Route("book", puzzles.print_a_book),
        *(route for kit in kits() for route in kit.page.questions()),
    ]
