"""A deck's reading and its report, in the terminal."""

from rich.cells import cell_len

from kibitz.games.hirmu.decks.reading import ReadDeck, summary
from kibitz.games.hirmu.decks.report import DeckReport
from kibitz.show.terminal import console, error_console, print_table
from kibitz_models.words import printable

_ROLE_NAMES = {"highest": "attribute, highest wins", "lowest": "attribute, lowest wins", "special": "special flag"}
_GAP = "  "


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


def _in_groups_that_fit(widths: dict[str, int], room: int) -> list[list[str]]:
    groups: list[list[str]] = []
    left = 0
    for attribute, width in widths.items():
        if len(_GAP) + width > left:
            groups.append([])
            left = room
        groups[-1].append(attribute)
        left -= len(_GAP) + width
    return groups


def _padded(text: str, start: int, width: int) -> str:
    """After a text that is too long for its column, the row goes on below."""
    spare = width - cell_len(text)
    return text + " " * spare if spare >= 0 else f"{text}\n{' ' * (start + width)}"


def show_report(report: DeckReport) -> None:
    """Attributes that do not fit beside the names go on in further tables. Rich's own take seconds for a large deck."""
    console.print("\nThe share of the other cards that each card beats:")
    labels = [("card", "best"), *((printable(card.name), printable(card.best)) for card in report.cards)]
    name_width, best_width = (min(max(map(cell_len, texts)), console.width // 3) for texts in zip(*labels, strict=True))
    best_start = name_width + len(_GAP)
    head, *starts = (
        _padded(name, 0, name_width) + _GAP + _padded(best, best_start, best_width) for name, best in labels
    )
    room = console.width - best_start - best_width
    widths = {name: max(cell_len(printable(name)), len("100%")) for name in report.cards[0].odds}
    for group in _in_groups_that_fit(widths, room):
        headings = (_GAP + " " * (widths[name] - cell_len(printable(name))) + printable(name) for name in group)
        console.print(head + "".join(headings), style="bold")
        rows = (
            start + "".join(f"{_GAP}{card.odds[name]:>{min(widths[name], room - len(_GAP))}.0%}" for name in group)
            for start, card in zip(starts, report.cards, strict=True)
        )
        console.out(*rows, sep="\n", end="\n\n")
    console.print(f"Never win: {', '.join(report.never_win) or 'none'}")
    console.print(f"Full ties: {'; '.join(' = '.join(names) for names in report.full_ties) or 'none'}")
