"""The small protocol that every game meets."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from kibitz_models.cautions import caution
from kibitz_models.chance import Chance
from kibitz_models.errors import ImpossibleError, check_seat
from kibitz_models.history import Turn
from kibitz_models.schema import Json
from kibitz_models.words import Event, Seat


class Position(Protocol):
    """What someone knows of a game. With every hand listed, it is the true state."""

    game: ClassVar[str]

    @property
    def to_move(self) -> int | None: ...

    @property
    def players(self) -> Sequence[Any]: ...


P = TypeVar("P", bound=Position)
M = TypeVar("M")
Draws = Sequence[Sequence[Any]]  # The pieces of each draw that followed a move.


class Game(Protocol[P, M]):
    """Positions are immutable, and `str(move)` is a move's notation. Subclass it for the defaults."""

    name: str
    seats: range
    plays_matches: bool = False  # If so, it takes the option `lead`: the seat that starts, wrapping round.

    def start(self, players: int, chance: Chance, options: Json, seat: int | None = None) -> P:
        """Deal a new game. With `seat`, only what that seat sees is drawn, as when following a real table."""

    def moves(self, position: P) -> list[M]:
        """Every legal move, once, in a fixed order."""

    def enterable(self, view: P) -> list[M]:
        """The moves to offer. A game that can follow a real table adds all that a hidden hand could play."""
        try:
            return self.moves(view)
        except ImpossibleError:  # The mover's hand is hidden.
            return []

    def why_no_move(self, position: P) -> str:
        """The reason for an empty list of moves."""

    def play(self, position: P, move: M, chance: Chance) -> P:
        """The position after `move` and all that follows by itself. An illegal move is refused."""

    def narrate(self, before: P, move: M, draws: Draws, after: P, seat: int) -> list[Event]:
        """What `seat` saw happen."""
        return [Event.of("move", "{mover} played {move}", mover=Seat(before.to_move or 0), move=str(move))]

    def history(self, positions: Sequence[P], moves: Sequence[M]) -> list[Turn[M]]:
        """What every seat saw of these moves, each made in its position. The last position is the present one."""
        return []

    def check_history(self, view: P, history: Sequence[Turn[M]], /) -> None:
        """Refuse latest moves that cannot have led to `view`. An error's place starts with the index of a turn."""
        return

    def doubts(self, position: P, /) -> list[str]:
        """What is accepted in a position, but contradicts the rest or has no effect. Each starts with its field."""
        return []

    def read_shown(self, text: str) -> Any:
        """A piece that a seat showed before its move."""
        raise ImpossibleError("", "nobody shows a hand in this game")

    def view(self, position: P, seat: int) -> P:
        """What `seat` can know of `position`."""

    def sample(self, position: P, chance: Chance) -> P:
        """A true state that agrees with a view."""

    def scores(self, position: P) -> list[int]:
        """One a seat, as if the game ended now. The highest wins."""

    def read(self, data: object) -> P:
        """A position from its JSON form. An impossible one is refused."""

    def write(self, position: P) -> Json: ...

    def read_move(self, position: P, text: str) -> M: ...

    def read_pieces(self, text: str, pool: Sequence[Any]) -> list[Any]:
        """The pieces that a person says were drawn from `pool`."""

    def pieces(self, position: P) -> list[Any]:
        """Every piece that the position names."""


AnyGame = Game[Any, Any]
GAME_OVER = "the game is over"


def check_seats(count: int, seats: range, to_move: int | None = None) -> None:
    if count not in seats:
        raise ImpossibleError("players", f"this game takes {seats[0]} to {seats[-1]} players, not {count}")
    if to_move is not None:
        check_seat(to_move, count, "to_move")


def clockwise(first: int, players: int) -> list[int]:
    """Every seat once, starting at `first`."""
    return [(first + step) % players for step in range(players)]


def win_shares(scores: Sequence[float]) -> list[float]:
    """1 for a sole winner; a shared win is split."""
    best = max(scores)
    return [(score == best) / scores.count(best) for score in scores]


def margin(scores: Sequence[int], seat: int) -> int:
    """A seat's score less the best other."""
    return scores[seat] - max(score for other, score in enumerate(scores) if other != seat)


def voice_doubts(game: AnyGame, position: Position, field: str) -> None:
    for doubt in game.doubts(position):
        caution(f"{field}.{doubt}")
