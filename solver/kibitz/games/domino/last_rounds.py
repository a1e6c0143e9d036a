"""The last rounds with hidden hands, solved over every deal and every order of the wall.

Rivals follow the network, each from its own view, or now and then play as `keeper` does. The mover's later choices
are searched, and each is one choice for all the worlds that look the same to it by then. So the answer is exact
against those rivals, but is no proof.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, count, permutations

import numpy as np

from kibitz.games.domino.sampling import Search
from kibitz.kernels.domino.rules import GAME_OVER, State, pack_move
from kibitz.kernels.domino.scoring import TILE_COUNT
from kibitz.kernels.domino.search import play_on
from kibitz.kernels.structs import Array, Doubles
from kibitz.search.advice import Rated
from kibitz.search.query import Query, in_order
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.domino.rules import DominoPosition, Move

MOST_WORLDS = 3000
WORLDS_A_SLICE = 64
# The network, and `keeper`. Many late moves are equal against the first, and the second picks one that sets a trap.
RIVAL_SHARES = (0.97, 0.03)
PUBLIC = ("dead", "idle", "wall_size", "sizes", "known", "discards")  # What every seat sees of a state.


def world_count(position: DominoPosition) -> int:
    """The ways to deal the hidden hands and to order the wall."""
    sizes = [position.dead_face_down, *(player.unnamed for player in position.players)]
    return math.factorial(len(position.unseen)) // math.prod(map(math.factorial, sizes))


def _tiles_in(mask: int) -> list[int]:
    return [1 << index for index in range(TILE_COUNT) if (mask >> index) & 1]


def _hands(pool: int, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not sizes:
        yield ()
        return
    for hand in map(sum, combinations(_tiles_in(pool), sizes[0])):
        yield from ((hand, *others) for others in _hands(pool ^ hand, sizes[1:]))


class LastRounds:
    def __init__(self, search: Search, query: Query, deadline: Deadline) -> None:
        self._search, self._query, self._deadline = search, query, deadline
        self._seat, self._judge = search.root.mover, search.tools().judge
        self.playouts, self.is_complete = 0, False

    def _every_world(self) -> tuple[Array[State], Doubles]:
        position, root = self._search.position, self._search.root
        worlds, weights = np.repeat(root.memory, world_count(position)), np.empty(world_count(position))
        filled = 0
        for hands in _hands(root.pool, [player.unnamed for player in position.players]):
            self._deadline.check()
            pool = root.pool - sum(hands)
            orders = [
                int.from_bytes(bytes(tile.bit_length() for tile in wall), "little")
                for wall in permutations(_tiles_in(pool), position.wall_size)
            ]
            dealt = worlds[filled : filled + len(orders)]
            dealt["hands"][:, : len(hands)] |= np.array(hands, np.int64)
            dealt["pool"], dealt["order"] = pool, orders
            weights[filled : filled + len(orders)] = self._search.likelihood(Array(State, dealt)[0])
            filled += len(orders)
        worlds = np.tile(worlds, len(RIVAL_SHARES))
        worlds["keepers"][filled:] = True
        return Array(State, worlds), np.outer(RIVAL_SHARES, weights / weights.sum()).ravel()

    def _worth(self, result: Doubles) -> tuple[float, ...]:
        return tuple(result.round(9)[:: 1 if self._query.objective == "win" else -1])

    def _after(self, worlds: Array[State], weights: Doubles, move: int, choices: int) -> Doubles:
        """The weighed sums of the win and the margin. After so many more choices, the network makes the rest."""
        worlds, results = worlds.copy(), np.zeros((len(worlds), 2))
        for first in range(0, len(worlds), WORLDS_A_SLICE):
            self._deadline.check()
            part = slice(first, first + WORLDS_A_SLICE)
            play_on(worlds[part], move, not choices, results[part], self._judge)
        self.playouts += len(worlds)
        self.is_complete &= choices > 0
        if self.playouts > (self._query.playouts or math.inf):
            raise OutOfTimeError
        total: Doubles = weights @ results
        alike = defaultdict(list)
        if not len(going_on := np.flatnonzero(worlds.memory["mover"] != GAME_OVER)):
            return total
        seen = np.column_stack([worlds.memory["hands"][:, self._seat], *(worlds.memory[name] for name in PUBLIC)])
        for index in going_on.tolist():
            alike[tuple(seen[index].tolist())].append(index)
        for (hand, *_), same in alike.items():
            world = worlds[same[0]]
            tiles = int(world.discards.sum()) if world.drawing else hand
            options = (self._after(worlds[same], weights[same], tile, choices - 1) for tile in (0, *_tiles_in(tiles)))
            total += max(options, key=self._worth)
        return total

    def ranked(self) -> list[Rated[Move]]:
        """One more choice is searched at a time, while the budget lasts. Empty if not even the first pass fits."""
        moves, ranked = self._search.likeliest(self._query), []
        with suppress(OutOfTimeError):
            worlds, weights = self._every_world()
            for choices in count():
                self.is_complete = True
                results = [self._after(worlds, weights, pack_move(move), choices).tolist() for move in moves]
                ranked = [
                    Rated(move, round(win, 3), (round(win, 3),) * 2, round(margin, 2) + 0.0)
                    for move, (win, margin) in zip(moves, results, strict=True)
                ]
                if self.is_complete:
                    return in_order(ranked, self._query.objective)
        self.is_complete = False
        return in_order(ranked, self._query.objective)
