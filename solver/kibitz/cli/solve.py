"""The commands that answer one question about a position of any game."""

from typing import Annotated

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


def moves(file: PositionFile, as_json: AsJson = False, svg: Svg = None) -> None:
    """List every legal move."""
    from kibitz.api import play
    from kibitz.cli.answers import show_moves
    from kibitz.games.position import load_position

    position = load_position(file)
    display = kit_of(position._state).display
    report_on_position(display, position._state, [], play.moves(position), show_moves, as_json, svg)


def hint(
    file: PositionFile,
    seconds: Seconds = None,
    playouts: Playouts = None,
    seed: Seed = 0,
    threads: Threads = None,
    top: Annotated[int, typer.Option(help="How many moves to show.")] = 5,
    objective: Annotated[str, typer.Option(help="Rank moves by `win` or by `margin`.")] = "win",
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Rank the mover's moves. Ctrl-C shows the best so far."""
    from kibitz.api import play
    from kibitz.command import arguments_of
    from kibitz.games.position import load_position

    position = load_position(file)
    options = given(seconds=seconds, playouts=playouts, seed=seed, threads=threads, top=top, objective=objective)
    found = play.advise(**arguments_of(play.hint, position=position, **options))
    display, marked = kit_of(position._state).display, [best.move for best in found.moves[:1]]
    report_on_position(display, position._state, marked, found.written(), display.print_answer, as_json, svg)
