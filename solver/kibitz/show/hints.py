"""A hint in the terminal: the moves and one reason, and on request the figures behind them."""

from collections.abc import Collection

from kibitz.search.advice import Hint, HintedMove
from kibitz.show.terminal import console, print_table, sentence

MOVES_ACROSS = 3


def _row(hinted: HintedMove, proven: bool, with_figures: bool) -> dict[str, str]:
    low, high = hinted.interval
    cells = {"move": hinted.move, "win": f"{hinted.win:.1%}"}
    if with_figures and not proven:
        cells["95% range"] = f"{low * 100:.1f}-{high * 100:.1f}"
    if with_figures:
        cells["margin"] = f"{hinted.margin:+.2g}" if proven and abs(hinted.margin) < 10 else f"{hinted.margin:+.1f}"
    return cells if hinted.play is None else cells | {"play": f"{hinted.play:.0%}"}


def _show_differences(moves: list[HintedMove]) -> None:
    for first in range(0, len(moves), MOVES_ACROSS):
        part = moves[first : first + MOVES_ACROSS]
        if topics := dict.fromkeys(topic for hinted in part for topic in hinted.figures):
            console.print()
            rows = ([topic, *(hinted.figures.get(topic, "") for hinted in part)] for topic in topics)
            print_table(dict.fromkeys(["", *(hinted.move for hinted in part)], "wrap"), rows)


def _show_figures(found: Hint) -> None:
    _show_differences(found.moves)
    console.print()
    for rank, hinted in enumerate(found.moves, 1):
        console.print(f"{rank}. {sentence(hinted.versus.partition('; ')[0])}")
    if line := found.moves[0].line:
        console.print(f"\n{'Best' if found.margin is None else 'Likeliest'} play: {', '.join(line)}")
    if found.margin is not None:
        console.print(f"The position is worth {found.margin:+.2f} cards.")
    if found.reason:
        console.print(sentence(found.reason))


def show_hint(found: Hint, ideas: Collection[str], with_figures: bool) -> None:
    """Without the figures, only the first move and the user's `ideas` have their reasons."""
    if not found.moves:
        console.print(f"No move: {found.reason}.")
        return
    proven = found.status == "proven"
    effort = "Proven" if proven else f"Estimated from {found.playouts:,} playouts" if with_figures else "Estimated"
    console.print(f"{effort} in {found.seconds:.2f} s{', then stopped' if found.interrupted else ''}", style="bold")
    rows = [{"": str(rank)} | _row(hinted, proven, with_figures) for rank, hinted in enumerate(found.moves, 1)]
    print_table({heading: "wrap" if heading == "move" else "right" for heading in rows[0]}, map(dict.values, rows))
    console.print()
    for rank, hinted in enumerate(found.moves, 1):
        if with_figures or rank == 1 or hinted.move in ideas:
            console.print(f"{rank}. {sentence(hinted.why.removeprefix(f'{hinted.move}: '))}")
    if any(hinted.play not in (None, 0, 1) for hinted in found.moves):
        console.print("Pick your move at random, as `play` says, so that no rival can read you.")
    if with_figures:
        _show_figures(found)
