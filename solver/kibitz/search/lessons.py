"""What a trainer is asked."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Lesson:
    """With no `start` a network learns from nothing."""

    players: int
    rounds: int
    out: Path
    seed: int = 0
    start: Path | None = None
    exploit: bool = False
