"""Matches that are played inside the kernels, to tell small gains from none."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, FilePath

from kibitz.kernels import types
from kibitz.kernels.types import DEALS, DUEL_SUMS, FAIR, PLAYER, RAW, STYLES, UNIT, Ints, Records
from kibitz.search.intervals import Z_95
from kibitz.search.native import Tools
from kibitz.search.workers import Work, Workers
from kibitz_models.deadline import Deadline
from kibitz_models.schema import Schema

MOST_DEALS = 10_000
MOST_MOVES = 1024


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


def pack_sides(sides: Sides, ahead: Callable[[int], int], shortlist: int) -> Records:
    from kibitz.search.worlds import deals_for  # It loads Numba.

    def packed(side: Contestant) -> tuple[int, ...]:
        deals = min(deals_for(side.playouts), MOST_DEALS) if side.deals is None else side.deals
        return (
            STYLES.index(side.style),
            side.playouts,
            deals,
            side.ahead or ahead(side.playouts),
            side.shortlist or shortlist,
        )

    return np.array([packed(side) for side in sides], PLAYER)


def native_duel(
    duel: Callable[..., None], root: Records, players: Records, seed: int, seat: int | None, tools: Tools
) -> Work:
    """The kernel is loaded before this returns."""
    seats: Sequence[int] = range(int(root["players"][0])) if seat is None else [seat]

    def play(first: int, count: int) -> Ints:
        sums = np.zeros(DUEL_SUMS, np.int64)
        space: tuple[Any, ...] = (
            np.empty(MOST_MOVES, np.int64),
            types.new_tally(MOST_MOVES),
            np.empty(MOST_DEALS),
            np.empty(MOST_DEALS, np.int64),
        )
        duel(root, np.array(seats), seed, first, count, sums, players, space, *tools())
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
