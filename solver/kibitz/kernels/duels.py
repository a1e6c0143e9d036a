"""What every game's in-kernel matches share: seeds, halving, and the sums of the results."""

from typing import Annotated, NamedTuple

from kibitz.kernels.bits import mixed, scramble
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Doubles, Ints, Struct
from kibitz.kernels.types import (
    COLUMNS,
    DEALS,
    DUEL_SUMS,
    FAIR,
    FAIR_SQUARED,
    MARGIN,
    PLAYOUTS,
    RAW,
    RAW_SQUARED,
    UNIT,
    WIN,
)

MOST_DEALS = 10_000
MOST_MOVES = 1024


class Player(Struct):
    style: int
    playouts: int
    deals: int
    ahead: int
    shortlist: int


class Space(Struct):
    """Room for one search."""

    moves: Annotated[Ints, MOST_MOVES]
    tally: Annotated[Ints, MOST_MOVES, COLUMNS]
    likelihoods: Annotated[Doubles, MOST_DEALS]
    deals: Annotated[Ints, MOST_DEALS]


class Match(NamedTuple):
    """Each deal is played with the challenger in each of its `seats`, and the opponent in all the others."""

    challenger: Player
    opponent: Player
    seats: Ints
    space: Space
    sums: Annotated[Ints, DUEL_SUMS]


@inlined
def search_seed(seed: int, deal: int, turn: int) -> int:
    """The same from every seat, so that players who agree also meet the same worlds."""
    return mixed(mixed(scramble(~seed), deal), turn)


@inlined
def add_deal(sums: Ints, share: float, luck: float) -> None:
    sums[DEALS] += 1
    sums[RAW] += round(share * UNIT)
    sums[RAW_SQUARED] += round(share**2 * UNIT)
    sums[FAIR] += round((share - luck) * UNIT)
    sums[FAIR_SQUARED] += round((share - luck) ** 2 * UNIT)


@inlined
def rounds_of(moves: int, finalists: int) -> int:
    rounds = 1
    while moves > finalists:
        moves, rounds = (moves + 1) // 2, rounds + 1
    return rounds


@inlined
def clear(tally: Ints, moves: int) -> None:
    for index in range(moves):
        for column in range(tally.shape[1]):
            tally[index, column] = 0


@inner
def sort_by_results(moves: Ints, tally: Ints, count: int) -> None:
    """Best first, by wins and then by margin. All have had the same playouts."""
    for last in range(1, count):
        for index in range(last, 0, -1):
            if (tally[index, WIN], tally[index, MARGIN]) <= (tally[index - 1, WIN], tally[index - 1, MARGIN]):
                break
            moves[index], moves[index - 1] = moves[index - 1], moves[index]
            for column in range(tally.shape[1]):
                tally[index, column], tally[index - 1, column] = tally[index - 1, column], tally[index, column]


@inlined
def mean_of(tally: Ints, index: int, column: int) -> float:
    return float(tally[index, column] / tally[index, PLAYOUTS] / UNIT)
