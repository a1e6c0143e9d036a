"""Matches that are played inside the kernels, to tell small gains from none."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field, FilePath

from kibitz.kernels.duels import MOST_DEALS, MOST_MOVES, Match, Player, Space
from kibitz.kernels.structs import Ints
from kibitz.kernels.types import DEALS, DUEL_SUMS, FAIR, RAW, STYLES, UNIT, Batch
from kibitz.search.intervals import Z_95
from kibitz.search.native import per_thread
from kibitz.search.workers import Work, Workers
from kibitz.search.worlds import deals_for
from kibitz_models.deadline import Deadline
from kibitz_models.schema import Schema


class Contestant(Schema):
    """A search weighs `deals` by what it saw, tries its `shortlist` of moves, and looks so far `ahead` in each playout.

    What is left out is as in a hint with that many `playouts`. `weights` is a file from the trainer.
    """

    style: Literal["search", "network", "greedy", "keeper", "random"]
    playouts: Annotated[int, Field(ge=1, le=10**7)] = 100
    deals: Annotated[int, Field(ge=0, le=MOST_DEALS)] | None = None
    ahead: Annotated[int, Field(ge=1, le=100)] | None = None
    shortlist: Annotated[int, Field(ge=1, le=MOST_MOVES)] | None = None
    weights: Annotated[FilePath, Field(strict=False)] | None = None


Sides = tuple[Contestant, Contestant]


class Rate(NamedTuple):
    """A share of the wins, and the reach of its 95% interval."""

    win: float
    reach: float

    def __str__(self) -> str:
        return f"{self.win:.1%} ± {self.reach * 100:.1f}"


@dataclass(frozen=True)
class DuelResult:
    deals: int
    raw: Rate
    fair: Rate  # With the luck taken out. It has the same mean.


def pack_sides(sides: Sides, ahead: Callable[[int], int], shortlist: int) -> list[Player]:
    return [
        Player(
            style=STYLES.index(side.style),
            playouts=side.playouts,
            deals=min(deals_for(side.playouts), MOST_DEALS) if side.deals is None else side.deals,
            ahead=side.ahead or ahead(side.playouts),
            shortlist=side.shortlist or shortlist,
        )
        for side in sides
    ]


def native_duel(duel: Callable[[Match, Batch], None], players: list[Player], seats: Sequence[int], seed: int) -> Work:
    """The kernel is loaded before this returns."""
    (challenger, opponent), space = players, per_thread(Space)

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(DUEL_SUMS, np.int64)
        duel(Match(challenger, opponent, np.array(seats, np.int64), space(), sums), Batch(seed, first, first + count))
        return sums

    play(0, 0)
    return play


def run_duel(work: Work, deals: int | None, threads: int, deadline: Deadline) -> DuelResult:
    sums = np.zeros(DUEL_SUMS, np.int64)
    with Workers(threads) as workers:
        workers.run(work, sums, deals, deadline)
    played = int(sums[DEALS])

    def rate(column: int) -> Rate:
        mean, square = (sums[column : column + 2] / UNIT / played).tolist()
        return Rate(mean, Z_95 * math.sqrt(max(square - mean**2, 0) / (played - 1)) if played > 1 else 1.0)

    return DuelResult(played, rate(RAW), rate(FAIR))
