"""What a search answers: moves as values, and the hint that is written from them."""

from dataclasses import dataclass, field, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from kibitz_models.words import Words, plain

M = TypeVar("M")


@dataclass(frozen=True)
class HintedMove:
    """`win` counts a shared win by its share. `interval` is its 95% range, from sampling and the model.

    `loss` is the chance given up against the first move, and `versus` says how the two differ.
    The first move is set against the second.
    """

    move: str
    win: float
    interval: tuple[float, float]
    margin: float
    why: str = ""
    line: list[str] | None = None
    trick: float | None = None
    play: float | None = None
    loss: float = 0.0
    versus: str = ""


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Moves, best first. Only the status `proven` is a proof. `reason` says why there are none, or qualifies them."""

    status: Literal["proven", "estimated"]
    moves: list[HintedMove] = field(default_factory=list)
    playouts: int = 0
    seconds: float = 0.0
    reason: str | None = None
    margin: float | None = None
    interrupted: bool | None = None


class Sequel(NamedTuple):
    """In so many of the search's playouts, how often the next round brought a gain to a rival, and to the mover."""

    playouts: int
    rival: float
    own: float


@dataclass(frozen=True)
class Rated(Generic[M]):
    """A `HintedMove` before its moves are written as text.

    `noise` is the reach of its sampling error alone. The model's error is much the same for all moves of a position.
    """

    move: M
    win: float
    interval: tuple[float, float]
    margin: float
    why: Words = ()
    line: list[M] | None = None
    trick: float | None = None
    play: float | None = None
    noise: float = 0.0
    sequel: Sequel | None = None
    loss: float = 0.0
    versus: Words = ()

    def written(self) -> HintedMove:
        line = None if self.line is None else [str(move) for move in self.line]
        figures = self.win, self.interval, self.margin
        return HintedMove(
            str(self.move), *figures, plain(self.why), line, self.trick, self.play, self.loss, plain(self.versus)
        )


@dataclass(frozen=True)
class Advice(Generic[M]):
    """`summary` is the hint without its moves."""

    moves: list[Rated[M]]
    summary: Hint

    def written(self) -> Hint:
        return replace(self.summary, moves=[rated.written() for rated in self.moves])


def exactly(move: M, win: float, margin: float, line: list[M]) -> Rated[M]:
    return Rated(move, win, (win, win), margin, line=line)
