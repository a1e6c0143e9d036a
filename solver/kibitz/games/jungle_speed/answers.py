"""What Jungle Speed adds to a hint and to a simulation."""

from dataclasses import dataclass

from kibitz.search.advice import Hint
from kibitz.search.shares import Simulation


@dataclass(frozen=True, kw_only=True)
class TableHint(Hint):
    """Jungle Speed has no moves to rank. `look_alikes` are pairs of seats whose shapes only seem to match."""

    may_grab: list[int]
    duel_odds: float | None
    duel_fraction: str | None
    look_alikes: list[list[int]]


@dataclass(frozen=True)
class Handicap:
    """`cards` move from one seat's pile to another's. `evens_out` is false if no number of cards does it."""

    cards: int
    from_seat: int
    to_seat: int
    hands: list[int]
    shares: list[float]
    evens_out: bool


@dataclass(frozen=True)
class ReactionSimulation(Simulation):
    """`seat_shares` are the win shares of equal players, so they show what a seat alone is worth."""

    mean_length: float
    seat_shares: list[float] | None = None
    handicap: Handicap | None = None
