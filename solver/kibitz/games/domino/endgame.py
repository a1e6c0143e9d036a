"""Exact domino play once every tile's place is known."""

import math
from functools import lru_cache

from kibitz.kernels.domino.scoring import best_scores
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.domino import rules
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino
from kibitz_models.game import margin

MOST_STATES = 200_000  # It caps the memory. Past it, the search gives up.
_LAST_TILE = SeededChance(0)  # With one tile in the wall, chance has no say.


@lru_cache(maxsize=50_000)
def quick_score(hand: tuple[Domino, ...]) -> int:
    return int(best_scores([pack_hand(hand)])[0])


def gain(hand: tuple[Domino, ...], tile: Domino) -> int:
    """What drawing the tile, or discarding it if it is held, does to the present score."""
    return quick_score(tuple(sorted(set(hand) ^ {tile}))) - quick_score(hand)


def quick_scores(position: DominoPosition) -> list[int]:
    return [quick_score(position.hand_of(seat)) for seat in range(len(position.players))]


def is_open(position: DominoPosition) -> bool:
    """All hands are known, and it is the last discard, or two players have one wall tile between them."""
    known = not any(player.unnamed for player in position.players)
    return known and position.wall_size <= (len(position.players) == 2 and not position.dead_face_down)


class Endgame:
    """Alpha-beta on the rules. Swapping discards is limited, so the tree is small."""

    def __init__(self, seat: int, deadline: Deadline) -> None:
        self._seat, self._deadline = seat, deadline
        self._bounds: dict[object, tuple[float, float]] = {}

    def _margin(self, position: DominoPosition, alpha: float, beta: float) -> float:
        if position.to_move is None:
            return margin(quick_scores(position), self._seat)
        self._deadline.check()
        if len(self._bounds) > MOST_STATES:
            raise OutOfTimeError
        key = (
            position.to_move,
            position.phase,
            position.idle,
            *((p.hand, p.discard) for p in position.players),
        )
        low, high = self._bounds.get(key, (-math.inf, math.inf))
        if low >= beta or high <= alpha or low == high:
            return low if low >= beta else high
        ours = position.to_move == self._seat
        best = -math.inf if ours else math.inf
        for move in rules.moves(position):
            window = (max(alpha, best), beta) if ours else (alpha, min(beta, best))
            if window[0] >= window[1]:
                break
            best = (max if ours else min)(best, self._margin(rules.play(position, move, _LAST_TILE), *window))
        self._bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best

    def line(self, position: DominoPosition, move: Move) -> tuple[list[Move], list[int]]:
        """Best play from `move` on, and the final scores."""
        line, position = [move], rules.play(position, move, _LAST_TILE)
        value = self._margin(position, -math.inf, math.inf)
        while position.to_move is not None:
            options = ((move, rules.play(position, move, _LAST_TILE)) for move in rules.moves(position))
            move, position = next(pair for pair in options if self._margin(pair[1], value - 1, value + 1) == value)
            line.append(move)
        return line, quick_scores(position)
