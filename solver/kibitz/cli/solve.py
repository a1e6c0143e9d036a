"""The commands that answer one question about a position of any game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.games import kit_of
from kibitz.kit.cli import (
    AsJson,
    Playouts,
    PositionFile,
    Seconds,
    Seed,
    Svg,
    Threads,
    given,
    report_on_position,
)
from kibitz_models.errors import ImpossibleError, in_file, relocated
from kibitz_models.files import parse_json, read_json, read_text, strict_json

if TYPE_CHECKING:
    from kibitz.games.position import Position


def moves(file: PositionFile, as_json: AsJson = False, svg: Svg = None) -> None:
    """List every legal move."""
    from kibitz.api import play
    from kibitz.cli.answers import show_moves
    from kibitz.games.position import load_position

    position = load_position(file)
    display = kit_of(position._state).display
    report_on_position(display, position._state, [], play.moves(position), show_moves, as_json, svg)


def _position_and_history(file: Path) -> tuple["Position", object]:
    """A record gives its mover's view of its last position, and the moves that led there."""
    from kibitz.games.position import Position
    from kibitz.play.record import Record, is_record

    text = read_text(file)
    with in_file(file):
        if not is_record(text):
            return Position.from_text(text), None
        record = Record.from_json(parse_json(strict_json(text), ""))
        if not record.deals:
            raise ImpossibleError("deals", "is empty, so the record has no position")
    mover = record.position.to_move
    view = record.position if mover is None else record.game.view(record.position, mover)
    return Position(view), [turn.to_json() for turn in record.history]


def hint(
    file: Annotated[Path, typer.Argument(help="A position or a record, or - for standard input.")],
    seconds: Seconds = None,
    playouts: Playouts = None,
    seed: Seed = 0,
    threads: Threads = None,
    top: Annotated[int, typer.Option(help="How many moves to show.")] = 5,
    objective: Annotated[str, typer.Option(help="Rank moves by `win` or by `margin`.")] = "win",
    history: Annotated[Path | None, typer.Option(help="A JSON list of the latest moves, oldest first.")] = None,
    as_json: AsJson = False,
    svg: Svg = None,
    move: Annotated[
        list[str] | None, typer.Option(help="A move of your own to set against the best. Repeat it.")
    ] = None,
    why: Annotated[
        bool, typer.Option("--why", help="Add the figures behind each reason, and the whole table.")
    ] = False,
    weights: Annotated[
        Path | None, typer.Option(help="Search with the networks in this file from the trainer.")
    ] = None,
) -> None:
    """Rank the mover's moves. Ctrl-C shows the best so far."""
    from kibitz.api import play
    from kibitz.command import arguments_of
    from kibitz.play.hints import read_choice

    position, turns = _position_and_history(file)
    turns = read_json(history) if history else turns
    options = given(
        seconds=seconds, playouts=playouts, seed=seed, threads=threads, top=top, objective=objective, weights=weights
    )
    with relocated(lambda place: ("--move",) if place[:1] == ("include",) else place):
        found = play.advise(**arguments_of(play.hint, position=position, history=turns, include=move, **options))
    display, marked = kit_of(position._state).display, [best.move for best in found.moves[:1]]
    ideas = [str(read_choice(position._state, text)) for text in move or []]
    for_people = partial(display.print_hint, ideas=ideas, with_figures=why)
    report_on_position(display, position._state, marked, found.written(), for_people, as_json, svg, briefly=not why)
