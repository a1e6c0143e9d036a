"""`kibitz deck`, and `--option deck=FILE`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from kibitz.kit.cli import printable


def deck(
    file: Annotated[Path | None, typer.Argument(help="CSV, xlsx or JSON. By default, the built-in deck.")] = None,
    lowest_wins: Annotated[list[str] | None, typer.Option(help="An attribute in which less is better.")] = None,
    decimal: Annotated[Literal[".", ","] | None, typer.Option(help="The decimal mark, if it is unclear.")] = None,
    symbols: Annotated[bool, typer.Option("--symbols", help="Compare symbols, not numbers.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the deck as JSON, for use in positions.")] = False,
) -> None:
    """Read a Hirmu deck, and report each card's best attribute and odds."""
    from kibitz.games.hirmu.decks.reading import ReadDeck, read_deck_file, with_lowest_wins
    from kibitz.games.hirmu.decks.report import report_on
    from kibitz.games.hirmu.display import show_deck_report
    from kibitz_models.errors import counted
    from kibitz_models.hirmu.deck import Compare, built_in_deck

    read = read_deck_file(file, decimal) if file else ReadDeck(built_in_deck(), ["The built-in deck."])
    cards = with_lowest_wins(read.deck, lowest_wins or [])
    compare: Compare = "symbols" if symbols else "numbers"
    cards.check_has(compare)
    attributes = (name + " (lowest wins)" * (name in cards.lowest_wins) for name in cards.attributes)
    clans, specials = {card.clan for card in cards.cards} - {None}, sum(card.special for card in cards.cards)
    counts = counted(len(cards.cards), "card"), counted(len(clans), "clan"), counted(specials, "special")
    notes = [*read.notes, f"{', '.join(counts)}. Attributes: {', '.join(attributes)}."]
    print(printable(" ".join(notes)), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(cards.to_json()))
    else:
        show_deck_report(report_on(cards, compare))


def deck_option(path: Path) -> object:
    from kibitz.games.hirmu.commands import load_deck

    return load_deck(path)
