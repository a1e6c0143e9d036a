"""How well each playing level plays, unless a game's engine has a ladder of its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """The shares of moves that are played at random and greedily. The rest are searched."""

    random: float = 0.0
    greedy: float = 0.0
    playouts: int | None = None  # None uses the whole budget.

    @property
    def slowness(self) -> float:
        """From 0 to 1, for a game that is a race."""
        return self.random + self.greedy * 0.6


LEVELS = {
    "beginner": Level(random=0.4, greedy=0.6),
    "casual": Level(greedy=1.0),
    "club": Level(greedy=0.5, playouts=100),
    "expert": Level(greedy=0.1, playouts=100),
    "full": Level(),
}
