import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import kibitz
from kibitz.games.quartex.reference import leaves, random_position
from kibitz.kernels.entries import kernel
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.packing import pack, pack_moves, packed_moves, unpack_move
from kibitz.kernels.quartex.table import draw, play, settle
from kibitz_models.chance import SeededChance
from kibitz_models.quartex import notation, rules
from kibitz_models.quartex.board import Board, Placement
from kibitz_models.quartex.rules import Player, QuartexPosition
from kibitz_models.quartex.tiles import TILES
from support import NO_DRAWS


@kernel
def kernel_play(table: Table, move: int) -> None:
    play(table, move)


@kernel
def kernel_draw(table: Table, count: int) -> int:
    return draw(table, count)


@kernel
def kernel_settle(table: Table, seat: int) -> None:
    settle(table, seat)


def tiles_in(mask):
    return tuple(tile for index, tile in enumerate(TILES) if int(mask) >> index & 1)


class KernelsDraws:
    """Gives the rules what the kernel drew, if the rules allow it."""

    def __init__(self, before, after):
        self._before, self._after, self.exchanges = before, after, 0

    def draw(self, pool, count, what=""):
        if what:
            drawn = tiles_in(kernel_draw(self._before, count))
        else:
            drawn = tiles_in(self._after.hands[self._after.mover])
            assert len(drawn) in (min(5, len(pool)), len(pool) % 5)
            self.exchanges += 1
        assert set(drawn) <= set(pool)
        return list(drawn)


def play_in_step(position, seed):
    """Plays a game on both, comparing all of the state after each move."""
    table, chooser, events = pack(position), random.Random(seed), Counter()
    table.deal_state = seed
    while position.to_move is not None:
        moves = rules.moves(position)
        assert sorted(unpack_move(position, move) for move in packed_moves(table)) == sorted(moves)
        move, before = chooser.choice(moves), table.copy()
        kernel_play(table, pack_moves(table, [move])[0])
        draws = KernelsDraws(before, table)
        position = rules.play(position, move, draws)
        events["exchanges"] += draws.exchanges
        expected = pack(position)
        for name in ("mover", "hands", "chips", "stacks", "out", "in_play", "bag_size", "cells"):
            assert np.array_equal(getattr(table, name), getattr(expected, name)), name
        assert sorted(table.bag[: position.bag_size]) == sorted(expected.bag[: position.bag_size])
    events["outs"] += sum(player.out for player in position.players)
    return events


def cramped_position(seed):
    """Short hands of tiles that seldom fit, and a small bag."""
    chooser = random.Random(seed)
    awkward = [tile for tile in TILES if len(set(tile)) <= 2]
    chooser.shuffle(awkward)
    players = tuple(Player((awkward.pop(),)) for _ in range(chooser.randint(2, 5)))
    used = {*awkward[: chooser.randint(0, 14)], *(player.hand[0] for player in players)}
    return QuartexPosition(Board(), players, tuple(tile for tile in TILES if tile not in used), 0)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_whole_games_agree_move_by_move(players):
    for seed in range(5):
        play_in_step(random_position(seed, 0, players), seed)


def test_forced_stuck_positions_agree_move_by_move():
    events = sum((play_in_step(cramped_position(seed), seed) for seed in range(120)), Counter())
    assert events["exchanges"] > 40
    assert events["outs"] > 40


def test_an_exchange_gives_each_hand_size_as_often_as_the_rules():
    bag = ("BBYY", "BBBB", "PPPP", "BBPP", "BPBP", "BBBP", "BPPP")
    board, players = Board([Placement("YYYY", (0, 0))]), (Player(("RRRR",)), Player(("RRRY",)))
    removed = tuple(tile for tile in TILES if tile not in (*bag, "YYYY", "RRRR", "RRRY"))
    position = QuartexPosition(board, players, removed, 0)
    by_rules = [len(rules.settle(position, SeededChance(seed)).hand_of(0)) for seed in range(700)]
    by_kernel = []
    for seed in range(700):
        table = pack(position)
        table.deal_state = random.Random(seed).getrandbits(63)
        kernel_settle(table, 0)
        by_kernel.append(len(tiles_in(table.hands[0])))
    for sizes in (by_rules, by_kernel):
        assert set(sizes) == {2, 5}
        assert sizes.count(5) / 700 == pytest.approx(5 / 7, abs=0.06)


def test_a_board_far_from_the_origin_plays_alike():
    position = random_position(3, 20)
    moved = Board(Placement(face, (x + 10**6 + 29, y - 4095)) for face, (x, y) in position.board.placements)
    play_in_step(replace(position, board=moved), 3)


@pytest.mark.parametrize(("players", "laid", "depth"), [(2, 44, 2), (2, 50, 9), (3, 49, 3), (5, 50, 4)])
def test_perft_agrees_with_the_rules(players, laid, depth):
    for seed in range(3):
        position = random_position(seed, laid, players)
        assert kibitz.perft(notation.write(position), depth).leaves == leaves(position, depth)


def test_perft_lets_stuck_players_go_out():
    for seed in range(40):
        position = cramped_position(seed)
        position = replace(position, removed=(*position.removed, *position.unseen))
        assert kibitz.perft(notation.write(position), 5).leaves == leaves(rules.settle(position, NO_DRAWS), 5)


def test_perft_needs_an_empty_bag():
    with pytest.raises(kibitz.ImpossibleError, match="empty bag"):
        kibitz.perft(notation.write(random_position(0, 5)), 1)
