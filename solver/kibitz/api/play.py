"""The commands that every game answers: `moves`, `score` and `hint`."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from kibitz.command import Amount, Seconds, Seed, Threads, command
from kibitz.games import kit_of
from kibitz.games.position import PositionInput, as_known, load_rules, reading
from kibitz.play.hints import find_advice, read_choice
from kibitz.search.advice import Advice, Hint
from kibitz.search.interrupts import best_so_far_on_interrupt
from kibitz.search.query import Objective, Query, core_count
from kibitz_models.deadline import Deadline
from kibitz_models.errors import located
from kibitz_models.history import TurnSchema, read_turns
from kibitz_models.schema import Json, any_case

DEFAULT_SECONDS = 1.0
HistoryInput = Annotated[list[Json], WithJsonSchema({"type": "array", "items": TurnSchema.model_json_schema()})]
Included = Annotated[list[str], Field(max_length=10_000)]
Top = Annotated[int, Field(ge=1, le=10_000)]
ObjectiveInput = Annotated[Objective, any_case]


@dataclass(frozen=True)
class Move:
    move: str


@dataclass(frozen=True)
class Moves:
    moves: list[Move]
    reason: str | None = None


@dataclass(frozen=True)
class Scores:
    scores: list[int]


@command
def moves(position: PositionInput) -> Moves:
    """Every legal move, once."""
    with reading(position) as state:
        game = kit_of(state).game
        legal = [Move(str(move)) for move in game.moves(state)]
        return Moves(legal, None if legal else game.why_no_move(state))


@command
def score_position(position: PositionInput) -> Scores:
    """Each seat's score, as if the game ended now."""
    with reading(position) as state:
        return Scores(kit_of(state).game.scores(state))


def advise(
    position: PositionInput,
    history: list[Json] | None,
    include: list[str] | None,
    seconds: float | None,
    playouts: int | None,
    seed: int,
    threads: int | None,
    top: int,
    objective: Objective,
    weights: Path | None = None,
    held: str | None = None,
) -> Advice[Any]:
    if seconds is None and playouts is None:
        seconds = DEFAULT_SECONDS
    query = Query(seconds, playouts, seed, threads or core_count(), top, objective, weights=weights)
    load_rules(position)
    clock = Deadline()
    with reading(as_known(position)) as state:
        game = kit_of(state).game
    already_spent = clock.elapsed
    if weights:
        with located("weights"):
            kit_of(state).engine.load_network(len(state.players), weights)
    clock = Deadline()
    turns = read_turns(history or [], len(state.players), partial(game.read_move, state), game.read_shown)
    with located("history"):
        game.check_history(state, turns)
    included = []
    for index, text in enumerate(include or []):
        with located("include", index):
            included.append(read_choice(state, text))
    query = replace(query, history=turns, include=tuple(included), held=held and read_choice(state, held))
    with best_so_far_on_interrupt(), located("position"):
        return find_advice(state, query, already_spent + clock.elapsed)


@command
def hint_request(
    position: PositionInput,
    *,
    history: HistoryInput | None = None,
    include: Included | None = None,
    seconds: Seconds | None = None,
    playouts: Amount | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
    top: Top = 5,
    objective: ObjectiveInput = "win",
) -> Hint:
    """The mover's best moves, and any to `include`. A hand that you list counts as known."""
    return advise(position, history, include, seconds, playouts, seed, threads, top, objective).written()


@command
def hint(
    position: PositionInput,
    *,
    history: HistoryInput | None = None,
    include: Included | None = None,
    seconds: Seconds | None = None,
    playouts: Amount | None = None,
    seed: Seed = 0,
    threads: Threads | None = None,
    top: Top = 5,
    objective: ObjectiveInput = "win",
    weights: Annotated[Path, Field(strict=False)] | None = None,
) -> Hint:
    """The mover's best moves, and any to `include`. A hand that you list counts as known.

    `weights` is a file from the trainer, whose networks are used in place of the installed ones.
    """
    return advise(position, history, include, seconds, playouts, seed, threads, top, objective, weights).written()
