"""Domino rummy on bit masks. A move is its tile's bit, or 0 for `wall` and `keep`."""

import numpy as np

from kibitz.kernels.bits import count_bits, lowest_bit, nth_bit
from kibitz.kernels.domino.scoring import best_score, pack_hand
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.randomness import STREAMS, choose, deal_number, seed_world
from kibitz.kernels.tally import add_result, add_wins, result_of
from kibitz.kernels.types import Ints, Record, Records
from kibitz_models.domino.rules import IDLE_ROUNDS, SEATS, DominoPosition, Move

GAME_OVER = -1
STATE = np.dtype(
    [
        *((name, "i8") for name in ("players", "mover", "drawing", "idle", "wall")),
        *((name, "i8", SEATS[-1]) for name in ("hands", "hidden", "discards", "scores")),
        *STREAMS,
    ],
    align=True,
)
WORTH_A_TURN = 12  # A discard that adds this much is taken even if that leaves the wall's extra tile to a rival.


def pack(position: DominoPosition) -> Records:
    """Hidden tiles lie in the wall until a world is dealt."""
    states = np.zeros(1, STATE)
    state = states[0]
    state["players"] = len(position.players)
    state["drawing"] = position.phase == "draw"
    state["idle"] = position.idle
    state["mover"] = GAME_OVER if position.to_move is None else position.to_move
    state["wall"] = pack_hand(position.unseen)
    for seat, player in enumerate(position.players):
        state["hands"][seat], state["hidden"][seat] = pack_hand(player.named), player.unnamed
        state["discards"][seat] = pack_hand([player.discard] if player.discard else [])
    return states


def pack_move(move: Move) -> int:
    return pack_hand([move.tile] if move.tile else [])


@inlined
def _draw(state: Record, seat: int) -> None:
    tile = 1 << nth_bit(state.wall, deal_number(state, count_bits(state.wall)))
    state.wall ^= tile
    state.hands[seat] |= tile


@inner
def deal_world(state: Record, root: Record, seed: int, world: int) -> None:
    seed_world(state, seed, world)
    state.mover, state.drawing, state.idle, state.wall = root.mover, root.drawing, root.idle, root.wall
    for seat in range(state.players):
        state.hands[seat], state.discards[seat] = root.hands[seat], root.discards[seat]
        for _ in range(root.hidden[seat]):
            _draw(state, seat)


@inner
def options(state: Record) -> int:
    """The tiles that the mover may take or discard."""
    if not state.drawing:
        return int(state.hands[state.mover])
    tiles = 0
    for seat in range(state.players):
        tiles |= state.discards[seat]
    return tiles if state.idle < IDLE_ROUNDS * state.players else 0


@inner
def play(state: Record, tile: int) -> None:
    seat = state.mover
    state.hands[seat] ^= tile
    if not state.drawing:
        state.discards[seat] = tile
        state.mover = (seat + 1) % state.players if state.wall else GAME_OVER
        if state.wall:
            state.discards[state.mover] = 0
    elif tile:
        for other in range(state.players):
            state.discards[other] &= ~tile
        state.idle += 1
    else:
        _draw(state, seat)
        state.idle = 0
    state.drawing ^= 1


@inner
def _sensible_move(state: Record, stack: Records) -> int:
    """Keep every tile until the last turn. Take a discard if it is good, or if that wins an extra turn."""
    tiles, wall, hand = options(state), count_bits(state.wall), state.hands[state.mover]
    if not tiles or (not state.drawing and wall >= state.players):
        return 0
    best, to_beat = 0, best_score(hand, stack)
    if state.drawing:
        to_beat += -100 if wall % state.players == 0 else WORTH_A_TURN
    while tiles:
        tile = 1 << lowest_bit(tiles)
        tiles ^= tile
        score = best_score(hand ^ tile, stack)
        if score > to_beat:
            best, to_beat = tile, score
    return best


@inner
def _random_move(state: Record) -> int:
    tiles = options(state)
    chosen = choose(state, count_bits(tiles) + 1)
    return 1 << nth_bit(tiles, chosen - 1) if chosen else 0


@inner
def _score_hands(state: Record, stack: Records) -> None:
    for seat in range(state.players):
        state.scores[seat] = best_score(state.hands[seat], stack)


@kernel
def playouts(
    root: Records, scratch: Records, moves: Ints, seed: int, first: int, count: int, tally: Ints, stack: Records
) -> None:
    state = scratch[0]
    for world in range(first, first + count):
        for index in range(len(moves)):
            deal_world(state, root[0], seed, world)
            play(state, moves[index])
            while state.mover != GAME_OVER:
                play(state, _sensible_move(state, stack))
            _score_hands(state, stack)
            win, margin = result_of(state.scores, state.players, root[0].mover)
            add_result(tally, index, win, margin)


@kernel
def random_games(root: Records, scratch: Records, seed: int, first: int, count: int, wins: Ints, stack: Records) -> int:
    state, made = scratch[0], 0
    for world in range(first, first + count):
        deal_world(state, root[0], seed, world)
        while state.mover != GAME_OVER:
            play(state, _random_move(state))
            made += 1
        _score_hands(state, stack)
        add_wins(wins, state.scores, state.players)
    return made
