"""Domino rummy on bit masks. A move is its tile's bit, or 0 for `wall` and `keep`."""

from typing import Annotated

from kibitz.kernels.bits import count_bits, nth_bit
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.randomness import Streams, deal_number, seed_world
from kibitz.kernels.structs import Ints
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.rules import IDLE_ROUNDS, SEATS, DominoPosition, Move
from kibitz_models.pieces import size

GAME_OVER = -1
BySeat = Annotated[Ints, SEATS[-1]]


class State(Streams):
    players: int
    mover: int
    drawing: int
    idle: int
    wall_size: int
    dead: int
    pool: int  # The tiles that nobody holds or has seen: the wall, and any that are dead face down.
    order: int  # If the wall's order is settled: each tile's index plus one, a byte each, the next lowest.
    keepers: int  # In this world, the searcher's rivals play as `keeper` does.
    hands: BySeat
    sizes: BySeat
    known: BySeat
    discards: BySeat
    scores: BySeat


def pack(position: DominoPosition) -> State:
    """Hidden tiles lie in the pool until a world is dealt."""
    state = State(players=len(position.players), drawing=position.phase == "draw", idle=position.idle)
    state.mover = GAME_OVER if position.to_move is None else position.to_move
    state.wall_size, state.dead, state.pool = position.wall_size, pack_hand(position.dead), pack_hand(position.unseen)
    for seat, player in enumerate(position.players):
        state.hands[seat], state.sizes[seat] = pack_hand(player.named), size(player.hand)
        state.known[seat] = pack_hand(player.known)
        state.discards[seat] = pack_hand([player.discard] if player.discard else [])
    return state


def pack_move(move: Move) -> int:
    return pack_hand([move.tile] if move.tile else [])


@inlined
def any_of(state: State, tiles: int) -> int:
    return 1 << nth_bit(tiles, deal_number(state, count_bits(tiles)))


@inner
def deal_world(state: State, seed: int, world: int) -> None:
    """Fill the hands of a copy of a view as the numbered world has them."""
    seed_world(state, seed, world)
    for seat in range(state.players):
        for _ in range(state.sizes[seat] - count_bits(state.hands[seat])):
            tile = any_of(state, state.pool)
            state.pool ^= tile
            state.hands[seat] |= tile


@inlined
def on_offer(state: State) -> int:
    tiles = 0
    for seat in range(state.players):
        tiles |= state.discards[seat]
    return tiles


@inner
def options(state: State) -> int:
    """The tiles that the mover may take or discard."""
    if not state.drawing:
        return int(state.hands[state.mover])
    return on_offer(state) if state.idle < IDLE_ROUNDS * state.players else 0


@inlined
def draw(state: State, tile: int) -> None:
    """The wall gives this tile."""
    state.pool ^= tile
    state.hands[state.mover] |= tile
    state.sizes[state.mover] += 1
    state.wall_size, state.idle, state.drawing = state.wall_size - 1, 0, 0


@inner
def play(state: State, tile: int) -> None:
    seat = state.mover
    if state.drawing and not tile:
        draw(state, 1 << ((state.order & 0xFF) - 1) if state.order else any_of(state, state.pool))
        state.order >>= 8
        return
    state.hands[seat] ^= tile
    state.sizes[seat] = count_bits(state.hands[seat])
    if state.drawing:
        for other in range(state.players):
            state.discards[other] &= ~tile
        state.known[seat] |= tile
        state.idle += 1
    else:
        state.known[seat] &= ~tile
        state.discards[seat] = tile
        state.mover = (seat + 1) % state.players if state.wall_size else GAME_OVER
        if state.wall_size:
            state.dead |= state.discards[state.mover]
            state.discards[state.mover] = 0
    state.drawing ^= 1
