"""What kernels and their callers share. Importing this does not import Numba."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Record = Any  # One element of a structured array. Numba passes it as a bare pointer.
Records = NDArray[Any]
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

# Tallies count in these parts of a win or a point. Integer sums do not depend on the order of the threads.
UNIT = 720_720  # Any number of winners up to 16 divides it.
# A tally sums playouts' results. It has a row for each move, and these columns.
PLAYOUTS, WIN, WIN_SQUARED, MARGIN = range(4)
COLUMNS = 4


def new_tally(moves: int) -> Ints:
    return np.zeros((moves, COLUMNS), np.int64)


def tally_row(win: float, margin: float) -> list[int]:
    """One playout that was played in Python."""
    return [1, round(win * UNIT), round(win * win * UNIT), round(margin * UNIT)]


def copy_of(records: Records) -> Records:
    """As bytes, since NumPy copies a structured array field by field."""
    return records.view(np.uint8).copy().view(records.dtype)
