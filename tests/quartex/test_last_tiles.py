import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from kibitz.games.quartex.reference import minimax
from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.frames import quick_bound
from kibitz.kernels.quartex.last_tiles import one_tile_each
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.packing import pack, packed_moves
from kibitz.kernels.quartex.safe_bounds import ceiling_for, floor_for
from kibitz.kernels.quartex.sight import UNBOUNDED, look, margin_of
from kibitz.kernels.quartex.table import lay, settle
from kibitz_models.chance import SeededChance
from kibitz_models.quartex import rules
from kibitz_models.quartex.game import Quartex


@kernel
def bounds(table: Table, target: int) -> tuple[int, int, int, int]:
    sight = look(table)
    ceiling, cells = ceiling_for(table, sight, target)
    return quick_bound(table, target), floor_for(table, sight, target), ceiling, cells


@kernel
def last_two(table: Table, target: int) -> int:
    return one_tile_each(table, target)


@kernel
def play(table: Table, move: int) -> int:
    seat = table.mover
    lay(table, move)
    settle(table, 1 - seat)
    return margin_of(table, 0)


def by_brute_force(table, seat):
    """Each move's final margin for the seat. `test_kernel` holds the packed rules to the readable ones."""
    margins = {}
    for move in packed_moves(table):
        margin = play(after := table.copy(), move) * (1 - 2 * seat)
        best = max if after.mover == seat else min
        margins[move] = margin if after.mover == GAME_OVER else best(by_brute_force(after, seat).values())
    return margins


@cache
def compact_game(seed):
    """Tiles huddle as in real play, which leaves many points half done."""
    chance, chooser = SeededChance(seed), random.Random(seed)
    positions = [Quartex().start(2, chance, {})]
    while (now := positions[-1]).to_move is not None:
        options = chooser.choices(rules.moves(now), k=2 + seed % 3)
        positions.append(rules.play(now, min(options, key=lambda move: math.hypot(*move.cell)), chance))
    return positions


def late_positions(laid, count):
    """The chips are dealt anew, so that stacks run out, and that some chips lose points."""
    for seed in range(count):
        position, chooser = compact_game(seed // 2)[: laid + 1][-1], random.Random(seed)
        taken = [chooser.randint(0, 10) for _ in range(4)]
        first = tuple(chooser.randint(0, some) for some in taken)
        chips = first, tuple(some - own for some, own in zip(taken, first, strict=True))
        if position.to_move is not None and not any(player.out for player in position.players):
            yield replace(
                position, players=tuple(replace(p, chips=c) for p, c in zip(position.players, chips, strict=True))
            )


@pytest.mark.parametrize(("laid", "count", "kinds"), [(51, 400, ["floor", "whole", "partly"]), (50, 100, ["whole"])])
def test_every_quick_bound_holds_for_every_target(laid, count, kinds):
    seen = Counter()
    for position in late_positions(laid, count):
        table = pack(position)
        margins = by_brute_force(table, table.mover)
        exact = max(margins.values())
        for target in range(exact - 8, exact + 9):
            quick, floor, ceiling, cells = bounds(table, target)
            assert (quick == UNBOUNDED and laid == 50) or (target <= quick <= exact or exact <= quick < target)
            assert laid == 50 or floor <= exact
            assert all(margin <= ceiling for move, margin in margins.items() if not cells >> (move >> 20) & 1)
            seen.update(floor=floor >= target, whole=not cells, partly=cells > 0)
    assert all(seen[kind] > 10 for kind in kinds)


def test_the_last_two_tiles_agree_with_the_readable_rules():
    for position in late_positions(52, 60):
        exact = minimax(position, position.to_move)
        assert (last_two(pack(position), exact), last_two(pack(position), exact + 1)) == (exact, exact)
