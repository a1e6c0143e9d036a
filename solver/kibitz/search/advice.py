"""What a search answers: moves as values, and the hint that is written from them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from kibitz_models.words import Word, Words, plain, worded

M = TypeVar("M")
Figures = dict[str, Words]  # By topic.


class Reason(NamedTuple):
    """One short sentence. `lit` has the pieces and points that it speaks of without naming them."""

    words: Words = ()
    lit: Words = ()

    @classmethod
    def of(cls, sentence: str, /, lit: Words = (), **values: Word | Words | float) -> "Reason":
        return cls(worded(sentence, **values), lit)


@dataclass(frozen=True)
class HintedMove:
    """`win` counts a shared win by its share. `interval` is its 95% range, from sampling and the model.

    `loss` is the chance given up against the first move, and `versus` says how the two differ.
    The first move is set against the second. `figures` is the move's column in the table of differences.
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
    figures: dict[str, str] = field(default_factory=dict, hash=False)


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
    why: Reason = field(default_factory=Reason)
    line: list[M] | None = None
    trick: float | None = None
    play: float | None = None
    noise: float = 0.0
    sequel: Sequel | None = None
    loss: float = 0.0
    versus: Words = ()
    figures: Figures = field(default_factory=dict)

    def moved_to(self, win: float) -> "Rated[M]":
        """With its interval."""
        win = round(min(max(win, 0.001), 0.999), 3)
        low, high = (min(max(end + win - self.win, 0), 1) for end in self.interval)
        return replace(self, win=win, interval=(low, high))

    def written(self) -> HintedMove:
        line = None if self.line is None else [str(move) for move in self.line]
        chances, table = (self.win, self.interval, self.margin), {topic: plain(f) for topic, f in self.figures.items()}
        why, versus = plain(self.why.words), plain(self.versus)
        return HintedMove(str(self.move), *chances, why, line, self.trick, self.play, self.loss, versus, table)


@dataclass(frozen=True)
class Advice(Generic[M]):
    """`summary` is the hint without its moves."""

    moves: list[Rated[M]]
    summary: Hint

    def written(self) -> Hint:
        """Moves that share a reason each have their name before it."""
        moves = [rated.written() for rated in self.moves]
        sharers = Counter(one.why for one in moves)
        named = [replace(one, why=f"{one.move}: {one.why}") if sharers[one.why] > 1 else one for one in moves]
        return replace(self.summary, moves=named)


def exactly(move: M, win: float, margin: float, line: list[M]) -> Rated[M]:
    return Rated(move, win, (win, win), margin, line=line)
