"""What a simulation answers. Every request loads this, so it needs no NumPy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Simulation:
    """`wins`, `shares` and their 95% `intervals` are by seat, with a shared win split.

    `games` is short of what was asked only if stopped.
    """

    games: int
    wins: list[float]
    moves: int
    seconds: float
    shares: list[float]
    intervals: list[tuple[float, float]]
