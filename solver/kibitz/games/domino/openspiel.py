"""Domino rummy in OpenSpiel's numbers."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from kibitz.games.domino.endgame import quick_scores
from kibitz.kit.openspiel import Encoding, Sight, drawn_by
from kibitz_models.domino.rules import IDLE_ROUNDS, KEEP, WALL, DominoPosition, Move
from kibitz_models.domino.tiles import TILES, Domino
from kibitz_models.game import Draws
from kibitz_models.pieces import size
from kibitz_models.schema import Json

_MOVES = [WALL, KEEP, *(Move(verb, tile) for verb in ("take", "discard") for tile in TILES)]
_ACTIONS = {move: action for action, move in enumerate(_MOVES)}
_BITS = len(_MOVES).bit_length()


class DominoEncoding(Encoding):
    pieces = TILES
    longest_game = 2 * 13 * 22  # Two moves a turn, at most 13 turns for each wall tile, and at most 22 of those.

    scores = staticmethod(quick_scores)

    def action_count(self, position: DominoPosition) -> int:
        return len(_MOVES)

    def actions(self, position: DominoPosition, moves: Sequence[Move]) -> list[int]:
        return [_ACTIONS[move] for move in moves]

    def deal_sights(self, players: int, options: Json, draws: Draws) -> list[Sight]:
        return drawn_by(range(players), draws)

    def move_sights(
        self, before: DominoPosition, move: Move, draws: Draws, after: DominoPosition | None
    ) -> list[Sight]:
        seat = before.to_move
        assert seat is not None
        was_hidden = move.verb == "discard" and move.tile not in before.players[seat].known
        played = Sight(seat, "plays", (move.tile,) if was_hidden else (), move=move)
        return [played, *drawn_by([seat], draws)] if draws else [played]

    def table_parts(self, view: DominoPosition) -> dict[str, ArrayLike]:
        return {
            "phase": [view.phase == "draw", view.phase == "discard"],
            "discards": [self.counts([player.discard] if player.discard else []) for player in view.players],
            "taken": [self.counts(player.known) for player in view.players],
            "dead": self.counts(view.dead),
            "hand_sizes": [size(player.hand) / len(TILES) for player in view.players],
            "wall_size": [view.wall_size / len(TILES)],
            "idle": [view.idle / (IDLE_ROUNDS * len(view.players))],
        }

    def hidden_piles(self, position: DominoPosition, seat: int) -> dict[str, Sequence[Domino]]:
        return {"hand": position.hand_of(seat)}

    def move_code(self, move: Move | None) -> list[float]:
        """In binary, because a game can be long."""
        number = 0 if move is None else _ACTIONS[move] + 1
        return [(number >> bit) & 1 for bit in range(_BITS)]


ENCODING = DominoEncoding()
