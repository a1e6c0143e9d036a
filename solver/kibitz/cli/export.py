"""`kibitz export`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.kit.cli import AsJson, report
from kibitz_models.errors import relocated
from kibitz_models.files import read_json_object
from kibitz_models.places import File


def export(
    file: Annotated[Path, typer.Argument(help="A score, plan or fill request as JSON, or - for standard input.")],
    format: Annotated[
        str, typer.Option(help="cpsat; lp; mps, which minimises minus the score; or, for fill, cnf.")
    ] = "cpsat",
    as_json: AsJson = False,
) -> None:
    """Print the constraint model behind a request, for another solver."""
    from kibitz.api import exports

    request = read_json_object(file)
    with relocated(lambda place: (File(file), *place[1:]) if place[:1] == ("request",) else ("--format",)):
        model = exports.export(request, format)  # type: ignore[arg-type]
    report(model, as_json, lambda answer: print(answer.text, end=""))
