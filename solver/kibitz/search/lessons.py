"""What a trainer is asked. Importing this does not import Numba."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Lesson:
    """With no `start` a network learns from nothing, and with no `out` it replaces the one that the search loads."""

    players: int
    rounds: int
    seed: int = 0
    start: Path | None = None
    out: Path | None = None
    exploit: bool = False
