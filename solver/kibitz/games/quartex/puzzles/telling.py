"""Puts deductions into words. A tile is always called by its name in the puzzle, whichever way it lies."""

from kibitz.games.quartex.puzzles.deductions import Home, SharedCorner, WhatIf
from kibitz.games.quartex.puzzles.worked import Made, Trial
from kibitz.kit.puzzle import WRONG_ENTRY, Reasoning
from kibitz_models import words
from kibitz_models.quartex.board import CORNER_NAMES, Cell, Placement, point_name, points_of
from kibitz_models.quartex.tiles import SYMBOL_NAMES, Face, Tile
from kibitz_models.words import Piece, Words, in_a_list, joined

MOST_TILES_NAMED = 4


def on_cell(cell: Cell) -> Words:
    return "cell ", words.Cell(*cell)


def its_corner(cell: Cell, corner: int) -> words.Point:
    return words.Point(point_name(points_of(cell)[corner]), CORNER_NAMES[corner])


def corner_of(cell: Cell, corner: int) -> Words:
    return "the ", its_corner(cell, corner), " of ", *on_cell(cell)


def way_up(face: Face) -> str:
    return f"clockwise from top left: {', '.join(SYMBOL_NAMES[symbol] for symbol in face)}"


def laid_so(placement: Placement) -> Words:
    return Piece(placement.tile), " on ", *on_cell(placement.cell), f" ({way_up(placement.face)})"


def first_misplaced(laid: list[Placement], answer: list[Placement]) -> Reasoning | None:
    if not (wrong := next((placement for placement in laid if placement not in answer), None)):
        return None
    if any((right.tile, right.cell) == (wrong.tile, wrong.cell) for right in answer):
        return Reasoning(
            WRONG_ENTRY, (Piece(wrong.tile), " belongs on ", *on_cell(wrong.cell), ", but turned another way.")
        )
    return Reasoning(WRONG_ENTRY, (Piece(wrong.tile), " does not belong on ", *on_cell(wrong.cell), ". Take it back."))


def _one_of(symbols: str) -> str:
    return "a " + words.plain(in_a_list([SYMBOL_NAMES[symbol] for symbol in symbols], "or"))


def _written(made: Made, cell: Cell) -> Words:
    """What the cell's corners gain."""
    before, after = made.before, made.after
    corners = [corner for corner in before.unknown_corners(cell) if corner not in after.unknown_corners(cell)]
    if not corners:
        return (" It can still lie in more than one way.",) if cell in after.open_cells else ()
    if len(corners) > 2 and cell not in after.open_cells:
        return (f" It goes {way_up(after.face_on(cell))}.",)
    said = [
        ("its ", its_corner(cell, corner), f" is {_one_of(after.symbols[after.points_of[cell][corner]])}")
        for corner in corners
    ]
    return " So ", *in_a_list(said, "and"), "."


def _home(home: Home, made: Made, *, with_tiles: bool) -> Reasoning:
    tile, cell = Piece(home.tile), on_cell(home.cell)
    is_laid = home.cell not in made.after.open_cells
    result = (
        (f" Lay it {way_up(made.after.face_on(home.cell))}.",) if with_tiles and is_laid else _written(made, home.cell)
    )
    if home.cell in made.before.homes:
        ways = " now lies only one way." if is_laid else " now has fewer ways to lie."
        return Reasoning("only way", (tile, " on ", *cell, ways, *result))
    if home.by_place:
        return Reasoning("only place", (tile, " fits nowhere but ", *cell, ".", *result))
    return Reasoning("only tile", ("Only ", tile, " fits ", *cell, ".", *result))


def _shared_corner(shared: SharedCorner, made: Made) -> Reasoning:
    tiles, cell = made.before.tiles_for(shared.cell), on_cell(shared.cell)
    corner = its_corner(shared.cell, shared.corner)
    if len(tiles) == 1:
        lead_in = "Whichever way ", Piece(tiles[0]), " lies on ", *cell, ", its "
    elif len(tiles) <= MOST_TILES_NAMED:
        lead_in = "Only ", *in_a_list(map(Piece, tiles), "and"), " fit ", *cell, ". Whichever it is, the "
    else:
        noted = made.before.symbols[points_of(shared.cell)[shared.corner]]
        ruled_out = _one_of("".join(symbol for symbol in noted if symbol not in shared.symbols))
        lead_in = "No tile that is left fits ", *cell, f" with {ruled_out} at its "
        return Reasoning("shared corner", (*lead_in, corner, f". So it is {_one_of(shared.symbols)}."))
    return Reasoning("shared corner", (*lead_in, corner, f" is {_one_of(shared.symbols)}."))


def _lacking(dead_end: Cell | Tile) -> Words:
    return ("no place for ", Piece(dead_end)) if isinstance(dead_end, str) else ("no tile for ", words.Cell(*dead_end))


def _what_if(what_if: WhatIf, made: Made) -> Reasoning:
    corners = made.before.corners_at[what_if.point]
    first_forced = [home.cell for home in what_if.forced or ()][:1]
    cell, corner = max(corners, key=lambda at: (at[0] in first_forced, at[0] in made.before.open_cells))
    if what_if.forced:
        homes = ((Piece(home.tile), " on ", words.Cell(*home.cell)) for home in what_if.forced)
        chain: Words = " forces ", *joined(", then ", homes), ", leaving "
    else:
        chain = (" in the end leaves " if what_if.forced is None else " leaves ",)
    left = made.after.symbols[what_if.point]
    result = f". So it is {_one_of(left)}." if len(left) == 1 else ". Rule it out."
    supposed = f"A {SYMBOL_NAMES[what_if.symbol]} at ", *corner_of(cell, corner)
    return Reasoning("what if", (*supposed, *chain, *_lacking(what_if.dead_end), result))


def told(made: Made, *, with_tiles: bool) -> Reasoning:
    """`with_tiles` is for a solver who lays tiles, where another writes symbols."""
    match made.deduction:
        case Home() as home:
            return _home(home, made, with_tiles=with_tiles)
        case SharedCorner() as shared:
            return _shared_corner(shared, made)
        case WhatIf() as what_if:
            return _what_if(what_if, made)
        case Trial(placement):
            return Reasoning("trial and error", ("All else fails but ", *laid_so(placement), "."))
