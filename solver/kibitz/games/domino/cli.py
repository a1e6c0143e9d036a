"""The flags of `kibitz score` that are about a domino hand."""

from pathlib import Path
from typing import Annotated, Any

import typer

from kibitz.kit.cli import Seconds, given
from kibitz_models.errors import in_file
from kibitz_models.files import read_json


def _score_table(path: Path) -> Any:
    from kibitz.games.domino.groupings import TableSchema

    table = read_json(path)
    with in_file(path):
        TableSchema.read(table)
    return table


def score_flags(
    highest: Annotated[int, typer.Option(help="The set's highest number: 9 for double-nine.")] = 6,
    table: Annotated[Path | None, typer.Option(help="A JSON file with another score table.")] = None,
    all_optima: Annotated[bool, typer.Option("--all", help="List every best grouping.")] = False,
    group: Annotated[list[str] | None, typer.Option(help="One of your own groups, to price. Repeat it.")] = None,
    seconds: Seconds = None,
) -> dict[str, Any]:
    prices = table and _score_table(table)
    return given(highest=highest, table=prices, all_optima=all_optima or None, grouping=group, seconds=seconds)
