"""Quartex in OpenSpiel's numbers."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from kibitz.kit.openspiel import Encoding, Sight, drawn_by
from kibitz_models.game import Draws, clockwise
from kibitz_models.pieces import listed, size, without
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.rules import HAND_SIZE, STACK_SIZE, QuartexPosition
from kibitz_models.quartex.tiles import FREE, SYMBOLS, TILES, Tile, all_faces
from kibitz_models.schema import Json

_FACES = {face: index for index, face in enumerate(all_faces())}
_PLACES = 128  # More than a frontier can have.


@cache
def _corners(pattern: str) -> tuple[bool, ...]:
    return tuple(corner == symbol for corner in pattern for symbol in SYMBOLS)


def _exchange(seat: int, hand: Sequence[Tile], batches: Draws, board: Board, *, finished: bool) -> list[Sight]:
    """Only the stuck hand is shown. Of a batch that is rejected, the others can tell just that none of it fits."""
    shown, (*rejected, last) = tuple(sorted(hand)), batches
    misfits = tuple(tile for tile in TILES if not board.takes_any([tile])) if rejected else ()
    sights = [Sight(seat, "shows", shown)]
    for batch in rejected:
        sights += [*drawn_by([seat], [batch]), Sight(seat, "rejects", tuple(batch), face_down=True, rejectable=misfits)]
    return sights + drawn_by([seat], [last]) + [Sight(seat, "returns", shown)] * finished


def _going_out(seat: int, after: QuartexPosition) -> Sight:
    """It tells everyone that nothing in the bag fits."""
    fitting = tuple(tile for tile in TILES if after.board.takes_any([tile])) if after.bag_size else ()
    return Sight(seat, "shows", after.hand_of(seat), not_in_pool=fitting)


class QuartexEncoding(Encoding):
    pieces = TILES
    longest_game = len(TILES)
    most_sightings = len(TILES)  # A tile can come out of the bag, and go back, before every move.

    scores = staticmethod(rules.scores)

    def action_count(self, position: QuartexPosition) -> int:
        return _PLACES * len(_FACES)

    def actions(self, position: QuartexPosition, moves: Sequence[Placement]) -> list[int]:
        """The cell's place in the frontier, which everyone sees, and the face."""
        places = {cell: place * len(_FACES) for place, cell in enumerate(sorted(position.board.frontier))}
        return [places[cell] + _FACES[face] for face, cell in moves]

    def deal_sights(self, players: int, options: Json, draws: Draws) -> list[Sight]:
        removed = [None] if rules.undealt(players).removed else []
        return drawn_by([*removed, *range(players)], draws)

    def move_sights(
        self, before: QuartexPosition, move: Placement, draws: Draws, after: QuartexPosition | None
    ) -> list[Sight]:
        mover = before.to_move
        assert mover is not None
        refill, batches = draws[:1], draws[1:]  # An empty bag gives neither.
        sights = [Sight(mover, "plays", (move.tile,), move=move), *drawn_by([mover], refill)]
        waiting = [seat for seat in clockwise(mover + 1, len(before.players)) if before.players[seat].active]
        if batches:
            hand = before.hand_of(waiting[0])
            if waiting[0] == mover:
                hand = (*without(hand, [move.tile]), *refill[0])
            sights += _exchange(waiting[0], hand, batches, before.board.with_tile(move), finished=after is not None)
        elif after is not None:
            sights += [_going_out(seat, after) for seat in waiting if after.players[seat].out]
        return sights

    def table_parts(self, view: QuartexPosition) -> dict[str, ArrayLike]:
        board = np.zeros((len(TILES), len(self.move_code(None))))
        for placement in view.board.placements:
            board[self.numbers[placement.tile]] = self.move_code(placement)
        frontier = np.zeros((_PLACES, len(_corners(FREE * 4))))
        for place, cell in enumerate(sorted(view.board.frontier)):
            frontier[place] = _corners(view.board.pattern(cell))
        return {
            "board": board,
            "frontier": frontier,
            "removed": self.counts(listed(view.removed)),
            "chips": [[held / STACK_SIZE for held in player.chips] for player in view.players],
            "hand_sizes": [size(player.hand) / HAND_SIZE for player in view.players],
            "out_with": [self.counts(listed(player.hand)) for player in view.players],
        }

    def hidden_piles(self, position: QuartexPosition, seat: int) -> dict[str, Sequence[Tile]]:
        return {"hand": position.hand_of(seat)}

    def move_code(self, move: Placement | None) -> list[float]:
        face, (x, y) = move or (FREE * 4, (0, 0))
        return [*_corners(face), x / len(TILES), y / len(TILES)]


ENCODING = QuartexEncoding()
