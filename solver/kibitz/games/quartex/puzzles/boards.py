"""What the Quartex puzzles share: growing a board, symmetry, and packing into an ID."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, permutations

from kibitz.kit.digits import Digits
from kibitz.kit.puzzle import NotUniqueError, Size, Sizes
from kibitz_models.quartex.board import Board, Cell, Placement, Point, points_of, strays
from kibitz_models.quartex.rules import HAND_SIZE, STACK_SIZE, Player, QuartexPosition
from kibitz_models.quartex.tiles import FREE, ORIENTATIONS, SYMBOLS, TILES, Tile, fitting_faces, tile_of

SIDES = range(1, 9)
SIZES = Sizes(range(3, 9), 42)  # Past that, the 55 tiles seldom fill a board at random.
MOST_TRIES_AT_A_BOARD = 3000
TABLE = Size(5, 4)
RULES = (
    "A tile may be turned and flipped. It must share an edge with the board, and corners that meet must match. The "
    "fourth corner at a point wins a chip of that symbol. A chip scores the number of its symbol's ten chips that "
    "are still untaken. A tile left in the hand costs 1."
)
Layout = Mapping[Cell, str]  # A face, or EMPTY for a cell that is to be filled.
EMPTY = FREE * 4


def grow_board(size: int, width: int, height: int, chooser: random.Random) -> list[Placement]:
    """A compact board within a box, in an order in which it could be laid. It may fall short of `size`."""
    board, tiles = Board(), list(TILES)
    chooser.shuffle(tiles)
    start = chooser.randrange(width), chooser.randrange(height)
    while len(board.faces) < size:
        cells = (
            [(x, y) for x, y in sorted(board.frontier) if 0 <= x < width and 0 <= y < height]
            if board.faces
            else [start]
        )
        cells.sort(key=lambda cell: board.pattern(cell).count(FREE) + 1.5 * chooser.random())
        fits = (
            (cell, faces)
            for cell in cells
            for p in [board.pattern(cell)]
            for t in tiles
            if (faces := fitting_faces(t, p))
        )
        if not (found := next(fits, None)):
            break
        placement = Placement(chooser.choice(found[1]), found[0])
        board = board.with_tile(placement)
        tiles.remove(placement.tile)
    return board.placements


def full_board(size: Size, chooser: random.Random) -> Board | None:
    """A rectangle of distinct tiles, by backtracking. None if that took too long."""
    cells = [(x, y) for y in range(size.height) for x in range(size.width)]
    unfinished = [Board()]
    for _ in range(MOST_TRIES_AT_A_BOARD):
        if len((board := unfinished.pop()).faces) == len(cells):
            return board
        cell, used = cells[len(board.faces)], set(map(tile_of, board.faces.values()))
        pattern = board.pattern(cell)
        faces = [face for tile in TILES if tile not in used for face in fitting_faces(tile, pattern)]
        unfinished += [board.with_tile(Placement(face, cell)) for face in chooser.sample(faces, len(faces))]
    return None


def from_origin(layout: Layout) -> dict[Cell, str]:
    """Row by row, with the top row and the left column at 0."""
    left, top = (min(axis) for axis in zip(*layout, strict=True))
    return {(x - left, y - top): layout[x, y] for x, y in sorted(layout, key=lambda cell: cell[::-1])}


def set_up(laid: Sequence[Placement], hands: Sequence[Iterable[Tile]], own_chips: Sequence[int]) -> QuartexPosition:
    """Seat 0 is to move, seat 1 has the other chips, and every other tile is removed."""
    board = Board(Placement(face, cell) for cell, face in from_origin({cell: face for face, cell in laid}).items())
    others = [min(board.completed(symbol), STACK_SIZE) - own for symbol, own in zip(SYMBOLS, own_chips, strict=True)]
    players = tuple(
        Player(tuple(sorted(hand)), tuple(chips)) for hand, chips in zip(hands, (own_chips, others), strict=True)
    )
    used = {placement.tile for placement in laid}.union(*hands)
    return QuartexPosition(board, players, tuple(tile for tile in TILES if tile not in used), to_move=0)


def largest_table(*held: int) -> QuartexPosition:
    """Only for its picture's size: the board reaches across the box in which plans and endgames are grown."""
    corners = [Placement(TILES[0], (0, 0)), Placement(TILES[1], (TABLE.width - 1, TABLE.height - 1))]
    return set_up(corners, [TILES[2 : 2 + tiles] for tiles in held], [0] * len(SYMBOLS))


