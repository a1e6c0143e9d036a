"""A vector of 32 floats. In a kernel it is one value, so that a network's layer stays in the processor's registers."""

from typing import Annotated, NewType

import numpy as np
from numpy.typing import NDArray

from kibitz.kernels.structs import Floats

WIDTH = 32
Lanes = NewType("Lanes", NDArray[np.float32])
Matrix = Annotated[Floats, None, WIDTH]


def zeros() -> Lanes:
    return Lanes(np.zeros(WIDTH, np.float32))


def row(matrix: Matrix, index: int) -> Lanes:
    return Lanes(matrix[index].copy())


def set_row(matrix: Matrix, index: int, vector: Lanes) -> None:
    matrix[index] = vector


def plus(left: Lanes, right: Lanes) -> Lanes:
    return Lanes(left + right)


def scaled(vector: Lanes, factor: float) -> Lanes:
    return Lanes(vector * np.float32(factor))


def gated(vector: Lanes, gate: Lanes) -> Lanes:
    """Zero in each lane where the gate is not positive."""
    return Lanes(vector * (gate > 0))


def with_lane(vector: Lanes, value: float, index: int) -> Lanes:
    return Lanes(np.where(np.arange(WIDTH) == index, np.float32(value), vector))


def lane(vector: Lanes, index: int) -> float:
    return float(vector[index])


def dot(left: Lanes, right: Lanes) -> float:
    return float(left @ right)
