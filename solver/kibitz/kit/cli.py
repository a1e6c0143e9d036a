"""What terminal commands are made from. It is loaded for `--help`, so it imports nothing heavy until it must."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kibitz.kit.guard import WRITTEN
from kibitz_models.cautions import caution
from kibitz_models.saving import write_atomically

if TYPE_CHECKING:
    from kibitz.kit.display import Display

Answer = TypeVar("Answer")

PositionFile = Annotated[Path, typer.Argument(help="A position file, or - for standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
Svg = Annotated[Path | None, typer.Option(help="Also write a picture to this file."), WRITTEN]
Seconds = Annotated[float | None, typer.Option(help="The time to search.")]
Playouts = Annotated[int | None, typer.Option(help="A budget in playouts, which gives repeatable results.")]
Seed = Annotated[int, typer.Option(help="The seed for all that is random.")]
Threads = Annotated[int | None, typer.Option(help="By default, all cores.")]


def given(**options: object) -> dict[str, Any]:
    """The options that were set, so that the API's own defaults apply to the rest."""
    return {name: value for name, value in options.items() if value is not None}


def was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def without_effect(context: typer.Context, when: str, *names: str) -> None:
    """Warns of those of the named options that were typed."""
    for parameter in context.command.params:
        if parameter.name in names and was_typed(context, parameter.name):
            caution(f"{parameter.opts[0]} has no effect {when}")


def print_json(answer: object) -> None:
    from kibitz.command import to_json

    print(json.dumps(to_json(answer)))


def report(answer: Answer, as_json: bool, for_people: Callable[[Answer], None]) -> None:
    (print_json if as_json else for_people)(answer)


def report_on_position(
    display: "Display[Any, Any]",
    position: object,
    marked: Sequence[object],
    answer: Answer,
    for_people: Callable[[Answer], None],
    as_json: bool,
    svg: Path | None,
    *,
    briefly: bool = False,
) -> None:
    """The answer is printed first, so that a picture that cannot be written does not lose it."""
    if not as_json:
        display.show(position, marked, briefly=briefly)
    report(answer, as_json, for_people)
    if svg:
        write_atomically(svg, display.svg(position, marked, marked))
