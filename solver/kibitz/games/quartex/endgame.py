"""Proven margins and lines for a two-player endgame, from the kernel's yes-or-no searches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kibitz.kernels.quartex import endgame as kernel
from kibitz.kernels.quartex.features import FEATURES
from kibitz.kernels.quartex.layout import GAME_OVER
from kibitz.kernels.quartex.packing import pack, pack_moves, packed_moves, unpack_move
from kibitz.kernels.quartex.weights import network_for
from kibitz.kernels.types import Records, copy_of
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.game import margin
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

STEPS_A_SLICE = 2000  # Under a millisecond.


@dataclass(frozen=True)
class Solved:
    move: Placement
    margin: int


def is_open_endgame(position: QuartexPosition) -> bool:
    hands_known = not any(isinstance(player.hand, int) for player in position.players)
    return len(position.players) == 2 and position.bag_size == 0 and hands_known


class Endgame:
    def __init__(self, position: QuartexPosition, deadline: Deadline) -> None:
        self._position, self._deadline = position, deadline
        self._root = pack(position)
        self._root["in_play"] = self._root["hands"].sum()
        self._root["bag_size"] = 0  # Without face-down tiles.
        self._frames = np.zeros(kernel.MAX_PLIES, kernel.FRAME)
        self._memo = np.zeros(kernel.MEMO_SIZE, kernel.MEMO)
        self._tools = self._memo, network_for(2).weights, np.empty(1, FEATURES)

    def _bound(self, tables: Records, board_key: int, moves: Sequence[int], target: int) -> tuple[int, int]:
        """At or over `target`: a margin that the returned move reaches. Under it: one that no move exceeds."""
        first = self._frames[0]
        first["target"] = target
        first["best"] = -kernel.UNBOUNDED
        first["tried"] = 0
        first["count"] = len(moves)
        first["seat"], first["out"], first["board_key"] = tables["mover"][0], tables["out"][0], board_key
        first["moves"][: len(moves)] = moves
        ply = 0
        while ply != kernel.FINISHED:
            if self._deadline.expired:
                raise OutOfTimeError
            ply = kernel.search(tables, self._frames, ply, STEPS_A_SLICE, *self._tools)
        return int(first["best"]), int(first["best_move"])

    def reaches(self, move: Placement, target: int) -> bool:
        return self._bound(self._root, 0, pack_moves(self._root, [move]), target)[0] >= target

    def best(self, moves: Sequence[Placement], top: int) -> list[Solved]:
        """The `top` best moves with exact margins. The others are only proven to be no better.

        The move with the highest ceiling is tested against it. Lowering a ceiling is cheap, since the
        rival needs only one reply to each move; confirming one is dear, and is done once a listed move.
        """
        packed = pack_moves(self._root, moves)
        ceilings = dict.fromkeys(range(len(moves)), kernel.UNBOUNDED)
        ranked: list[Solved] = []
        while ceilings and len(ranked) < top:
            index = max(ceilings, key=ceilings.__getitem__)
            bound, _ = self._bound(self._root, 0, [packed[index]], ceilings[index])
            if bound < ceilings[index]:
                ceilings[index] = bound
            else:
                ranked.append(Solved(moves[index], ceilings.pop(index)))
        return ranked

    def line(self, solved: Solved) -> list[Placement]:
        """Best play to the end, starting with the solved move, replayed through the rules."""
        position, tables, board_key, line = self._position, copy_of(self._root), 0, []
        seat, no_draws = position.to_move, SeededChance(0)
        assert seat is not None
        [move] = pack_moves(tables, [solved.move])
        while True:
            line.append(unpack_move(position, move))
            position = rules.play(position, line[-1], no_draws)
            board_key = kernel.advance_table(tables, move, board_key)
            if tables["mover"][0] == GAME_OVER:
                break
            target = solved.margin if position.to_move == seat else -solved.margin
            _, move = self._bound(tables, board_key, packed_moves(tables), target)
        if position.to_move is not None or margin(rules.scores(position), seat) != solved.margin:
            raise RuntimeError(f"the rules do not confirm a margin of {solved.margin} for {solved.move}")
        return line
