"""What the kinds of Quartex puzzle share in reading an attempt, in a book, and on the page."""

from collections.abc import Iterator, Sequence
from functools import cache

from kibitz.games.quartex.page import QuartexPage
from kibitz.games.quartex.pictures import legend_picture
from kibitz.games.quartex.proving import Prover
from kibitz.kit.puzzle import BookNotes, NotUniqueError
from kibitz_models.deadline import Deadline
from kibitz_models.errors import located
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Placement, read_placement
from kibitz_models.quartex.fill.problem import FillProblem
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.schema import Json

PROOF_SLICES = 10_000  # Anyone can write an ID, and one that needs more is refused.
HARDER_DEDUCTIONS = (
    "Medium puzzles need a shared corner: if all the tiles that fit a cell allow only some symbols at one corner, note "
    "those there. Hard ones need a what-if: suppose a symbol, and follow up to two tiles that it forces. If a cell is "
    "then left with no tile, or a tile with no cell, rule that symbol out."
)
_PAGE = QuartexPage()


def only_filling(problem: FillProblem) -> list[Placement]:
    found = Prover(problem).search(Deadline(), 2, PROOF_SLICES)
    if not found.first or found.count > 1 or not found.complete:
        raise NotUniqueError
    problem.check_filling(found.first)
    return found.first


def placements_in(attempt: list[str]) -> Iterator[Placement]:
    """One at a time, so that an illegal move is found before a later one that cannot be read."""
    for index, text in enumerate(attempt):
        with located(index):
            placement = read_placement(text)
        yield placement


def parts_typed(argument: str) -> list[str]:
    return argument.split() if "@" in argument else [argument]


def answer_form(puzzle: object) -> str:
    return "FACE@x,y ..."


@cache
def book_notes(*, with_a_tile: bool = True) -> BookNotes:
    return BookNotes(
        "A tile has a symbol at each corner. Its name is their letters, clockwise from the top left as it is first "
        "shown. It keeps that name when it is turned or flipped. Cell 2,1 is in column 2 and row 1.",
        legend_picture(with_a_tile=with_a_tile),
    )


def board_facts(given: Sequence[Placement], options: Sequence[Placement]) -> Json:
    return {"board": list(map(str, given)), "options": list(map(_PAGE.option, options))}


def table_facts(start: QuartexPosition, most_tiles: int, attempt: list[str]) -> Json:
    position = start
    for placement in placements_in(attempt):
        position = rules.lay(position, placement)
    players = notation.write(position)["players"]
    return {
        **_PAGE.facts(position, 0),
        **board_facts(start.board.placements, rules.moves(position) if len(attempt) < most_tiles else []),
        "hands": [player["hand"] for player in players if player["hand"] or player is players[0]],
        "chips": [player["chips"] for player in players],
    }
