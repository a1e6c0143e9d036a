"""Deals that agree with the hands that were shown, and how likely each makes the moves that were seen."""

import math
from typing import Annotated

from kibitz.kernels.bits import count_bits, nth_bit, widened
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.judging import PLAUSIBLE, Judge, judge_move, worth_of
from kibitz.kernels.quartex.layout import FACE_MASK, TILE_COUNT, TILE_OF_FACE, BySeat, Table
from kibitz.kernels.quartex.policy import bring_forward, list_promising
from kibitz.kernels.quartex.table import rewind
from kibitz.kernels.randomness import deal_number, seed_world
from kibitz.kernels.structs import Ints, Struct

MOST_TURNS = TILE_COUNT
NEW_TILE = -1
ByTurn = Annotated[Ints, MOST_TURNS]
RIVALS_BREADTH = 3
TEMPERATURE = 0.16  # In log-odds. It gave the true hands the highest likelihood, in games between searches.
SURPRISE = 0.01  # The likelihood of a move that the network would never make. People do.
UNTHINKABLE = 12.0  # A move whose promise is this far below another's is such a move.


class Past(Struct):
    """Turns of the seats whose hands are hidden, oldest first. Tiles that were shown later are barred from a draw."""

    turns: int
    seat: ByTurn
    move: ByTurn
    drew: ByTurn
    barred_from_draw: ByTurn
    barred_from_hand: BySeat  # The one that a seat had before its first turn here.
    shown: int
    # As the latest deal has them.
    drawn: ByTurn
    hand: ByTurn
    unknown: BySeat
    known: BySeat
    pool: int
    likelihood: float


@inner
def _take(table: Table, past: Past, count: int, barred: int) -> int:
    tiles = 0
    for _ in range(count):
        allowed = past.pool & ~barred
        past.likelihood *= count_bits(allowed) / count_bits(past.pool)
        allowed = allowed or past.pool
        tile = 1 << nth_bit(allowed, deal_number(table, count_bits(allowed)))
        past.pool ^= tile
        tiles |= tile
    return tiles


@inlined
def _laid_in(past: Past, turn: int) -> int:
    return 1 << widened(TILE_OF_FACE[past.move[turn] & FACE_MASK])


@inlined
def _choose_draws(table: Table, root: Table, past: Past) -> None:
    """Going back in time, any tile of a hand may be the one that was drawn: a hidden one, or one laid later."""
    for seat in range(table.players):
        past.unknown[seat], past.known[seat] = root.hidden[seat], 0
    for turn in range(past.turns - 1, -1, -1):
        seat, past.drawn[turn] = past.seat[turn], 0
        if past.drew[turn]:
            chosen = deal_number(table, past.unknown[seat] + count_bits(past.known[seat])) - past.unknown[seat]
            if chosen < 0:
                past.drawn[turn] = NEW_TILE
                past.unknown[seat] -= 1
            else:
                past.drawn[turn] = 1 << nth_bit(past.known[seat], chosen)
                past.known[seat] ^= past.drawn[turn]
        past.known[seat] |= _laid_in(past, turn)
    for seat in range(table.players):
        past.likelihood *= not past.known[seat] & past.barred_from_hand[seat]


@inner
def deal_by_history(table: Table, root: Table, past: Past, seed: int, deal: int) -> None:
    """As `deal_world`. Tiles are dealt in the order in which they left the bag, so the most restricted go first."""
    rewind(table, root)
    seed_world(table, seed, deal)
    past.pool, past.likelihood = 0, 1.0
    for index in range(root.bag_size):
        past.pool |= 1 << widened(root.bag[index])
    _choose_draws(table, root, past)
    _take(table, past, root.face_down, past.shown)
    for seat in range(table.players):
        first_hand = _take(table, past, past.unknown[seat], past.barred_from_hand[seat])
        table.hands[seat] = root.hands[seat] | past.known[seat] | first_hand
    for turn in range(past.turns):
        seat, drawn = past.seat[turn], past.drawn[turn]
        past.hand[turn] = table.hands[seat]
        table.hands[seat] ^= _laid_in(past, turn)
        table.hands[seat] |= _take(table, past, 1, past.barred_from_draw[turn]) if drawn == NEW_TILE else drawn
    table.bag_size = 0
    for index in range(root.bag_size):
        table.bag[table.bag_size] = root.bag[index]
        table.bag_size += (past.pool >> root.bag[index]) & 1


@inner
def chance_of_move(table: Table, seen: int, judge: Judge) -> float:
    """A softmax over the worth of the move that was seen and of the policy's favourites."""
    count, promise = list_promising(table, table.moves, table.promise, judge.policy), -math.inf
    for index in range(count):
        promise = table.promise[index] if table.moves[index] == seen else promise
    worth, total = math.nan, 1.0
    for index in range(min(count, RIVALS_BREADTH)):
        move = bring_forward(table.moves, table.promise, index, count)
        if table.promise[index] > promise + UNTHINKABLE or total * SURPRISE > 1:
            return SURPRISE
        if move != seen and table.promise[index] > promise - 2 * PLAUSIBLE:
            worth = worth_of(*judge_move(table, seen, judge)) if math.isnan(worth) else worth
            total += math.exp(min((worth_of(*judge_move(table, move, judge)) - worth) / TEMPERATURE, 30))
    return 1 / total + SURPRISE
