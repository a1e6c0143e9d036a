"""`hint` and `why MOVE` at a prompt. Each gives back the moves that it numbered."""

from typing import Any

from kibitz.games import kit_of
from kibitz.play.hints import find_advice, read_choice
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import Query, core_count
from kibitz_models.errors import KibitzError
from kibitz_models.game import Position
from kibitz_models.history import Turn

History = tuple[Turn[Any], ...]


def _show(view: Position, query: Query) -> list[Any]:
    with best_so_far_on_interrupt():
        found = find_advice(view, query)
    display, moves = kit_of(view).display, [rated.move for rated in found.moves]
    if display.marks_moves:
        display.show(view, query.include or moves[:1], briefly=not query.include)
    display.print_hint(found.written(), with_figures=bool(query.include))
    return moves


def show_advice(view: Position, history: History, seconds: float) -> list[Any]:
    return _show(view, Query(seconds, threads=core_count(), history=history))


def asked_why(line: str) -> str | None:
    """What follows `why`, if the line starts with that word."""
    word, _, rest = line.partition(" ")
    return rest.strip() if word.casefold() == "why" else None


def by_number(moves: list[Any]) -> dict[str, Any]:
    return {str(number): move for number, move in enumerate(moves, 1)}


def show_why(view: Position, history: History, seconds: float, asked: str, numbered: list[Any]) -> list[Any]:
    if not asked:
        raise KibitzError("", "name the move to set against the best: why MOVE, or why and its number in the last list")
    listed = by_number(numbered)
    if asked.isdecimal() and numbered and asked not in listed:
        raise KibitzError("", f"the last list has moves 1 to {len(numbered)}")
    move = listed[asked] if asked in listed else read_choice(view, asked)
    return _show(view, Query(seconds, threads=core_count(), top=1, include=(move,), history=history))
