"""Adding playouts' results to a tally."""

from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.structs import Ints
from kibitz.kernels.types import MARGIN, OWN_GAINS, PLAYOUTS, RIVAL_GAINS, UNIT, WATCHED, WIN, WIN_SQUARED


@inlined
def add_result(tally: Ints, index: int, win: int, margin: int) -> None:
    tally[index, PLAYOUTS] += 1
    tally[index, WIN] += win
    tally[index, WIN_SQUARED] += win * win // UNIT
    tally[index, MARGIN] += margin


@inlined
def add_sequel(tally: Ints, index: int, rival_gains: bool, own_gains: bool) -> None:
    tally[index, WATCHED] += 1
    tally[index, RIVAL_GAINS] += rival_gains
    tally[index, OWN_GAINS] += own_gains


@inner
def result_of(scores: Ints, players: int, seat: int) -> tuple[int, int]:
    """A seat's share of the win and its margin, in UNITs."""
    best_other, level = scores[1 if seat == 0 else 0], 1
    for other in range(players):
        if other != seat:
            best_other = max(best_other, scores[other])
            level += scores[other] == scores[seat]
    return (UNIT // level if scores[seat] >= best_other else 0), (scores[seat] - best_other) * UNIT


@inlined
def add_wins(wins: Ints, scores: Ints, players: int) -> None:
    for seat in range(players):
        share, _ = result_of(scores, players, seat)
        wins[seat] += share
