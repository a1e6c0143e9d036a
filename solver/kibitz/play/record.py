"""A game or match as a file: each deal's start, and every move with what was drawn for it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from kibitz.games import kit_named, kits
from kibitz.play.draws import Noting, Replaying
from kibitz_models.chance import Chance
from kibitz_models.errors import ImpossibleError, in_file, located
from kibitz_models.files import parse_json, read_json, write_atomically
from kibitz_models.game import AnyGame
from kibitz_models.history import Turn
from kibitz_models.schema import Count, Json, Schema, in_lower_case
from kibitz_models.words import Event

MAX_STEPS = 20_000


class StepSchema(Schema):
    move: str
    draws: list[list[str]] = []


class DealSchema(Schema):
    start: Json
    steps: Annotated[list[StepSchema], Field(max_length=MAX_STEPS)] = []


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
    deals: Annotated[list[DealSchema], Field(max_length=100)] = []


def is_record(text: str) -> bool:
    """As opposed to a position."""
    return text.lstrip().startswith("{") and "deals" in in_lower_case(parse_json(text, ""))


class Step(NamedTuple):
    move: Any
    draws: list[list[Any]]

    def to_json(self) -> Json:
        draws = [[str(piece) for piece in drawn] for drawn in self.draws]
        return {"move": str(self.move), **({"draws": draws} if draws else {})}


@dataclass
class Deal:
    """`positions` has one entry more than `steps`: the start, and the position after each."""

    positions: list[Any]
    steps: list[Step] = field(default_factory=list)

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
        if setup.seat >= setup.players:
            raise ImpossibleError("seat", f"there is no seat {setup.seat}: seats count from 0 to {setup.players - 1}")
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

    def story(self, index: int) -> list[Event]:
        """What happened in a move of the latest deal, as the record's owner saw it."""
        deal = self.deals[-1]
        before, after = deal.positions[index : index + 2]
        return self.game.narrate(before, *deal.steps[index], after, self.setup.seat)

    def undo(self, seat: int | None = None) -> bool:
        """Take back this deal's last move, or all since the last one of `seat`. False if there is none."""
        deal = self.deals[-1]
        for index in reversed(range(len(deal.steps))):
            if seat in (None, deal.positions[index].to_move):
                del deal.steps[index:], deal.positions[index + 1 :]
                return True
        return False

    def to_json(self) -> Json:
        deals = [
            {
                "start": self.game.write(d.positions[0]),
                "steps": [step.to_json() for step in d.steps],
            }
            for d in self.deals
        ]
        return {"version": 1, **self.setup.model_dump(), "deals": deals}

    def save(self, path: Path) -> None:
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Every move is replayed through the rules."""
        form = RecordSchema.read(data)
        record = cls(Setup(**{name: getattr(form, name) for name in Setup.model_fields}))
        for number, deal in enumerate(form.deals):
            with located("deals", number, "start"):
                record.deals.append(Deal([record.game.read(deal.start)]))
                if len(record.position.players) != form.players or record.position.to_move is None:
                    raise ImpossibleError("", f"should be an unfinished game of the record's {form.players} players")
            for index, step in enumerate(deal.steps):
                with located("deals", number, "steps", index):
                    move = record.game.read_move(record.position, step.move)
                    record.play(move, replaying := Replaying(step.draws))
                    if replaying.waiting:
                        raise ImpossibleError("draws", "lists more than this move draws")
        return record

    @classmethod
    def load(cls, path: Path) -> "Record":
        data = read_json(path)
        with in_file(path):
            return cls.from_json(data)
