"""A game that a player loses by a fault of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kibitz_models.errors import counted


class ForfeitError(Exception):
    """The player loses this game, for the reason given."""


@dataclass(frozen=True)
class Forfeit:
    """How many games an entrant forfeited, and the commonest cause."""

    name: str
    games: int
    cause: str

    def __str__(self) -> str:
        how = "It" if self.games == 1 else "For example, it"
        return f"{self.name} forfeited {counted(self.games, 'game')}. {how} {self.cause}"


def forfeits_of(name: str, causes: Sequence[str]) -> list[Forfeit]:
    """Empty if there is no cause."""
    return [Forfeit(name, len(causes), cause) for cause, _ in Counter(causes).most_common(1)]
