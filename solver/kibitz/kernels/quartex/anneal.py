"""Annealing over the symbols at the points. Corners always match; the cost is tiles used beyond the supply.

A face holds two bits a corner.
"""

from typing import Annotated

from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined
from kibitz.kernels.quartex.fields import symbol_at
from kibitz.kernels.quartex.layout import FACE_MASK
from kibitz.kernels.randomness import Streams, choose
from kibitz.kernels.structs import Array, Ints, Struct

NO_CELL = -1
CERTAIN = 1 << 30


class Touch(Struct):
    cell: int
    corner: int


class Point(Struct):
    touches: Annotated[Array[Touch], 4]


class Walk(Streams):
    excess: int
    least_excess: int
    symbols: int
    kind: Annotated[Ints, 256]  # By face.
    spare: Annotated[Ints, 256]  # By kind: copies left, negative where too many are used.
    accept: Annotated[Ints, 5]  # By rise in cost: the chance to take it, out of CERTAIN.


@inlined
def _kind_of(walk: Walk, face: int) -> int:
    """The masks change nothing, but spare the compiler its test for a negative index."""
    return int(walk.kind[face & FACE_MASK] & FACE_MASK)


@inlined
def _turn_point(walk: Walk, faces: Ints, point: Point, by: int) -> int:
    """Move the point's symbol on by so many, and return the change in cost."""
    change = 0
    for slot in range(4):
        touch = point.touches[slot]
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
def anneal(walk: Walk, faces: Ints, points: Array[Point], steps: int) -> None:
    """Stops early at a cost of 0."""
    for _ in range(steps):
        if walk.excess == 0:
            return
        point, by = points[choose(walk, len(points))], 1 + choose(walk, walk.symbols - 1)
        change = _turn_point(walk, faces, point, by)
        if change <= 0 or choose(walk, CERTAIN) < walk.accept[change]:
            walk.excess += change
            walk.least_excess = min(walk.least_excess, walk.excess)
        else:
            _turn_point(walk, faces, point, walk.symbols - by)
