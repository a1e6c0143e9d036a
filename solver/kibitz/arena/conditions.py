"""How the games of a match, a tournament or a simulation are played, whoever plays them."""

from typing import Self

from kibitz.command import Amount, Seconds
from kibitz.games import kit_named
from kibitz.kit import AnyKit
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError, located
from kibitz_models.game import check_seats, voice_doubts
from kibitz_models.schema import Json, Schema

DEFAULT_SECONDS = 0.03
DEFAULT_PATIENCE = 10.0


class Conditions(Schema):
    game: str
    players: int = 2
    seconds: Seconds | None = None
    playouts: Amount | None = None
    seed: int = 0
    options: Json = {}
    patience: Seconds = DEFAULT_PATIENCE

    @classmethod
    def of(cls, *, seconds: float | None, playouts: int | None, options: Json | None, **fields: object) -> Self:
        """From what a user gave, with exactly one budget."""
        if seconds is not None and playouts is not None:
            raise KibitzError("playouts", "give a budget in seconds or in playouts, not both")
        if seconds is None and playouts is None:
            seconds = DEFAULT_SECONDS
        return cls.read(fields | {"seconds": seconds, "playouts": playouts, "options": options or {}})

    @property
    def kit(self) -> AnyKit:
        return kit_named(self.game)

    def check_set_up(self) -> None:
        game = self.kit.game
        check_seats(self.players, game.seats)
        with located("options"):
            voice_doubts(game, game.start(self.players, SeededChance(0), self.options), "options")
