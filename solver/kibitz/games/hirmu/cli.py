"""`kibitz deck`, and `--option deck=FILE`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from kibitz.kit.cli import given
from kibitz_models.cautions import caution
from kibitz_models.errors import KibitzError
from kibitz_models.words import Option, printable


def _column(what: str) -> Any:
    return typer.Option(metavar="COLUMN", help=what)


def deck(
    file: Annotated[Path | None, typer.Argument(help="CSV, xlsx, ods or JSON. By default, the built-in deck.")] = None,
    name: Annotated[str | None, _column("The column of names, by heading or by number from 1.")] = None,
    clan: Annotated[str | None, _column("The column of clans, or none.")] = None,
    special: Annotated[str | None, _column("The column that says yes for a special card, or none.")] = None,
    attributes: Annotated[list[str] | None, _column("The columns to compare, with commas between them.")] = None,
    lowest_wins: Annotated[
        list[str] | None, _column("An attribute in which less is better, or none. Repeat it.")
    ] = None,
    scale: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN=WORDS", help="Words in order, lowest first: pace=slow,fast.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="A workbook's sheet, by name or by number from 1.")] = None,
    decimal: Annotated[Literal[".", ","] | None, typer.Option(help="The decimal mark, if it is unclear.")] = None,
    across: Annotated[
        bool | None, typer.Option("--across/--no-across", help="Whether each card is a column, if it is unclear.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The file's encoding, as cp1250, if letters come out wrong.")
    ] = None,
    symbols: Annotated[bool, typer.Option("--symbols", help="Compare symbols, not numbers.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the deck as JSON, for use in positions.")] = False,
) -> None:
    """Read a Hirmu deck, show how it was read, and report each card's best attribute and odds."""
    from kibitz.games.hirmu.decks.display import show_reading, show_report
    from kibitz.games.hirmu.decks.reading import read_built_in, read_deck_file
    from kibitz.games.hirmu.decks.report import report_on
    from kibitz_models.hirmu.deck import Compare

    choices = given(name=name, clan=clan, special=special, attributes=attributes, lowest_wins=lowest_wins, scale=scale)
    choices |= given(sheet=sheet, decimal=decimal, across=across, encoding=encoding)
    read = read_deck_file(file, choices) if file else read_built_in(choices)
    compare: Compare = "symbols" if symbols else "numbers"
    read.deck.check_has(compare)
    if symbols and as_json:
        caution("--symbols has no effect with --json, which prints the whole deck")
    show_reading(read, on_errors=as_json)
    if as_json:
        print(json.dumps(read.deck.to_json()))
    else:
        show_report(report_on(read.deck, compare))
    for warning in read.warnings:  # Last, so that a long report does not scroll them away.
        caution(warning)


def deck_option(path: Path) -> object:
    from kibitz.games.hirmu.decks.reading import columns_left_out, read_deck_file, summary

    elsewhere = "that option belongs to `kibitz deck`: play with the deck that its --json prints"
    try:
        read = read_deck_file(path, {})
    except KibitzError as error:
        if any(isinstance(word, Option) for word in error.words):
            raise type(error)(error.place, (*error.words, f"; {elsewhere}")) from None
        raise
    print(printable(f"{path}: {summary(read.deck)}"), file=sys.stderr)
    if warnings := [*read.warnings, *columns_left_out(read.columns)]:
        for warning in warnings:
            caution(f"{path}: {warning}")
        caution(
            f"`kibitz deck {path}` shows the reading and takes options to change it: play with what its --json prints"
        )
    return read.deck.to_json()