def bounds_at(size: Size, at_5x5: Sequence[int], for_twice_the_cells: Sequence[int]) -> list[int]:
    doublings = math.log2(size.width * size.height / 25)
    return [round(bound + gain * doublings) for bound, gain in zip(at_5x5, for_twice_the_cells, strict=True)]


def share_chips(laid: Sequence[Placement], chooser: random.Random) -> list[int]:
    board = Board(laid)
    return [sum(chooser.random() < 0.5 for _ in range(min(board.completed(symbol), STACK_SIZE))) for symbol in SYMBOLS]


def likeness(layout: Layout, hands: Sequence[Sequence[Tile]], chips: Sequence[int] = (0, 0, 0, 0)) -> str:
    """The least description over all turns and flips of the board, and all renamings of the symbols."""
    images = [
        from_origin({way.moved(*cell): way.applied(face) for cell, face in layout.items()}) for way in ORIENTATIONS
    ]
    texts, descriptions = [str(image) for image in images], []
    for names in permutations(SYMBOLS):
        rename = str.maketrans(SYMBOLS, "".join(names))
        tiles = [sorted(tile_of(tile.translate(rename)) for tile in hand) for hand in hands]
        descriptions.append(
            f"{min(t.translate(rename) for t in texts)} {tiles} {sorted(zip(names, chips, strict=True))}"
        )
    return min(descriptions)


def write_layout(layout: Layout, digits: Digits) -> None:
    """Each point's symbol is written once, however many tiles show it."""
    width, height = (max(axis) + 1 for axis in zip(*layout, strict=True))
    digits.put(width, SIDES)
    digits.put(height, SIDES)
    written: set[Point] = set()
    for cell in ((x, y) for y in range(height) for x in range(width)):
        face = layout.get(cell)
        digits.put(face if face in (None, EMPTY) else "tile", (None, EMPTY, "tile"))
        for point, symbol in zip(points_of(cell), face or EMPTY, strict=True):
            if symbol != FREE and point not in written:
                digits.put(symbol, SYMBOLS)
                written.add(point)


def read_layout(digits: Digits) -> dict[Cell, str]:
    width, height = digits.take(SIDES), digits.take(SIDES)
    layout: dict[Cell, str] = {}
    symbols: dict[Point, str] = {}
    for cell in ((x, y) for y in range(height) for x in range(width)):
        if (content := digits.take((None, EMPTY, "tile"))) == "tile":
            symbols |= {point: digits.take(SYMBOLS) for point in points_of(cell) if point not in symbols}
            content = "".join(symbols[point] for point in points_of(cell))
        if content:
            layout[cell] = content
    return layout


def write_position(position: QuartexPosition, digits: Digits) -> None:
    write_layout(position.board.faces, digits)
    for seat in (0, 1):
        digits.put(len(position.hand_of(seat)), range(HAND_SIZE + 1))
        for tile in position.hand_of(seat):
            digits.put(tile, TILES)
    for symbol, own in zip(SYMBOLS, position.players[0].chips, strict=True):
        digits.put(own, range(min(position.board.completed(symbol), STACK_SIZE) + 1))


def read_position(digits: Digits) -> QuartexPosition:
    """Anyone can write an ID. Its form makes corners and chips agree, and the rest is checked."""
    laid = [Placement(face, cell) for cell, face in read_layout(digits).items() if face != EMPTY]
    if not laid:
        raise NotUniqueError
    hands = [[digits.take(TILES) for _ in range(digits.take(range(HAND_SIZE + 1)))] for _ in (0, 1)]
    chips = [digits.take(range(min(Board(laid).completed(symbol), STACK_SIZE) + 1)) for symbol in SYMBOLS]
    tiles = [*(placement.tile for placement in laid), *chain(*hands)]
    if len(set(tiles)) < len(tiles) or strays(Board(laid)):
        raise NotUniqueError
    return set_up(laid, hands, chips)
