"""A position of any game, as callers and commands are given it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from kibitz.games import kit_named, kit_of, kits
from kibitz.kit import TypedForm
from kibitz_models.chance import SeededChance
from kibitz_models.errors import KibitzError, UnreadableError, in_file, located
from kibitz_models.files import looks_like_json, parse_json, read_text, strict_json, unfenced
from kibitz_models.game import AnyGame, voice_doubts
from kibitz_models.schema import Json, as_json, in_lower_case


def _rules_named_in(data: object) -> AnyGame:
    if not isinstance(data, Mapping):
        raise UnreadableError("", "should be a JSON object")
    return kit_named(in_lower_case(data).get("game")).game


def read_position(data: object) -> Any:
    game = _rules_named_in(data)
    voice_doubts(game, position := game.read(data), "position")
    return position


def _typed_forms() -> list[TypedForm]:
    return [form for kit in kits() if (form := kit.typed_form())]


def looks_like_a_position(text: str) -> bool:
    return looks_like_json(text) or any(form.recognises(text) for form in _typed_forms())


@dataclass(frozen=True)
class Position:
    """A checked, immutable position of any game. Make one with `from_json`, `from_text` or `deal`."""

    _state: Any
    _is_dealt: bool = field(default=False, compare=False)  # It lists hands that nobody said were known.

    @classmethod
    def from_json(cls, data: Json) -> "Position":
        with located("position"):
            return cls(read_position(data))

    @classmethod
    def from_text(cls, text: str) -> "Position":
        """From a position file's content: JSON, or a Quartex table as plain text."""
        if not (text := unfenced(text.lstrip("\ufeff"))).strip():
            raise UnreadableError("", "is empty")
        if text.lstrip().startswith(("{", "[")) or looks_like_json(text):
            return cls.from_json(parse_json(strict_json(text), ""))
        # Text that no form recognises goes to the first, whose errors say what is expected.
        state = max(_typed_forms(), key=lambda form: form.recognises(text)).read(text)
        voice_doubts(kit_of(state).game, state, "position")
        return cls(state)

    @classmethod
    def deal(cls, game: str, players: int = 2, *, seed: int = 0, options: Json | None = None) -> "Position":
        """A new game. It holds every hand, but a hint for it, or after any moves from it, sees only the mover's."""
        rules = kit_named(game).game
        start = rules.start(as_json(players), SeededChance(as_json(seed)), as_json(options or {}))
        voice_doubts(rules, start, "options")
        return cls(start, _is_dealt=True)

    @property
    def to_move(self) -> int | None:
        """None once the game is over."""
        seat: int | None = self._state.to_move
        return seat

    def to_json(self) -> Json:
        return kit_of(self._state).game.write(self._state)

    def view(self, seat: int) -> "Position":
        """What that seat can know."""
        if seat not in range(len(self._state.players)):
            raise KibitzError("seat", f"there is no seat {seat}")
        return Position(kit_of(self._state).game.view(self._state, int(seat)))

    def play(self, move: str, *, seed: int = 0) -> "Position":
        """The position after a move. The seed and the position decide any draw."""
        if not isinstance(move, str):
            raise UnreadableError("move", f"should be text, not {type(move).__name__}")
        game, chance = kit_of(self._state).game, SeededChance(f"{as_json(seed)} {self.to_json()}")
        with located("move"):
            return Position(game.play(self._state, game.read_move(self._state, move), chance), self._is_dealt)

    def svg(self, marked: Sequence[str] = ()) -> str:
        """A picture of the position, with these moves marked."""
        kit = kit_of(self._state)
        moves = [kit.game.read_move(self._state, text) for text in marked if kit.display.marks_moves]
        return kit.display.svg(self._state, moves, captions=marked)

    def _repr_svg_(self) -> str:
        return self.svg()


# The game's own reader checks the content, and says far more than a union of schemas could.
PositionInput = Annotated[Position | Json, PlainValidator(lambda given: given), WithJsonSchema({"type": "object"})]


@contextmanager
def reading(position: Position | Json, only: str | None = None) -> Iterator[Any]:
    """The rules' own form of a position. Errors raised in the block are about the position."""
    with located("position"):
        state = position._state if isinstance(position, Position) else read_position(position)
        if only not in (None, state.game):
            raise KibitzError("game", f"this command is for {only} only")
        yield state


def as_known(position: Position | Json) -> Position | Json:
    """What a hint may use: all that a user lists, but of a game that we dealt, only the mover's view."""
    if isinstance(position, Position) and position._is_dealt and position.to_move is not None:
        return position.view(position.to_move)
    return position


def load_rules(position: Position | Json) -> None:
    """Import them now, so that no budget pays for it."""
    if not isinstance(position, Position):
        with located("position"):
            _rules_named_in(position)


def load_position(path: Path) -> Position:
    text = read_text(path)
    with in_file(path):
        return Position.from_text(text)
