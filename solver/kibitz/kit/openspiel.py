"""What OpenSpiel must know of a game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kibitz_models.chance import Chance
from kibitz_models.game import Draws
from kibitz_models.schema import Json


class Sight(NamedTuple):
    """One thing that happened at the table. A `draws` or a `plays` is one OpenSpiel action.

    The `pieces` of `plays` and `shows` come out of the hidden part of a hand. `rejects` sets aside the draws just
    before it. `returns` puts those back into the pool, with its own `pieces`.
    """

    seat: int | None  # None for a draw that goes to no seat.
    deed: Literal["draws", "plays", "shows", "rejects", "returns"]
    pieces: tuple[Any, ...] = ()
    face_down: bool = False  # Only `seat` sees the pieces.
    move: Any = None  # As every seat saw it.
    not_in_pool: tuple[Any, ...] = ()  # Pieces that everyone can now tell are not among those left to draw.
    rejectable: tuple[Any, ...] = ()  # Everyone can tell that the rejected pieces are among these.

    def seen_by(self, seat: int) -> "Sight":
        return self._replace(pieces=()) if self.face_down and seat != self.seat else self


def drawn_by(seats: Iterable[int | None], draws: Draws, *, face_down: bool = True) -> list[Sight]:
    """Each draw goes to the next of the seats."""
    return [
        Sight(seat, "draws", (piece,), face_down and seat is not None)
        for seat, pieces in zip(seats, draws, strict=False)
        for piece in pieces
    ]


class Encoding(ABC):
    """A game in OpenSpiel's numbers. Where chance has not finished, the last of `draws` is short and `after` None."""

    pieces: Sequence[Any]  # A chance outcome is an index into these.
    longest_game: int  # In moves.
    most_sightings: int = 1  # How often a game can turn one piece up, or put it before one seat in private.
    parameters: Mapping[str, int | str | bool] = {}  # The options that OpenSpiel can set, with their defaults.

    @abstractmethod
    def action_count(self, position: Any) -> int:
        """The same for every position of one game."""

    @abstractmethod
    def actions(self, position: Any, moves: Sequence[Any]) -> list[int]:
        """The numbers of a position's moves."""

    @abstractmethod
    def scores(self, position: Any) -> list[int]: ...

    @abstractmethod
    def deal_sights(self, players: int, options: Json, draws: Draws) -> list[Sight]: ...

    @abstractmethod
    def move_sights(self, before: Any, move: Any, draws: Draws, after: Any) -> list[Sight]: ...

    @abstractmethod
    def table_parts(self, view: Any) -> dict[str, ArrayLike]:
        """An onlooker's view as named arrays, whose shapes never change during a game."""

    @abstractmethod
    def hidden_piles(self, position: Any, seat: int) -> dict[str, Sequence[Any]]:
        """What only `seat` sees of a true state."""

    @abstractmethod
    def move_code(self, move: Any) -> Sequence[float]:
        """A move as every seat saw it, in a row of fixed length. Only None is all zeros."""

    def with_whole_moves(self, sights: list[Sight], view: Any, chance: Chance) -> list[Sight]:
        """A seat's sights, with moves that can be played. Pieces still face down are guessed, and shown at the end."""
        return sights

    def parameters_of(self, position: Any) -> Json:
        """Those of the game that the position belongs to. A position of no such game is refused."""
        return {}

    @cached_property
    def numbers(self) -> dict[Any, int]:
        return {piece: number for number, piece in enumerate(self.pieces)}

    def counts(self, pile: Iterable[Any]) -> NDArray[np.intp]:
        """How many of each piece the pile holds."""
        return np.bincount(np.array([self.numbers[piece] for piece in pile], np.intp), minlength=len(self.pieces))
