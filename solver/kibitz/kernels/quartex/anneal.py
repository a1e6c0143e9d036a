"""Annealing over the symbols at the points. Corners always match; the cost is tiles used beyond the supply.

A face holds two bits a corner. `touches` lists, for each point, the cells at it and their corners.
"""

import numpy as np

from kibitz.kernels.jit import inlined, kernel
from kibitz.kernels.quartex.fields import symbol_at
from kibitz.kernels.quartex.layout import FACE_MASK
from kibitz.kernels.randomness import STREAMS, choose
from kibitz.kernels.types import Ints, Record, Records

NO_CELL = -1
CERTAIN = 1 << 30
TOUCH = np.dtype([("cell", "i8"), ("corner", "i8")])
WALK = np.dtype(
    [
        *STREAMS,
        *((name, "i8") for name in ("excess", "least_excess", "symbols")),
        ("kind", "i8", 256),  # By face.
        ("spare", "i8", 256),  # By kind: copies left, negative where too many are used.
        ("accept", "i8", 5),  # By rise in cost: the chance to take it, out of CERTAIN.
    ],
    align=True,
)


@inlined
def _kind_of(walk: Record, face: int) -> int:
    """The masks change nothing, but spare the compiler its test for a negative index."""
    return int(walk.kind[face & FACE_MASK] & FACE_MASK)


@inlined
def _turn_point(walk: Record, faces: Ints, touches: Records, point: int, by: int) -> int:
    """Move the point's symbol on by so many, and return the change in cost."""
    change = 0
    for slot in range(4):
        touch = touches[point, slot]
        if touch.cell == NO_CELL:
            break
        old = faces[touch.cell]
        symbol = symbol_at(old, touch.corner)
        turned = symbol + by - walk.symbols * (symbol + by >= walk.symbols)
        faces[touch.cell] = new = old ^ ((symbol ^ turned) << (2 * touch.corner))
        freed, used = _kind_of(walk, old), _kind_of(walk, new)
        change -= walk.spare[freed] < 0
        walk.spare[freed] += 1
        walk.spare[used] -= 1
        change += walk.spare[used] < 0
    return change


@kernel
def anneal(walks: Records, faces: Ints, touches: Records, steps: int) -> None:
    """Stops early at a cost of 0."""
    walk = walks[0]
    for _ in range(steps):
        if walk.excess == 0:
            return
        point, by = choose(walk, len(touches)), 1 + choose(walk, walk.symbols - 1)
        change = _turn_point(walk, faces, touches, point, by)
        if change <= 0 or choose(walk, CERTAIN) < walk.accept[change]:
            walk.excess += change
            walk.least_excess = min(walk.least_excess, walk.excess)
        else:
            _turn_point(walk, faces, touches, point, walk.symbols - by)
