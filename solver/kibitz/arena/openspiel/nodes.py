"""The game tree, with one node for each move and for each piece that is drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from kibitz.games import kit_named, kits
from kibitz.kit.openspiel import Encoding, Sight
from kibitz_models.chance import SeededChance
from kibitz_models.errors import IllegalMoveError
from kibitz_models.game import AnyGame, Draws
from kibitz_models.pieces import without
from kibitz_models.schema import Json
from kibitz_models.words import Words

T = TypeVar("T")
ONLOOKER = -1  # A seat whose view has no hand.

ENCODINGS = {kit.name: encoding for kit in kits() if (encoding := kit.openspiel())}
GAMES = {name: kit_named(name).game for name in ENCODINGS}


@dataclass(frozen=True)
class Setup:
    name: str
    players: int
    options: Json

    @property
    def game(self) -> AnyGame:
        return GAMES[self.name]

    @property
    def encoding(self) -> Encoding:
        return ENCODINGS[self.name]

    def any_opening(self) -> Any:
        """Bad players or options are refused."""
        return self.game.start(self.players, SeededChance(0), self.options)


class _DrawNeededError(Exception):
    def __init__(self, pool: tuple[Any, ...]) -> None:
        self.pool = pool


class _Script:
    """Chance that repeats the outcomes chosen so far, then asks for the next."""

    def __init__(self, outcomes: tuple[Any, ...]) -> None:
        self._outcomes = outcomes
        self.draws: list[tuple[Any, ...]] = []

    def draw(self, pool: Sequence[T], count: int, what: Words = ()) -> list[T]:
        count = min(count, len(pool))
        drawn, self._outcomes = self._outcomes[:count], self._outcomes[count:]
        if count:
            self.draws.append(drawn)
        if len(drawn) < count:
            raise _DrawNeededError(without(pool, drawn))
        return list(drawn)


@dataclass
class Node:
    """A settled position, or a deal or move that waits for a draw from `pool`. It is never changed."""

    setup: Setup
    position: Any = None  # While a move waits, the position before it. None during the deal.
    earlier: tuple[Sight, ...] = ()  # All that happened before the latest move.
    before: Any = None  # The position in which the latest move was made.
    move: Any = None
    draws: Draws = ()
    pool: tuple[Any, ...] = ()

    def __deepcopy__(self, _memo: object) -> "Node":
        return self

    @classmethod
    def first(cls, setup: Setup) -> "Node":
        return cls._reached(setup, (), None, None, ())

    @classmethod
    def _reached(
        cls, setup: Setup, earlier: tuple[Sight, ...], before: Any, move: Any, drawn: tuple[Any, ...]
    ) -> "Node":
        chance = _Script(drawn)
        try:
            if before is None:
                after = setup.game.start(setup.players, chance, setup.options)
            else:
                after = setup.game.play(before, move, chance)
        except _DrawNeededError as needed:
            return cls(setup, before, earlier, before, move, chance.draws, needed.pool)
        return cls(setup, after, earlier, before, move, chance.draws)

    def child(self, action: int) -> "Node":
        if not self.pool:
            if action not in self.moves:
                raise IllegalMoveError("", f"action {action} is not legal here")
            return self._reached(self.setup, self.sights, self.position, self.moves[action], ())
        pieces = self.setup.encoding.pieces
        if not (0 <= action < len(pieces) and pieces[action] in self.pool):
            raise IllegalMoveError("", f"chance outcome {action} is not possible here")
        return self._reached(self.setup, self.earlier, self.before, self.move, (*self.drawn, pieces[action]))

    @property
    def drawn(self) -> list[Any]:
        return [piece for pieces in self.draws for piece in pieces]

    @cached_property
    def moves(self) -> dict[int, Any]:
        moves = self.setup.game.moves(self.position)
        return dict(zip(self.setup.encoding.actions(self.position, moves), moves, strict=True))

    @property
    def outcomes(self) -> list[tuple[int, float]]:
        copies, total = Counter(map(self.setup.encoding.numbers.__getitem__, self.pool)), len(self.pool)
        return [(number, copies[number] / total) for number in sorted(copies)]

    @property
    def latest(self) -> list[Sight]:
        """The latest move, or the deal, and all that has followed from it."""
        setup = self.setup
        if self.before is None:
            return setup.encoding.deal_sights(setup.players, setup.options, self.draws)
        return setup.encoding.move_sights(self.before, self.move, self.draws, None if self.pool else self.position)

    @property
    def sights(self) -> tuple[Sight, ...]:
        return self.earlier + tuple(self.latest)
