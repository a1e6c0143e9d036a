"""Graded plans, fills and counts. A released id keeps its request, so a change here needs a new family."""

import random
from functools import partial
from itertools import product

from kibitz.games.quartex.puzzles.boards import set_up, share_chips
from kibitz.kit.benchmark import Drawn, Family
from kibitz_models.quartex import notation
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.rules import HAND_SIZE
from kibitz_models.quartex.tiles import SYMBOLS, TILES, faces_of, tile_of

Grid = tuple[int, int, int]  # Its width and height, and a third number.

# By grade: the tiles on the board, how far it sprawls, and the tiles that may be laid.
PLANS = (
    *((6, 1, 1), (12, 1, 2), (20, 1, 3), (25, 1, 4), (25, 1, 5)),
    *((35, 2, 5), (40, 5, 5), (45, 15, 5), (50, 50, 5), (50, 300, 5)),
)
FIRST_FREE_HAND = 5  # From this grade on, every tile in the hand can be laid in eight ways.
# The third number is that of whole sets of tiles.
OPEN = (
    (3, 2, 1),
    (5, 4, 1),
    (6, 5, 1),
    (7, 6, 1),
    (8, 6, 1),
    (10, 5, 1),
    (13, 4, 1),
    (9, 6, 1),
    (11, 5, 1),
    (11, 10, 2),
)
OPEN_POINTS = 2
# That of given points, which leave few fillings.
TIGHT = (
    *((3, 3, 3), (4, 4, 6), (5, 4, 8), (5, 5, 11), (6, 6, 16)),
    *((7, 6, 19), (7, 7, 24), (8, 7, 28), (8, 8, 34), (9, 8, 39)),
)
TORUS = (
    (3, 3, 0),
    (4, 4, 1),
    (5, 4, 2),
    (5, 5, 3),
    (6, 5, 5),
    (6, 6, 7),
    (7, 6, 9),
    (7, 7, 13),
    (8, 7, 16),
    (8, 8, 20),
)
SPOILT_TILES = 4
# That of tiles.
COUNTS = (
    (2, 1, 8),
    (2, 2, 8),
    (2, 2, 16),
    (3, 2, 13),
    (3, 2, 20),
    (3, 3, 17),
    (4, 3, 17),
    (3, 3, 28),
    (4, 3, 24),
    (3, 3, 50),
)
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def _crowding(board: Board, placement: Placement) -> int:
    x, y = placement.cell
    return sum(cell in board.faces for cell in product(range(x - 2, x + 3), range(y - 2, y + 3)))


def _plan(grade: int, turn: int, chooser: random.Random) -> Drawn:
    """A board that sprawls has the most cells to lay on."""
    size, sprawl, limit = PLANS[grade]
    hand = chooser.sample([tile for tile in TILES if grade < FIRST_FREE_HAND or len(faces_of(tile)) == 8], HAND_SIZE)
    board, rest = Board(), [tile for tile in chooser.sample(TILES, len(TILES)) if tile not in hand]
    while len(board.faces) < size and (moves := board.places_for(rest[:HAND_SIZE]) or board.places_for(rest)):
        move = min(chooser.choices(moves, k=sprawl), key=partial(_crowding, board))
        board = board.with_tile(move)
        rest.remove(move.tile)
    position = set_up(board.placements, [hand, []], share_chips(board.placements, chooser))
    return Drawn({"command": "plan", "position": notation.write(position), "tiles": limit})


def _open_fill(grade: int, turn: int, chooser: random.Random) -> Drawn:
    """Every fourth is impossible: it has one cell more with three corners of a symbol than there are tiles for."""
    width, height, sets = OPEN[grade]
    points = chooser.sample(list(product(range(width + 1), range(height + 1))), OPEN_POINTS)
    given = {point: chooser.choice(SYMBOLS) for point in points}
    if turn % 4 == 2:
        symbol, cells = chooser.choice(SYMBOLS), list(product(range(width), range(height)))
        for x, y in chooser.sample(cells, len(SYMBOLS) * sets + 1):
            given |= {(x + across, y + down): symbol for across, down in chooser.sample(CORNERS, 3)}
    marks = [f"{symbol}@{x},{y}" for (x, y), symbol in sorted(given.items())]
    return Drawn({"command": "fill", "shape": f"{width}x{height}", "tiles": sorted(TILES * sets), "points": marks})


def _tight_fill(grids: tuple[Grid, ...], torus: bool, grade: int, turn: int, chooser: random.Random) -> Drawn:
    """The tiles of a random board, and some of its points.

    In every second one, some tiles have their corners shuffled among them. That nearly always makes it impossible, but
    leaves the count of each symbol as it was.
    """
    width, height, given = grids[grade]
    columns, rows = (width, height) if torus else (width + 1, height + 1)
    shown = {point: chooser.choice(SYMBOLS) for point in product(range(columns), range(rows))}
    board = [
        Placement("".join(shown[(x + across) % columns, (y + down) % rows] for across, down in CORNERS), (x, y))
        for y, x in product(range(height), range(width))
    ]
    tiles = [placement.tile for placement in chooser.sample(board, len(board))]
    if turn % 2:
        corners = "".join(chooser.sample("".join(tiles[:SPOILT_TILES]), 4 * SPOILT_TILES))
        tiles[:SPOILT_TILES] = [tile_of(corners[first : first + 4]) for first in range(0, len(corners), 4)]
    marks = [f"{shown[x, y]}@{x},{y}" for x, y in sorted(chooser.sample(list(shown), given))]
    request = {"command": "fill", "shape": f"{width}x{height}", "tiles": sorted(tiles), "points": marks, "torus": torus}
    return Drawn(request, None if turn % 2 else {"status": "solved", "placements": list(map(str, board))})


def _count(grade: int, turn: int, chooser: random.Random) -> Drawn:
    """Every third has half as many tiles, but so many copies that none runs out."""
    width, height, kinds = COUNTS[grade]
    tiles = chooser.sample(TILES, kinds // 2) * width * height if turn % 3 == 2 else chooser.sample(TILES, kinds)
    return Drawn({"command": "fill", "shape": f"{width}x{height}", "tiles": sorted(tiles), "count": True})


FAMILIES = [
    Family("plan", _plan),
    Family("fill-open", _open_fill),
    Family("fill-tight", partial(_tight_fill, TIGHT, False)),
    Family("fill-torus", partial(_tight_fill, TORUS, True)),
    Family("count", _count),
]
