"""What every game's kernels and their callers share: numbered work, and the tally of its results."""

from typing import Annotated, NamedTuple

import numpy as np

from kibitz.kernels.structs import Ints

# Tallies count in these parts of a win or a point. Integer sums do not depend on the order of the threads.
UNIT = 720_720  # Any number of winners up to 16 divides it.
# A tally sums playouts' results. It has a row for each move, and these columns.
PLAYOUTS, WIN, WIN_SQUARED, MARGIN = range(4)
# Of the playouts whose next round was WATCHED, those in which a rival gained by it, and those in which the mover did.
WATCHED, RIVAL_GAINS, OWN_GAINS = range(4, 7)
COLUMNS = 7

Moves = Annotated[Ints, "moves"]
Tally = Annotated[Ints, "moves", COLUMNS]


class Batch(NamedTuple):
    """The worlds, deals or games of a seed that have these numbers. `end` is not among them."""

    seed: int
    first: int
    end: int


def new_tally(moves: int) -> Tally:
    return np.zeros((moves, COLUMNS), np.int64)


def tally_row(win: float, margin: float) -> list[int]:
    """One playout that was played in Python."""
    return [1, round(win * UNIT), round(win * win * UNIT), round(margin * UNIT), 0, 0, 0]
