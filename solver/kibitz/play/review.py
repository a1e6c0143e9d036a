"""Marks each move of a game by the win chance it lost, judged on what its player could see."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from kibitz.games import kit_of
from kibitz.play.hints import find_advice
from kibitz.play.levels import check_has_turns
from kibitz.play.record import Record
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError
from kibitz_models.game import Position
from kibitz_models.progress import report_progress

Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
# The least loss for each mark, once the noise has been taken off.
THRESHOLDS: tuple[tuple[float, Mark], ...] = ((0.15, "blunder"), (0.07, "mistake"), (0.02, "inaccuracy"))


@dataclass(frozen=True)
class ReviewedMove:
    """`win` is the player's chance after it, and `loss` how far that is under the `better` move's."""

    deal: int
    number: int
    seat: int
    move: str
    mark: Mark
    win: float
    loss: float
    noise: float
    status: Literal["proven", "estimated"]
    better: str | None = None
    why: str | None = None


@dataclass(frozen=True)
class Review:
    """`lost` adds up each seat's marked losses. `complete` is false if the review was stopped."""

    moves: list[ReviewedMove]
    lost: list[float]
    complete: bool


class Judgement(NamedTuple):
    """A reviewed move, with the two moves that it speaks of as values."""

    reviewed: ReviewedMove
    played: Any
    better: Any


class Findings(NamedTuple):
    review: Review
    judgements: list[Judgement]


def _judge(view: Position, played: Any, query: Query, place: tuple[int, int]) -> Judgement:
    assert view.to_move is not None
    found = find_advice(view, replace(query, top=1))
    best = actual = found.moves[0]
    if best.move != played:
        # Fresh worlds, since the search's favourite was partly picked for its luck in the first ones.
        found = find_advice(view, replace(query, top=2, among=(best.move, played), seed=query.seed ^ 1))
        best, actual = found.moves[0], next(hinted for hinted in found.moves if hinted.move == played)
    loss = round(best.win - actual.win, 4)
    noise = round((best.noise**2 + actual.noise**2) ** 0.5, 4)
    mark: Mark = next((mark for least, mark in THRESHOLDS if loss - noise >= least), "good" if loss else "best")
    if len(kit_of(view).game.moves(view)) == 1:
        mark = "forced"
    reviewed = ReviewedMove(*place, view.to_move, str(played), mark, actual.win, loss, noise, found.summary.status)
    if loss > noise:
        return Judgement(replace(reviewed, better=str(best.move), why=best.why), played, best.move)
    return Judgement(reviewed, played, None)


def _decisions(record: Record, seat: int | None) -> Iterator[tuple[Position, Any, int, int]]:
    """In a game that was followed at a table, only the owner's hand is known."""
    game = record.game
    seat = record.setup.seat if record.setup.companion and seat is None else seat
    for number, deal in enumerate(record.deals):
        for index, (position, step) in enumerate(zip(deal.positions, deal.steps, strict=False)):
            if seat in (None, position.to_move):
                view = game.view(position, position.to_move)
                if step.move in game.moves(view):
                    yield view, step.move, number, index


def review_record(record: Record, seat: int | None, query: Query) -> Findings:
    check_has_turns(record.kit)
    setup = record.setup
    if seat is not None and (seat >= setup.players or (setup.companion and seat != setup.seat)):
        raise ImpossibleError("seat", f"the record does not hold what seat {seat} could see")
    decisions, judgements, clock = list(_decisions(record, seat)), [], Deadline()
    for view, played, number, made in decisions:
        history = record.deals[number].history(record.game, made)
        judged = _judge(view, played, replace(query, history=history), (number, made + 1))
        if clock.stopped:
            break
        judgements.append(judged)
        report_progress(len(judgements), len(decisions))
    moves = [judged.reviewed for judged in judgements]
    marked = [move for move in moves if move.mark in dict(THRESHOLDS).values()]
    lost = [round(sum(move.loss for move in marked if move.seat == seat), 4) for seat in range(setup.players)]
    return Findings(Review(moves, lost, len(moves) == len(decisions)), judgements)
