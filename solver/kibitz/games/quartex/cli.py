"""`kibitz plan`, `kibitz perft` and `kibitz fill`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kibitz.games import kit_of
from kibitz.kit.cli import AsJson, PositionFile, Seconds, Seed, Svg, given, report, report_on_position
from kibitz.kit.guard import MAY_BE_READ
from kibitz_models.errors import counted
from kibitz_models.files import read_text
from kibitz_models.saving import write_atomically


def plan(
    file: PositionFile,
    tiles: Annotated[int | None, typer.Option(help="Lay at most this many. By default, the whole hand.")] = None,
    seconds: Seconds = None,
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Prove the best run of Quartex placements from the mover's hand."""
    from kibitz.command import arguments_of
    from kibitz.games.position import load_position
    from kibitz.games.quartex import commands
    from kibitz.games.quartex.terminal import show_plan

    position = load_position(file)
    best, moves = commands.find_plan(
        **arguments_of(commands.plan, **given(position=position, tiles=tiles, seconds=seconds))
    )
    report_on_position(kit_of(position._state).display, position._state, moves, best, show_plan, as_json, svg)


def perft(
    file: PositionFile, depth: Annotated[int, typer.Option(help="Moves ahead.")], as_json: AsJson = False
) -> None:
    """Count the move sequences from a Quartex position with an empty bag."""
    from kibitz.games.position import load_position
    from kibitz.games.quartex import commands
    from kibitz.games.quartex.terminal import show_perft

    report(commands.perft(load_position(file), depth), as_json, show_perft)


def _typed_or_in_file(text: str) -> str:
    return read_text(Path(text)) if text == "-" or os.path.isfile(text) else text


def fill(
    shape: Annotated[str, typer.Argument(help="11x5, rows such as '##./###', or a file of rows."), MAY_BE_READ],
    tiles: Annotated[
        str | None,
        typer.Option(
            help="The tiles still to lay, besides the fixed ones: faces, a file of them, or faces:N for all of N "
            "symbols.  [default: the 55, less the fixed ones]"
        ),
        MAY_BE_READ,
    ] = None,
    fixed: Annotated[list[str] | None, typer.Option(help="A tile already laid, as FACE@x,y. Repeat it.")] = None,
    points: Annotated[
        list[str] | None, typer.Option(help="A given symbol, as Y@x,y: the top left corner of that cell. Repeat it.")
    ] = None,
    turn: Annotated[str, typer.Option(help="flip, rotate or none.")] = "flip",
    torus: Annotated[bool, typer.Option("--torus", help="The shape wraps both ways.")] = False,
    count: Annotated[bool, typer.Option("--count", help="Count the fillings.")] = False,
    seconds: Seconds = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    svg: Svg = None,
) -> None:
    """Cover a shape with corner-matching tiles, or prove that it cannot be done."""
    from kibitz.command import arguments_of
    from kibitz.games.quartex import commands
    from kibitz.games.quartex.pictures import board_picture
    from kibitz.games.quartex.terminal import board_text, show_fill
    from kibitz.show.terminal import console

    request = given(
        shape=_typed_or_in_file(shape),
        tiles=tiles and _typed_or_in_file(tiles),
        fixed=[move for text in fixed or [] for move in text.split()],
        points=[mark for text in points or [] for mark in text.split()],
        seconds=seconds,
    )
    arguments = arguments_of(commands.fill, **request, turn=turn, torus=torus, count=count, seed=seed)
    found, problem, laid = commands.find_filling(**arguments)
    placements = [*problem.fixed, *laid]
    if found.status == "solved" and not as_json:
        console.print(board_text({cell: face for face, cell in placements}), soft_wrap=True)
    report(found, as_json, show_fill)
    if len(problem.tiles) < len(problem.open_cells) and not as_json:
        console.print(
            f"It has {counted(len(problem.open_cells), 'empty cell')}, and {counted(len(problem.tiles), 'tile')}."
        )
    if svg:
        write_atomically(svg, board_picture(placements, empty=problem.shape.cells).svg())
