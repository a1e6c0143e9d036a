"""A game or match as a file: each deal's start, and every move with what was drawn for it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from kibitz.games import kit_named, kits
from kibitz.play.draws import Noting, Replaying
from kibitz_models.cautions import caution
from kibitz_models.chance import Chance
from kibitz_models.errors import ImpossibleError, check_seat, counted, in_file, located
from kibitz_models.files import parse_json, read_json, strict_json
from kibitz_models.game import AnyGame, voice_doubts
from kibitz_models.history import Turn
from kibitz_models.saving import write_atomically
from kibitz_models.schema import Count, Json, Schema, in_lower_case
from kibitz_models.words import Event

MAX_STEPS = 20_000


class StepSchema(Schema):
    move: str
    draws: list[list[str]] = []


class DealSchema(Schema):
    start: Json
    steps: Annotated[list[StepSchema], Field(max_length=MAX_STEPS)] = []
    shown: list[list[str]] | None = None


Deals = Annotated[list[DealSchema], Field(max_length=100)]


class Setup(Schema):
    """How the game is played. With `companion` the deals hold only what `seat` saw at a real table."""

    game: str
    players: Count = 2
    options: Json = {}
    games: Annotated[int, Field(ge=1, le=100)] = 1
    seat: Count = 0
    companion: bool = False
    level: str = "full"
    seed: int = 0


class RecordSchema(Setup):
    version: Literal[1] = 1
    deals: Deals = []
    side_lines: list[Deals] = []


def is_record(text: str) -> bool:
    """As opposed to a position."""
    text = strict_json(text)
    return text.lstrip().startswith("{") and "deals" in in_lower_case(parse_json(text, ""))


def _written(draws: list[list[Any]]) -> list[list[str]]:
    return [[str(piece) for piece in drawn] for drawn in draws]


class Step(NamedTuple):
    move: Any
    draws: list[list[Any]]

    def to_json(self) -> Json:
        return {"move": str(self.move), **({"draws": _written(self.draws)} if self.draws else {})}


@dataclass
class Deal:
    """`positions` has one entry more than `steps`: the start, and the position after each.

    `shown` has the hidden hands that were turned up at the end, to be scored.
    """

    positions: list[Any]
    steps: list[Step] = field(default_factory=list)
    shown: list[list[Any]] | None = None

    def history(self, game: AnyGame, made: int | None = None) -> tuple[Turn[Any], ...]:
        """What every seat had seen after so many moves, or by now."""
        steps = self.steps[:made]
        return tuple(game.history(self.positions[: len(steps) + 1], [step.move for step in steps]))


class Record:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.kit = kit_named(setup.game)
        self.game = self.kit.game
        self.deals: list[Deal] = []
        self.side_lines: list[Deals] = []  # They are kept for the page, which checks each when it is opened.
        check_seat(setup.seat, setup.players, "seat")
        if setup.games > 1 and not self.game.plays_matches:
            names = " or ".join(kit.name for kit in kits() if kit.game.plays_matches)
            raise ImpossibleError("games", f"only {names} is played in matches")

    @property
    def position(self) -> Any:
        return self.deals[-1].positions[-1]

    @property
    def history(self) -> tuple[Turn[Any], ...]:
        return self.deals[-1].history(self.game)

    @property
    def needs_deal(self) -> bool:
        return not self.deals or (self.position.to_move is None and len(self.deals) < self.setup.games)

    @property
    def needs_showing(self) -> bool:
        """A followed game is over, and cannot be scored until the rivals' hands are told."""
        return bool(self.deals) and self.position.to_move is None and self.scores(self.deals[-1]) is None

    def scores(self, deal: Deal) -> list[int] | None:
        """None while they depend on hidden hands."""
        try:
            return self.game.scores(deal.positions[-1])
        except ImpossibleError:
            return None

    @property
    def totals(self) -> list[int]:
        """The scores of all deals, added up."""
        return [sum(seat) for seat in zip(*(self.game.scores(d.positions[-1]) for d in self.deals), strict=True)]

    def deal(self, chance: Chance) -> None:
        """Start the next game. In a match the lead passes left."""
        setup, options = self.setup, self.setup.options
        if self.deals:
            options = options | {"lead": self.deals[-1].positions[0].to_move + 1}
        start = self.game.start(setup.players, chance, options, setup.seat if setup.companion else None)
        self.deals.append(Deal([start]))

    def play(self, move: Any, chance: Chance) -> None:
        noting, deal = Noting(chance), self.deals[-1]
        deal.positions.append(self.game.play(self.position, move, noting))
        deal.steps.append(Step(move, noting.draws))

    def show_hands(self, chance: Chance) -> None:
        if not self.needs_showing:
            is_over = self.deals and self.position.to_move is None
            raise ImpossibleError("", "every hand is known already" if is_over else "the game is not over yet")
        noting, deal = Noting(chance), self.deals[-1]
        deal.positions[-1] = self.game.sample(self.position, noting)
        deal.shown = noting.draws

    def story(self, index: int, deal_number: int = -1) -> list[Event]:
        """What happened in a move, as the record's owner saw it."""
        deal = self.deals[deal_number]
        before, after = deal.positions[index : index + 2]
        return self.game.narrate(before, *deal.steps[index], after, self.setup.seat)

    def undo(self, seat: int | None = None) -> bool:
        """Take back this deal's last move, or all since the last one of `seat`. False if there is none."""
        deal = self.deals[-1]
        for index in reversed(range(len(deal.steps))):
            if seat in (None, deal.positions[index].to_move):
                del deal.steps[index:], deal.positions[index + 1 :]
                deal.shown = None
                return True
        return False

    def to_json(self) -> Json:
        deals = [
            {
                "start": self.game.write(d.positions[0]),
                "steps": [step.to_json() for step in d.steps],
                **({} if d.shown is None else {"shown": _written(d.shown)}),
            }
            for d in self.deals
        ]
        sides = [[deal.model_dump(exclude_defaults=True) for deal in line] for line in self.side_lines]
        return {"version": 1, **self.setup.model_dump(), "deals": deals, **({"side_lines": sides} if sides else {})}

    def save(self, path: Path) -> None:
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    def _redraw(self, act: Callable[[Chance], None], draws: list[list[str]]) -> None:
        act(replaying := Replaying(draws))
        replaying.check_used()

    def _voice_doubts(self, number: int, start: Any) -> None:
        if number == self.setup.games:
            caution(f"deals: the record has more of them than the {counted(number, 'game')} that `games` gives")
        if number and self.position.to_move is not None:
            caution(f"deals[{number - 1}]: this game is unfinished, but another follows it")
        voice_doubts(self.game, start, f"deals[{number}].start")

    def replay(self, deals: list[DealSchema]) -> Iterator[None]:
        """Through the rules, with a pause after each entry: a start, a move, or the hands that were shown."""
        players = self.setup.players
        for number, deal in enumerate(deals, len(self.deals)):
            with located("deals", number, "start"):
                start = self.game.read(deal.start)
                if len(start.players) != players or start.to_move is None:
                    raise ImpossibleError("", f"should be an unfinished game of the record's {players} players")
            self._voice_doubts(number, start)
            self.deals.append(Deal([start]))
            yield
            for index, step in enumerate(deal.steps):
                with located("deals", number, "steps", index):
                    self._redraw(partial(self.play, self.game.read_move(self.position, step.move)), step.draws)
                yield
            if deal.shown is not None:
                with located("deals", number, "shown"):
                    self._redraw(self.show_hands, deal.shown)
                yield

    @classmethod
    def undealt(cls, form: RecordSchema) -> "Record":
        record = cls(Setup(**{name: getattr(form, name) for name in Setup.model_fields}))
        record.side_lines = form.side_lines
        return record

    @classmethod
    def from_json(cls, data: object) -> "Record":
        form = RecordSchema.read(data)
        record = cls.undealt(form)
        for _ in record.replay(form.deals):
            pass
        return record

    @classmethod
    def load(cls, path: Path) -> "Record":
        data = read_json(path)
        with in_file(path):
            return cls.from_json(data)
