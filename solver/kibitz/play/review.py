"""Marks each move of a game by the win chance it lost, judged on what its player could see."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, Literal, NamedTuple

from kibitz.games import kit_of
from kibitz.play.hints import find_advice
from kibitz.play.levels import check_has_turns
from kibitz.play.record import Record
from kibitz.search.advice import Advice, Rated
from kibitz.search.comparison import gap_noise, is_decided
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError
from kibitz_models.game import Position
from kibitz_models.progress import report_progress
from kibitz_models.words import plain

Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
LEAST_MARKED = 0.02
# The least loss for each mark, once the noise has been taken off.
THRESHOLDS: tuple[tuple[float, Mark], ...] = ((0.15, "blunder"), (0.07, "mistake"), (LEAST_MARKED, "inaccuracy"))
# In a decided game, the same in the game's `points_marked`.
POINT_THRESHOLDS: tuple[tuple[float, Mark], ...] = ((5, "blunder"), (2.5, "mistake"), (1, "inaccuracy"))
MARKED = tuple(mark for _, mark in THRESHOLDS)
# The second look at two moves. The last budget gives each what the page's longest hint gives its best move.
SECOND_LOOK_PLAYOUTS, SECOND_LOOK_SECONDS = (1500, 6000, 24_000), 2.5


@dataclass(frozen=True)
class ReviewedMove:
    """`win` is the player's chance after it, and `loss` how far that is under the `better` move's.

    `why` is the better move's reason, and `versus` sets the played move against it. `points` is the margin that it
    gave up, and is set only where the game was decided. The mark then goes by that.
    """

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
    versus: str | None = None
    points: float | None = None


@dataclass(frozen=True)
class Review:
    """`lost` adds up each seat's marked losses. `complete` is false if the review was stopped.

    `average_loss` is each seat's mean `loss` over the moves in which it had a choice.
    """

    moves: list[ReviewedMove]
    lost: list[float]
    complete: bool
    average_loss: list[float] = field(default_factory=list)


class Judgement(NamedTuple):
    """A move beside the best one found, which may be itself."""

    played: Rated[Any]
    best: Rated[Any]
    status: Literal["proven", "estimated"]
    forced: bool = False
    points_marked: float | None = None  # Set where the game is decided.

    @classmethod
    def of(cls, played: Any, found: Advice[Any]) -> "Judgement":
        return cls(next(rated for rated in found.moves if rated.move == played), found.moves[0], found.summary.status)

    @property
    def loss(self) -> float:
        return max(round(self.played.loss, 4), 0.0)

    @property
    def points(self) -> float | None:
        return None if self.points_marked is None else max(round(self.best.margin - self.played.margin, 1), 0.0)

    @property
    def is_decided(self) -> bool:
        """Too little is left to win or lose for the chances to mark the move."""
        return self.mark not in MARKED and is_decided(self.best, self.played, self.status == "proven")

    @property
    def noise(self) -> float:
        return gap_noise(self.best, self.played, self.status == "proven")

    @property
    def is_worse(self) -> bool:
        """A move that the search would itself play now and then is never worse."""
        is_lower = self.loss > self.noise if self.points_marked is None else (self.points or 0) >= self.points_marked
        return is_lower and not self.played.play

    @property
    def is_clear(self) -> bool:
        """More playouts would hardly change whether it is marked. Blame needs twice the evidence."""
        is_acquitted = not self.loss or self.loss + self.noise < LEAST_MARKED
        return self.status == "proven" or is_acquitted or self.loss - 2 * self.noise > LEAST_MARKED

    @property
    def mark(self) -> Mark:
        if self.points_marked is None:
            lost, thresholds = self.loss - self.noise, THRESHOLDS
        else:
            lost, thresholds = (self.points or 0) / self.points_marked, POINT_THRESHOLDS
        marks = (mark for least, mark in thresholds if self.is_worse and lost >= least)
        return "forced" if self.forced else next(marks, "good" if self.loss or self.points else "best")


def _pair(played: Any, rival: Any, query: Query) -> Query:
    seconds = query.seconds and max(query.seconds, SECOND_LOOK_SECONDS)
    return replace(query, top=2, among=(rival, played), include=(played,), thorough=True, seconds=seconds)


def _by_points(view: Position, played: Any, query: Query) -> Judgement:
    judged = Judgement.of(played, find_advice(view, replace(query, objective="margin")))
    return judged._replace(points_marked=kit_of(view).engine.points_marked)


def _pair_by_points(view: Position, played: Any, rival: Any, query: Query) -> Judgement:
    budget = max(SECOND_LOOK_PLAYOUTS[1], query.playouts or 0)
    return _by_points(view, played, replace(_pair(played, rival, query), playouts=budget, seed=query.seed ^ 1))


def second_look(view: Position, played: Any, rival: Any, query: Query) -> Judgement:
    """Two moves, as far ahead as a long hint looks. The worlds are fresh, as a favourite is partly picked for luck."""
    pair = _pair(played, rival, query)
    for stage, playouts in enumerate(SECOND_LOOK_PLAYOUTS, 1):
        budget = max(playouts, query.playouts or 0)
        judged = Judgement.of(played, find_advice(view, replace(pair, playouts=budget, seed=query.seed ^ stage)))
        if judged.is_clear:
            break
    return _pair_by_points(view, played, rival, query) if judged.is_decided else judged


def judge(view: Position, played: Any, query: Query) -> Judgement:
    """No move is called worse on the first search alone, unless that is a proof."""
    first = replace(query, top=1, include=(played,))
    judged = Judgement.of(played, find_advice(view, first))
    if len(kit_of(view).game.moves(view)) == 1:
        return judged._replace(forced=True)
    if judged.is_decided:
        judged = _by_points(view, played, first)
    if judged.status != "proven" and (judged.is_worse or judged.loss >= LEAST_MARKED):
        return second_look(view, played, judged.best.move, query)
    return judged


def _written(judged: Judgement, deal: int, number: int, seat: int) -> ReviewedMove:
    played, best = judged.played, judged.best
    figures = played.win, judged.loss, judged.noise, judged.status
    written = ReviewedMove(deal, number, seat, str(played.move), judged.mark, *figures, points=judged.points)
    if not judged.is_worse:
        return written
    return replace(written, better=str(best.move), why=plain(best.why.words), versus=plain(played.versus))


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


def review_record(record: Record, seat: int | None, query: Query) -> Review:
    check_has_turns(record.kit)
    setup = record.setup
    if seat is not None and (seat >= setup.players or (setup.companion and seat != setup.seat)):
        raise ImpossibleError("seat", f"the record does not hold what seat {seat} could see")
    decisions, moves, clock = list(_decisions(record, seat)), [], Deadline()
    for view, played, number, made in decisions:
        judged = judge(view, played, replace(query, history=record.deals[number].history(record.game, made)))
        if clock.stopped:
            break
        moves.append(_written(judged, number, made + 1, view.to_move or 0))
        report_progress(len(moves), len(decisions))
    marked = [move for move in moves if move.mark in MARKED]
    lost = [round(sum(move.loss for move in marked if move.seat == seat), 4) for seat in range(setup.players)]
    losses = (
        [move.loss for move in moves if move.seat == seat and move.mark != "forced"] for seat in range(setup.players)
    )
    return Review(moves, lost, len(moves) == len(decisions), [round(fmean(own or [0]), 4) for own in losses])
