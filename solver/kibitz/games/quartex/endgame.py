"""Proven results for two players with one tile in the bag or none, from the kernel's yes-or-no searches.

With one tile there is a deal for each tile that it could be. The mover draws it, and then nothing is hidden.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from statistics import fmean

from kibitz.kernels.quartex import endgame as kernel
from kibitz.kernels.quartex.frames import new_tools
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.packing import pack, pack_moves, pack_tiles, packed_moves, unpack_move
from kibitz.kernels.quartex.sight import UNBOUNDED
from kibitz.kernels.quartex.weights import network_for
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.game import margin
from kibitz_models.pieces import hidden
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition

HOPE = 2  # Points over the best guess, at which a move is first questioned.
STEPS_A_SLICE = 2000  # About a millisecond.
SMALL_MEMO, LARGE_MEMO = 1 << 16, 1 << 19  # Entries. The first touch of each page costs time.

Measure = Callable[[int], float]  # What a final margin counts for. It never falls as the margin rises.


def as_win(margin: int) -> float:
    return ((margin > 0) + (margin >= 0)) / 2


@dataclass
class Bounds:
    """What is proven of a move's final margin, in each deal."""

    move: Placement
    packed: int
    lows: list[int]
    highs: list[int]

    def least(self, measure: Measure) -> float:
        return fmean(map(measure, self.lows))

    def most(self, measure: Measure) -> float:
        return fmean(map(measure, self.highs))


def is_open_endgame(position: QuartexPosition) -> bool:
    """For a position in which all that can be deduced has been."""
    rival_hides = sum(hidden(player.hand) for player in position.players)
    bag_tells_all = position.bag_size == 1 and not hidden(position.removed)
    return len(position.players) == 2 and (bag_tells_all or not position.bag_size + rival_hides)


def _deals(position: QuartexPosition, seat: int) -> list[Table]:
    """The mover holds the bag's tile already. It is not among the moves that are asked about."""
    root, deals = pack(position), []
    for drawn in [pack_tiles([tile]) for tile in position.unseen] if position.bag_size else [0]:
        table = root.copy()
        table.hands[seat] |= drawn
        table.hands[1 - seat] |= pack_tiles(position.unseen) ^ drawn if drawn else 0
        table.in_play, table.bag_size = table.hands.sum(), 0  # Without face-down tiles.
        deals.append(table)
    return deals


class Endgame:
    """`guesses` has the moves to rank, likeliest first, each with an estimate of its margin."""

    def __init__(self, position: QuartexPosition, guesses: dict[Placement, float], deadline: Deadline) -> None:
        assert position.to_move is not None
        self._position, self._seat, self._deadline = position, position.to_move, deadline
        self._deals = _deals(position, position.to_move)
        self._tools = new_tools(network_for(2), LARGE_MEMO if position.bag_size else SMALL_MEMO)
        self._guess = round(max(guesses.values(), default=0))
        self.slices_left = math.inf
        self.moves = [
            Bounds(move, packed, [-UNBOUNDED] * len(self._deals), [UNBOUNDED] * len(self._deals))
            for move, packed in zip(guesses, pack_moves(self._deals[0], guesses), strict=True)
        ]

    def _bound(self, table: Table, board_key: int, moves: Sequence[int], target: int) -> tuple[int, int]:
        """At or over `target`: a margin that the returned move reaches. Under it: one that no move exceeds."""
        first = self._tools.frames[0]
        first.target, first.best, first.tried, first.count = target, -UNBOUNDED, 0, len(moves)
        first.seat, first.out, first.board_key = table.mover, table.out, board_key
        first.moves[: len(moves)] = moves
        ply = 0
        while ply != kernel.FINISHED:
            self.slices_left -= 1
            if self._deadline.expired or self.slices_left < 0:
                raise OutOfTimeError
            ply = kernel.search(table, ply, STEPS_A_SLICE, self._tools)
        return first.best, first.best_move

    def _narrow(self, bounds: Bounds, measure: Measure) -> None:
        """One question, in the deal where the move is likeliest to fall short."""
        open_deals = [deal for deal, low in enumerate(bounds.lows) if measure(low) < measure(bounds.highs[deal])]
        if measure is as_win:
            deal, target = min(open_deals, key=lambda deal: sum(m.highs[deal] > 0 for m in self.moves)), 1
        else:
            deal = max(open_deals, key=lambda deal: bounds.highs[deal])
            if (target := bounds.highs[deal]) == UNBOUNDED:
                target = max(self._guess, bounds.lows[deal]) + HOPE
        target = min(target, bounds.highs[deal])
        found, _ = self._bound(self._deals[deal], 0, [bounds.packed], target)
        (bounds.lows if found >= target else bounds.highs)[deal] = found

    def wins(self, bounds: Bounds) -> bool:
        """In every deal."""
        while bounds.least(as_win) < bounds.most(as_win) == 1:
            self._narrow(bounds, as_win)
        return bounds.least(as_win) == 1

    def best(self, top: int, *measures: Measure, include: Collection[object] = ()) -> list[Bounds]:
        """The `top` moves by the first measure, then by the next, exact in each. The rest are proven no better.

        Those of them to `include` follow, as exact.
        A "no" is far cheaper than a "yes", so the highest ceiling is lowered until it holds.
        """
        if len(self._deals) == 1 and float in measures:
            measures = (float,)

        def entry(index: int) -> tuple[list[float], list[float], int]:
            bounds = self.moves[index]
            return [-bounds.most(m) for m in measures], [-bounds.least(m) for m in measures], index

        queue, ranked = sorted(map(entry, range(len(self.moves)))), list[Bounds]()
        while queue:
            ceilings, floors, index = heappop(queue)
            if len(ranked) >= top and self.moves[index].move not in include:
                continue
            if unsettled := [m for m, high, low in zip(measures, ceilings, floors, strict=True) if high != low]:
                self._narrow(self.moves[index], unsettled[0])
                heappush(queue, entry(index))
            else:
                ranked.append(self.moves[index])
        return ranked

    def line(self, solved: Bounds) -> list[Placement]:
        """With an empty bag: best play to the end, starting with the solved move, replayed through the rules."""
        position, table, board_key, line = self._position, self._deals[0].copy(), 0, []
        move, [exact], no_draws = solved.packed, solved.lows, SeededChance(0)
        while True:
            line.append(unpack_move(position, move))
            position = rules.play(position, line[-1], no_draws)
            board_key = kernel.advance_table(table, move, board_key)
            if table.mover == GAME_OVER:
                break
            target = exact if position.to_move == self._seat else -exact
            _, move = self._bound(table, board_key, packed_moves(table), target)
        if position.to_move is not None or margin(rules.scores(position), self._seat) != exact:
            raise RuntimeError(f"the rules do not confirm a margin of {exact} for {solved.move}")
        return line
