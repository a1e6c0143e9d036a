"""What a domino hint adds to any other."""

from dataclasses import dataclass

from kibitz.search.advice import Hint


@dataclass(frozen=True)
class HelpfulTile:
    """`odds` is the chance that it is the wall's next tile, and `in_wall` that it is in the wall at all."""

    tile: str
    gain: int
    odds: float
    in_wall: float


@dataclass(frozen=True, kw_only=True)
class DominoHint(Hint):
    """Adds the hand's present score, and the unseen tiles that would raise it, best first."""

    score: int
    helpful: list[HelpfulTile]
