"""A hint in the terminal."""

from rich.table import Table
from rich.text import Text

from kibitz.search.advice import Hint, HintedMove
from kibitz.show.terminal import console, print_table, sentence


def _hint_cells(hinted: HintedMove, proven: bool) -> dict[str, str]:
    low, high = hinted.interval
    cells = {
        "move": hinted.move,
        "win": f"{hinted.win:.1%}",
        "95% range": None if proven else f"{low * 100:.1f}-{high * 100:.1f}",
        "margin": f"{hinted.margin:+.2g}" if proven and abs(hinted.margin) < 10 else f"{hinted.margin:+.1f}",
        "trick": None if hinted.trick is None else f"{hinted.trick:.0%}",
        "play": None if hinted.play is None else f"{hinted.play:.0%}",
    }
    return {heading: cell for heading, cell in cells.items() if cell is not None}


def _show_reasons(moves: list[HintedMove]) -> None:
    reasons = Table.grid(padding=(0, 2))
    for rank, hinted in enumerate(moves, 1):
        reasons.add_row(str(rank), Text.assemble(sentence(hinted.why), "\n", (sentence(hinted.versus), "dim")))
    console.print(reasons)


def show_hint(found: Hint) -> None:
    if not found.moves:
        console.print(f"No move: {found.reason}.")
        return
    proven = found.status == "proven"
    effort = "Proven" if proven else f"Estimated from {found.playouts:,} playouts"
    console.print(f"{effort} in {found.seconds:.2f} s{', then stopped' if found.interrupted else ''}", style="bold")
    rows = [{"": str(rank)} | _hint_cells(hinted, proven) for rank, hinted in enumerate(found.moves, 1)]
    print_table({heading: "wrap" if heading == "move" else "right" for heading in rows[0]}, map(dict.values, rows))
    console.print()
    _show_reasons(found.moves)
    if line := found.moves[0].line:
        console.print(f"\n{'Best' if found.margin is None else 'Likeliest'} play: {', '.join(line)}")
    if found.margin is not None:
        console.print(f"The position is worth {found.margin:+.2f} cards.")
    if any(hinted.play not in (None, 0, 1) for hinted in found.moves):
        console.print("Pick your move at random, as `play` says, so that no rival can read you.")
    if found.reason:
        console.print(sentence(found.reason))
