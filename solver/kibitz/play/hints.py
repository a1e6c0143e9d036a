"""Runs a game's engine within a budget, on the moves that differ, and sets those that it lists against each other."""

from dataclasses import replace
from typing import Any

from kibitz.games import kit_of
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.comparison import Comparison, Weighing
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.errors import IllegalMoveError, quoted
from kibitz_models.game import Position

SECONDS_TO_COMPARE = 0.0007  # For each listed move.


def read_choice(view: Position, text: str) -> Any:
    """One of the mover's legal moves. For any other, the rules say what is wrong with it."""
    game = kit_of(view).game
    move = game.read_move(view, text)
    if move not in game.moves(view):
        game.play(view, move, SeededChance(0))
        raise IllegalMoveError("", f"{quoted(text)} is not among the moves that the mover can choose")
    return move


def _stand_ins(comparison: Comparison[Any], moves: list[Any]) -> dict[Any, Any]:
    """For each move, the first that is the same by symmetry. Only those are searched."""
    firsts: dict[object, Any] = {}
    return {move: firsts.setdefault(comparison.likeness(move), move) for move in moves}


def _listed(ranked: list[Rated[Any]], stand_ins: dict[Any, Any], query: Query) -> list[Rated[Any]]:
    """The `top` moves, then the included ones. A twin has its stand-in's figures, and a share of play is told once."""
    listed = {rated.move: rated for rated in ranked[: query.top]}
    for rated in ranked:
        for move in (move for move in query.include if stand_ins[move] == rated.move):
            is_told = rated.move in listed or rated.move in query.include
            twin = replace(rated, move=move, line=None, play=rated.play and (0.0 if is_told else rated.play))
            listed.setdefault(move, rated if move == rated.move else twin)
    return list(listed.values())


def find_advice(view: Position, query: Query, already_spent: float = 0.0) -> Advice[Any]:
    kit, reading = kit_of(view), Deadline()
    if not (moves := query.candidates(kit.game.moves(view))):
        return Advice([], Hint(status="proven", reason=kit.game.why_no_move(view)))
    already_spent += reading.elapsed
    kit.engine.warm_up()
    deadline = Deadline(None if query.seconds is None else query.seconds - already_spent)
    comparison = kit.engine.comparison(view, query.history)
    stand_ins, ideas = _stand_ins(comparison, moves), query.include
    query = replace(query, include=ideas if query.held is None else (*ideas, query.held))
    asked = replace(
        query,
        top=max(query.top, 2),  # The first move is set against the second.
        among=frozenset(stand_ins.values()),
        include=tuple(stand_ins[move] for move in query.include),
    )
    comparing = SECONDS_TO_COMPARE * min(asked.top + len(asked.include), len(moves))
    found = kit.engine.advise(view, asked, deadline.sooner(comparing))
    listed = _listed(found.moves, stand_ins, query)
    weighing = Weighing(comparison, found.summary.status == "proven", query.objective)
    held = next((rated for rated in listed[1:] if rated.move == query.held), None)
    if held and not weighing.is_better(listed[0], held):
        listed = [held, *(rated for rated in listed if rated is not held)]
    runner_up = next(iter(listed[1:] or found.moves[1:]), None)
    idea = next((rated for rated in listed[1:] if rated.move in ideas), None)
    listed = weighing.compared(listed, runner_up, idea) if listed else []
    seconds = round(already_spent + deadline.elapsed, 4)
    return Advice(listed, replace(found.summary, seconds=seconds, interrupted=deadline.stopped or None))
