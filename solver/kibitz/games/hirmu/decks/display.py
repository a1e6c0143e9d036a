"""A deck's reading and its report, in the terminal."""

from rich.cells import cell_len

from kibitz.games.hirmu.decks.reading import ReadDeck, summary
from kibitz.games.hirmu.decks.report import DeckReport
from kibitz.kit.cli import printable
from kibitz.show.terminal import console, error_console, print_table

_ROLE_NAMES = {"highest": "attribute, highest wins", "lowest": "attribute, lowest wins", "special": "special flag"}
_GAP, _PERCENT = 2, len("100%")


def show_reading(read: ReadDeck, on_errors: bool) -> None:
    on = error_console() if on_errors else console
    for note in read.notes:
        on.print(printable(note), soft_wrap=True)
    if read.columns:
        rows = [
            (str(c.number), printable(c.heading), _ROLE_NAMES.get(c.role, c.role), printable(c.reason))
            for c in read.columns
        ]
        on.print()
        print_table({"column": "right", "heading": "wrap", "role": "left", "why": "wrap"}, rows, on)
        on.print()
    on.print(printable(summary(read.deck)), soft_wrap=True)


def _in_groups_that_fit(attributes: list[str], room: int) -> list[list[str]]:
    groups: list[list[str]] = []
    left = 0
    for attribute in attributes:
        width = max(cell_len(attribute) + 1, _PERCENT + 1) + _GAP
        if width > left:
            groups.append([])
            left = room
        groups[-1].append(attribute)
        left -= width
    return groups


def show_report(report: DeckReport) -> None:
    """Attributes that do not fit beside the names go on in further tables."""
    console.print("\nThe share of the other cards that each card beats:")
    widths = [max(4, *(cell_len(getattr(card, field)) for card in report.cards)) for field in ("name", "best")]
    room = console.width - min(sum(widths) + _GAP, console.width * 2 // 3)
    for group in _in_groups_that_fit(list(report.cards[0].odds), room):
        rows = ((card.name, card.best, *(f"{card.odds[name]:.0%} " for name in group)) for card in report.cards)
        style = "right" if cell_len(group[0]) < room else "wrap"
        print_table({"card": "wrap", "best": "wrap"} | {f"{name} ": style for name in group}, rows)
        console.print()
    console.print(f"Never win: {', '.join(report.never_win) or 'none'}")
    console.print(f"Full ties: {'; '.join(' = '.join(names) for names in report.full_ties) or 'none'}")
