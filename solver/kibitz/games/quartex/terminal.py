"""Quartex tables, plans and fillings in the terminal."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from kibitz.games.quartex.commands import Fill, Perft, Plan
from kibitz.show.terminal import console, print_table, seat_label, show_best_score
from kibitz_models.errors import counted
from kibitz_models.pieces import listed, size
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Cell, Mark, Placement, points_of
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import FREE, SYMBOL_NAMES, SYMBOLS, Face

BRIEF_BOARD = (12, 5)  # Columns and rows.
_GLYPHS = {"Y": "●", "R": "■", "B": "★", "P": "✚"}
_STYLES = {"Y": "bright_yellow", "R": "bright_red", "B": "deep_sky_blue1", "P": "medium_orchid1"}


def _symbol(symbol: str) -> Text:
    if symbol == FREE:
        return Text(FREE, "dim")
    return Text(_GLYPHS[symbol] if console.encoding.startswith("utf") else symbol, _STYLES[symbol])


def _half(face: Face, lower: bool, mark: str = "") -> Text:
    """One of a tile's two lines, six columns wide. A marked tile has brackets and its number."""
    left, right = (face[3], face[2]) if lower else (face[0], face[1])
    middle = Text(mark if mark and not lower else " ", "bold bright_white")
    edges = Text("[", "bold bright_white"), Text("]", "bold bright_white")
    before, after = edges if mark else (" ", " ")
    tile = Text.assemble(before, _symbol(left), middle, _symbol(right), after)
    tile.stylize("on dark_green" if mark else "on grey19")
    return tile + " "


def board_text(laid: Mapping[Cell, Face], marked: Sequence[Placement] = ()) -> Text:
    faces = {**laid, **{cell: face for face, cell in marked}}
    marks = {cell: str(number % 10) for number, (_, cell) in enumerate(marked, 1)}
    if not faces:
        return Text("The table is empty.\n")
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*faces, strict=True))
    margin = max(len(str(y)) for y in ys) + 3
    lines = [Text.assemble(("y\\x".ljust(margin) + "".join(f"{x:^5} " for x in xs), "dim"))]
    for y in ys:
        for lower in (False, True):
            line = Text.assemble((f"{'' if lower else y:>{margin - 2}}  ", "dim"))
            for x in xs:
                line += _half(faces[x, y], lower, marks.get((x, y), "")) if (x, y) in faces else Text(" " * 6)
            lines.append(line)
        lines.append(Text())
    return Text("\n").join(lines)


def points_text(width: int, height: int, marks: Sequence[Mark]) -> Text:
    """The rulers number the cells, which lie between the points."""
    symbols = {point: symbol for symbol, point in marks}
    lines = [Text("y\\x  " + "".join(f"{x:^4}" for x in range(width)), "dim")]
    for y in range(height + 1):
        row = (_symbol(symbols.get(points_of((x, y))[0], FREE)) for x in range(width + 1))
        lines += [Text("    ") + Text("   ").join(row), Text(f"{y:>2}" if y < height else "", "dim")]
    return Text("\n").join(lines)


def tiles_text(tiles: Sequence[Face], across: int = 12) -> Text:
    """Each tile over its name, and what the letters stand for."""
    lines = []
    for row in (tiles[start : start + across] for start in range(0, len(tiles), across)):
        lines += [Text().join(_half(tile, lower) for tile in row) for lower in (False, True)]
        lines += [Text("  ".join(row)), Text()]
    key = (Text.assemble(_symbol(symbol), f" {symbol} {SYMBOL_NAMES[symbol]}") for symbol in SYMBOLS)
    return Text("\n").join([*lines, Text("   ").join(key), Text()])


def _near(laid: Mapping[Cell, Face], centre: Cell) -> dict[Cell, Face]:
    """As much of the board as a brief table holds, round this cell."""
    spans = []
    for axis, middle, most in zip(zip(*laid, centre, strict=True), centre, BRIEF_BOARD, strict=True):
        first = max(min(middle - most // 2, max(axis) - most + 1), min(axis))
        spans.append(range(first, first + most))
    return {(x, y): face for (x, y), face in laid.items() if x in spans[0] and y in spans[1]}


def show_table(position: QuartexPosition, marked: Sequence[Placement], *, briefly: bool = False) -> None:
    laid = position.board.faces
    shown = _near(laid, marked[0].cell) if briefly and marked else laid
    console.print(board_text(shown, marked), soft_wrap=True)
    if len(shown) < len(laid):
        console.print(f"This is the part round the move: {len(shown)} of {len(laid)} tiles.", style="dim")
    worths = (
        Text.assemble(_symbol(symbol), f" {symbol} {SYMBOL_NAMES[symbol]} {worth}")
        for symbol, worth in zip(SYMBOLS, position.stacks, strict=True)
    )
    console.print(Text("A chip is worth:  ") + Text("   ").join(worths))
    console.print(f"In the bag: {counted(position.bag_size, 'tile')}\n")
    rows = []
    for seat, (player, score) in enumerate(zip(position.players, rules.scores(position), strict=True)):
        chips = (_symbol(symbol) + f" {held}" for symbol, held in zip(SYMBOLS, player.chips, strict=True) if held)
        hand = " ".join(listed(player.hand)) or counted(size(player.hand), "tile")
        rows.append(
            (
                f"{seat} (out)" if player.out else seat_label(seat, position.to_move),
                str(score),
                Text("  ").join(chips),
                hand,
            )
        )
    print_table({"seat": "left", "score": "right", "chips": "left", "hand": "wrap"}, rows)


def show_plan(best: Plan) -> None:
    show_best_score(best.status, best.score, best.bound)
    console.print("\n".join(f"{number}. {move}" for number, move in enumerate(best.moves, 1)) or "Lay no tile.")


def show_perft(answer: Perft) -> None:
    console.print(f"{answer.leaves:,} leaves")


def show_fill(found: Fill) -> None:
    verdicts = {
        "solved": "Solved",
        "impossible": "Proven impossible",
        "unknown": "Nothing found, and nothing proven,",
    }
    console.print(f"{verdicts[found.status]} in {found.seconds:.2f} s", style="bold")
    if found.count:
        total = f"{found.count:,} filling{'s' * (found.count > 1)}"
        console.print(f"Exactly {total}" if found.count_exact else f"At least {total}: the count was cut short")
