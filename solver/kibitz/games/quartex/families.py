"""Graded plans, fills and counts. A released id keeps its request, so a change here needs a new family."""

import random
from functools import partial
from itertools import product

from kibitz.games.quartex.puzzles.boards import set_up, share_chips
from kibitz.kit.benchmark import Drawn, Family
from kibitz_models.quartex import notation
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.rules import HAND_SIZE
from kibitz_models.quartex.tiles import SYMBOLS, TILES, faces_of

Symbols = dict[tuple[int, int], str]

# By grade: the tiles on the board, how far it sprawls, and the tiles that may be laid.
PLANS = (
    *((6, 1, 1), (12, 1, 2), (20, 1, 3), (25, 1, 4), (25, 1, 5)),
    *((35, 2, 5), (40, 5, 5), (45, 15, 5), (50, 50, 5), (50, 300, 5)),
)
FIRST_FREE_HAND = 5  # From this grade on, every tile in the hand can be laid in eight ways.
# Width, height, and whole sets of tiles.
OPEN = (
    *((3, 2, 1), (5, 4, 1), (6, 5, 1), (7, 6, 1), (8, 6, 1)),
    *((10, 5, 1), (13, 4, 1), (9, 6, 1), (11, 5, 1), (11, 10, 2)),
)
OPEN_POINTS = 2
# Width, height, and so many given points that few fillings are left. The highest grades differ between the spoilt and
# the others, since a board can be found on a far larger shape than one can be ruled out on.
LOWER_TIGHT = ((3, 3, 6), (4, 4, 8), (5, 5, 11), (6, 5, 13), (6, 6, 15), (7, 6, 18), (7, 7, 23))
LOWER_TORUS = ((4, 3, 6), (4, 4, 7), (5, 5, 9), (6, 5, 9), (6, 6, 10), (7, 6, 12), (7, 7, 16))
TIGHT = (*LOWER_TIGHT, (8, 7, 29), (8, 7, 27), (8, 8, 33)), (*LOWER_TIGHT, (8, 7, 18), (12, 12, 40), (20, 20, 100))
TORUS = (*LOWER_TORUS, (8, 7, 21), (8, 7, 19), (8, 8, 25)), (*LOWER_TORUS, (7, 7, 2), (8, 8, 2), (9, 9, 2))
SPOILT_POINTS = 4
BOARDS_TO_CHOOSE_FROM = 100
# Width, height, and tiles.
COUNTS = (
    *((2, 1, 8), (2, 2, 10), (2, 2, 18), (3, 2, 18), (3, 2, 26)),
    *((3, 3, 22), (4, 3, 22), (3, 3, 32), (4, 3, 28), (3, 3, 42)),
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


def _random_board(width: int, height: int, torus: bool, chooser: random.Random) -> tuple[Symbols, list[Placement]]:
    columns, rows = (width, height) if torus else (width + 1, height + 1)
    shown = {point: chooser.choice(SYMBOLS) for point in product(range(columns), range(rows))}
    return shown, [
        Placement("".join(shown[(x + across) % columns, (y + down) % rows] for across, down in CORNERS), (x, y))
        for y, x in product(range(height), range(width))
    ]


def _tight_fill(torus: bool, grade: int, turn: int, chooser: random.Random) -> Drawn:
    """The tiles of a board, and some of its points. In every second one a few are changed, which mostly spoils it."""
    is_spoilt = turn % 2 == 0
    width, height, given = (TORUS if torus else TIGHT)[not is_spoilt][grade]
    # A board with many copies of a few tiles may be far easier or harder than its grade.
    boards = (_random_board(width, height, torus, chooser) for _ in range(BOARDS_TO_CHOOSE_FROM))
    shown, board = max(boards, key=lambda drawn: len({placement.tile for placement in drawn[1]}))
    tiles = [placement.tile for placement in board]
    # Points side by side would too often give the answer away.
    points = chooser.sample([(x, y) for x, y in shown if (x + y) % 2], given)
    for point in points[: SPOILT_POINTS * is_spoilt]:
        shown[point] = chooser.choice(SYMBOLS.replace(shown[point], ""))
    marks = [f"{shown[x, y]}@{x},{y}" for x, y in sorted(points)]
    request = {"command": "fill", "shape": f"{width}x{height}", "tiles": sorted(tiles), "points": marks, "torus": torus}
    return Drawn(request, None if is_spoilt else {"status": "solved", "placements": list(map(str, board))})


def _count(grade: int, turn: int, chooser: random.Random) -> Drawn:
    """Every third has half as many tiles, but so many copies that none runs out."""
    width, height, kinds = COUNTS[grade]
    tiles = chooser.sample(TILES, kinds // 2) * width * height if turn % 3 == 2 else chooser.sample(TILES, kinds)
    return Drawn({"command": "fill", "shape": f"{width}x{height}", "tiles": sorted(tiles), "count": True})


FAMILIES = [
    Family("plan", _plan),
    Family("fill-open", _open_fill),
    Family("fill-tight", partial(_tight_fill, False)),
    Family("fill-torus", partial(_tight_fill, True)),
    Family("count", _count),
]
