"""Puts deductions into words. A tile is always called by its name in the puzzle, whichever way it lies."""

from kibitz.games.quartex.puzzles.deductions import Home, SharedCorner, WhatIf
from kibitz.games.quartex.puzzles.effort import work_and_weight
from kibitz.games.quartex.puzzles.worked import Made, Trial
from kibitz.kit.puzzle import WRONG_ENTRY, Reasoning
from kibitz_models import words
from kibitz_models.quartex.board import CORNER_NAMES, Cell, Placement, point_name, points_of
from kibitz_models.quartex.tiles import SYMBOL_NAMES, Face, Tile
from kibitz_models.words import Piece, Words, in_a_list, joined, worded

MOST_TILES_NAMED = 4


def on_cell(cell: Cell) -> Words:
    return worded("cell {cell}", cell=words.Cell(*cell))


def its_corner(cell: Cell, corner: int) -> words.Point:
    return words.Point(point_name(points_of(cell)[corner]), CORNER_NAMES[corner])


def corner_of(cell: Cell, corner: int) -> Words:
    return worded("the {corner} of {cell}", corner=its_corner(cell, corner), cell=on_cell(cell))


def way_up(face: Face) -> str:
    return f"clockwise from top left: {', '.join(SYMBOL_NAMES[symbol] for symbol in face)}"


def laid_so(placement: Placement) -> Words:
    tile, cell = Piece(placement.tile), on_cell(placement.cell)
    return worded("{tile} on {cell} ({way_up})", tile=tile, cell=cell, way_up=way_up(placement.face))


def first_misplaced(laid: list[Placement], answer: list[Placement]) -> Reasoning | None:
    if not (wrong := next((placement for placement in laid if placement not in answer), None)):
        return None
    is_home = any((right.tile, right.cell) == (wrong.tile, wrong.cell) for right in answer)
    said = (
        "{tile} belongs on {cell}, but turned another way."
        if is_home
        else "{tile} does not belong on {cell}. Take it back."
    )
    return Reasoning(WRONG_ENTRY, worded(said, tile=Piece(wrong.tile), cell=on_cell(wrong.cell)))


def _one_of(symbols: str) -> Words:
    return worded("a {symbols}", symbols=in_a_list([SYMBOL_NAMES[symbol] for symbol in symbols], "or"))


def _written(made: Made, cell: Cell) -> Words:
    """The sentence on what the cell's corners gain, if there is any to say."""
    before, after = made.before, made.after
    corners = [corner for corner in before.unknown_corners(cell) if corner not in after.unknown_corners(cell)]
    if not corners:
        return ("It can still lie in more than one way.",) if cell in after.open_cells else ()
    if len(corners) > 2 and cell not in after.open_cells:
        return (f"It goes {way_up(after.face_on(cell))}.",)
    symbols = [_one_of(after.symbols[point]) for point in after.points_of[cell]]
    said = [worded("its {corner} is {symbol}", corner=its_corner(cell, c), symbol=symbols[c]) for c in corners]
    return worded("So {corners}.", corners=in_a_list(said, "and"))


def _home(home: Home, made: Made, *, with_tiles: bool) -> Reasoning:
    is_laid = home.cell not in made.after.open_cells
    result = (
        (f"Lay it {way_up(made.after.face_on(home.cell))}.",) if with_tiles and is_laid else _written(made, home.cell)
    )
    if home.cell in made.before.homes:
        name = "only way"
        said = "{tile} on {cell} now lies only one way." if is_laid else "{tile} on {cell} now has fewer ways to lie."
    elif home.by_place:
        name, said = "only place", "{tile} fits nowhere but {cell}."
    else:
        name, said = "only tile", "Only {tile} fits {cell}."
    reason = worded(said, tile=Piece(home.tile), cell=on_cell(home.cell))
    return Reasoning(name, joined(" ", filter(None, [reason, result])))


def _shared_corner(shared: SharedCorner, made: Made) -> Reasoning:
    tiles = made.before.tiles_for(shared.cell)
    if len(tiles) == 1:
        said = "Whichever way {tiles} lies on {cell}, its {corner} is {symbols}."
    elif len(tiles) <= MOST_TILES_NAMED:
        said = "Only {tiles} fit {cell}. Whichever it is, the {corner} is {symbols}."
    else:
        said = "No tile that is left fits {cell} with {ruled_out} at its {corner}. So it is {symbols}."
    noted = made.before.symbols[points_of(shared.cell)[shared.corner]]
    reason = worded(
        said,
        tiles=in_a_list(map(Piece, tiles), "and"),
        cell=on_cell(shared.cell),
        corner=its_corner(shared.cell, shared.corner),
        symbols=_one_of(shared.symbols),
        ruled_out=_one_of("".join(symbol for symbol in noted if symbol not in shared.symbols)),
    )
    return Reasoning("shared corner", reason)


def _lacking(dead_end: Cell | Tile) -> Words:
    if isinstance(dead_end, str):
        return worded("no place for {tile}", tile=Piece(dead_end))
    return worded("no tile for {cell}", cell=words.Cell(*dead_end))


def _what_if(what_if: WhatIf, made: Made) -> Reasoning:
    corners, forced = made.before.corners_at[what_if.point], what_if.forced or ()
    first_forced = [home.cell for home in forced][:1]
    cell, corner = max(corners, key=lambda at: (at[0] in first_forced, at[0] in made.before.open_cells))
    if forced:
        said = "A {symbol} at {corner} forces {homes}, leaving {dead_end}."
    elif what_if.forced is None:
        said = "A {symbol} at {corner} in the end leaves {dead_end}."
    else:
        said = "A {symbol} at {corner} leaves {dead_end}."
    homes = (worded("{tile} on {cell}", tile=Piece(home.tile), cell=words.Cell(*home.cell)) for home in forced)
    reason = worded(
        said,
        symbol=SYMBOL_NAMES[what_if.symbol],
        corner=corner_of(cell, corner),
        homes=joined(", then ", homes),
        dead_end=_lacking(what_if.dead_end),
    )
    left = made.after.symbols[what_if.point]
    result = worded("So it is {symbol}.", symbol=_one_of(left)) if len(left) == 1 else "Rule it out."
    return Reasoning("what if", joined(" ", [reason, result]))


def _in_words(made: Made, with_tiles: bool) -> Reasoning:
    match made.deduction:
        case Home() as home:
            return _home(home, made, with_tiles=with_tiles)
        case SharedCorner() as shared:
            return _shared_corner(shared, made)
        case WhatIf() as what_if:
            return _what_if(what_if, made)
        case Trial(placement):
            return Reasoning("trial and error", worded("All else fails but {move}.", move=laid_so(placement)))


def told(made: Made, *, with_tiles: bool) -> Reasoning:
    """`with_tiles` is for a solver who lays tiles, where another writes symbols."""
    work, weight = work_and_weight(made)
    return _in_words(made, with_tiles)._replace(work=work, weight=weight)
