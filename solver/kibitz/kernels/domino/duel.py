"""Whole domino games between two kinds of player."""

from kibitz.kernels.bits import count_bits, lowest_bit, without_lowest
from kibitz.kernels.domino.judging import is_plain, judge_move, network_move, worth_of
from kibitz.kernels.domino.playouts import outcome, random_move, simple_move, unseen_by
from kibitz.kernels.domino.rules import GAME_OVER, deal_world, draw, options, play
from kibitz.kernels.domino.scoring import Scorer
from kibitz.kernels.domino.search import MOST_WEIGHED, Tools, add_likelihoods, add_playouts, add_priors
from kibitz.kernels.duels import Space, add_deal, clear, rounds_of, search_seed, sort_by_results
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.network import chance_of
from kibitz.kernels.types import KEEPER, NETWORK, RANDOM, SEARCH, UNIT, WIN, Floats, Ints, Record, Records
from kibitz.kernels.worlds import resample

GAME, VIEW, BEFORE, SCRATCH, EARLIER = range(5)  # The places of the states.
SAVED = EARLIER + MOST_WEIGHED
STATES = SAVED + MOST_WEIGHED


@inner
def _search(states: Records, made: Ints, turn: int, player: Record, seed: int, space: Space, tools: Tools) -> int:
    """As a hint searches, but for the solved endings."""
    (moves, tally, likelihoods, deals), (weights, scorer, inputs, _) = space, tools
    state, view, scratch, seen = states[GAME], states[VIEW:], states[SCRATCH:], made[MOST_WEIGHED:]
    tiles, count = options(state), 1 + count_bits(options(state))
    clear(tally, count)
    for index in range(count):
        moves[index] = 1 << lowest_bit(tiles) if tiles else 0
        tiles = without_lowest(tiles)
        tally[index, WIN] = worth_of(*judge_move(state, moves[index], weights, scorer, inputs[0])) * UNIT
    sort_by_results(moves, tally, count)
    active, recalled = min(count, player.shortlist), 0
    states[VIEW] = states[GAME]
    view[0].pool = unseen_by(state, state.mover)
    for seat in range(state.players):
        view[0].hands[seat] = state.hands[seat] if seat == state.mover else state.known[seat]
    for back in range(turn - 1, max(turn - MOST_WEIGHED, 0) - 1, -1):
        if states[SAVED + back % MOST_WEIGHED].mover != state.mover:
            states[EARLIER + recalled], seen[recalled] = states[SAVED + back % MOST_WEIGHED], made[back % MOST_WEIGHED]
            recalled += 1
    weighed = player.deals if recalled else 0
    if weighed:
        add_likelihoods(view, scratch, seed, 0, weighed, likelihoods, states[EARLIER:], seen[:recalled], tools)
        resample(likelihoods[:weighed], deals[:weighed], seed)
    clear(tally, active)
    add_priors(view, moves[:active], tally, tools)
    spent = done = 0
    for rounds in range(rounds_of(active, 2), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        add_playouts(view, scratch, moves[:active], seed, done, worlds, tally, deals[:weighed], player.ahead, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2
    return int(moves[0])


@inner
def _chance_after(states: Records, tile: int, weights: Floats, scorer: Scorer, inputs: Record) -> float:
    """The mover's, if the wall gives this tile."""
    states[SCRATCH] = states[BEFORE]
    state, seat = states[SCRATCH], states[BEFORE].mover
    draw(state, tile)
    if state.wall_size:
        return chance_of(judge_move(state, 0, weights, scorer, inputs)[0])
    play(state, network_move(state, weights, scorer, inputs))
    return outcome(state, seat, scorer)[0] / UNIT


@inlined
def _luck_of_draw(states: Records, weights: Floats, scorer: Scorer, inputs: Record) -> float:
    """What the tile just drawn adds to the mover's chance, beyond the mean of those in the wall."""
    wall = states[BEFORE].pool
    luck = _chance_after(states, wall ^ states[GAME].pool, weights, scorer, inputs)
    while wall:
        luck -= _chance_after(states, 1 << lowest_bit(wall), weights, scorer, inputs) / count_bits(states[BEFORE].pool)
        wall = without_lowest(wall)
    return luck


@kernel
def duel(
    root: Records,
    challengers: Ints,
    seed: int,
    first: int,
    count: int,
    sums: Ints,
    players: Records,
    space: Space,
    states: Records,
    made: Ints,
    tools: tuple[Tools, Tools],
) -> None:
    """Play each numbered deal with the first of the `players` in each of the `challengers`' seats."""
    state = states[GAME]
    for deal in range(first, first + count):
        share = luck = 0.0
        for challenger in challengers:
            states[GAME] = root[0]
            deal_world(state, seed, deal)
            turn = 0
            while state.mover != GAME_OVER:
                side = int(state.mover != challenger)
                player, (weights, scorer, inputs, _) = players[side], tools[side]
                if player.style == SEARCH and not is_plain(state):
                    move = _search(states, made, turn, player, search_seed(seed, deal, turn), space, tools[side])
                elif player.style in (SEARCH, NETWORK):
                    move = network_move(state, weights, scorer, inputs[0])
                else:
                    move = (
                        random_move(state)
                        if player.style == RANDOM
                        else simple_move(state, player.style == KEEPER, scorer)
                    )
                states[BEFORE] = states[GAME]
                states[SAVED + turn % MOST_WEIGHED], made[turn % MOST_WEIGHED] = states[GAME], move
                play(state, move)
                turn += 1
                if state.wall_size < states[BEFORE].wall_size:
                    change = _luck_of_draw(states, weights, scorer, inputs[0])
                    luck += -change / (state.players - 1) if side else change
            share += outcome(state, challenger, tools[0][1])[0] / UNIT
        add_deal(sums, share / len(challengers), luck / len(challengers))
