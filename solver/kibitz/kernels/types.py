"""What kernels and their callers share. Importing this does not import Numba."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Record = Any  # One element of a structured array. Numba passes it as a bare pointer.
Records = NDArray[Any]
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

# Tallies count in these parts of a win or a point. Integer sums do not depend on the order of the threads.
UNIT = 720_720  # Any number of winners up to 16 divides it.
# A tally sums playouts' results. It has a row for each move, and these columns.
PLAYOUTS, WIN, WIN_SQUARED, MARGIN = range(4)
# Of the playouts whose next round was WATCHED, those in which a rival gained by it, and those in which the mover did.
WATCHED, RIVAL_GAINS, OWN_GAINS = range(4, 7)
COLUMNS = 7
# A duel sums over deals, in UNITs, the challenger's share of the win: as it fell, and with the luck taken out.
DEALS, RAW, RAW_SQUARED, FAIR, FAIR_SQUARED = range(5)
DUEL_SUMS = 5
STYLES = ("search", "network", "greedy", "keeper", "random")
SEARCH, NETWORK, GREEDY, KEEPER, RANDOM = range(len(STYLES))
PLAYER = np.dtype([(name, "i8") for name in ("style", "playouts", "deals", "ahead", "shortlist")], align=True)


def new_tally(moves: int) -> Ints:
    return np.zeros((moves, COLUMNS), np.int64)


def tally_row(win: float, margin: float) -> list[int]:
    """One playout that was played in Python."""
    return [1, round(win * UNIT), round(win * win * UNIT), round(margin * UNIT), 0, 0, 0]


def copy_of(records: Records) -> Records:
    """As bytes, since NumPy copies a structured array field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


def joined(arrays: Iterable[Records], kind: np.dtype[Any]) -> Records:
    return np.frombuffer(bytearray().join(array.tobytes() for array in arrays), kind)
