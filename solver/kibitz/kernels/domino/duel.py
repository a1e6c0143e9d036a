"""Whole domino games between two kinds of player."""

from typing import Annotated

from kibitz.kernels.bits import count_bits, lowest_bit, without_lowest
from kibitz.kernels.domino.judging import Judge, is_plain, judge_move, network_move, worth_of
from kibitz.kernels.domino.playouts import outcome, random_move, simple_move, unseen_by
from kibitz.kernels.domino.rules import GAME_OVER, State, deal_world, draw, options, play
from kibitz.kernels.domino.search import MOST_WEIGHED, Outlook, Past, Tools, add_likelihoods, add_playouts, add_priors
from kibitz.kernels.duels import Match, Player, Space, add_deal, clear, rounds_of, search_seed, sort_by_results
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import chance_of
from kibitz.kernels.structs import Array, Ints, Struct, overwrite
from kibitz.kernels.types import KEEPER, NETWORK, RANDOM, SEARCH, UNIT, WIN, Batch
from kibitz.kernels.worlds import resample


class Game(Struct):
    """Room for a game, its latest turns, and what a searcher knows of them."""

    state: State
    movers_view: State
    before: State
    trial: State
    turn: int
    saved: Annotated[Array[State], MOST_WEIGHED]  # These two wrap round.
    made: Annotated[Ints, MOST_WEIGHED]
    earlier: Annotated[Array[State], MOST_WEIGHED]
    seen: Annotated[Ints, MOST_WEIGHED]


@inlined
def _recall(game: Game) -> Past:
    """Also makes the mover's view."""
    state, recalled = game.state, 0
    overwrite(game.movers_view, state)
    game.movers_view.pool = unseen_by(state, state.mover)
    for seat in range(state.players):
        game.movers_view.hands[seat] = state.hands[seat] if seat == state.mover else state.known[seat]
    for back in range(game.turn - 1, max(game.turn - MOST_WEIGHED, 0) - 1, -1):
        if game.saved[back % MOST_WEIGHED].mover != state.mover:
            overwrite(game.earlier[recalled], game.saved[back % MOST_WEIGHED])
            game.seen[recalled] = game.made[back % MOST_WEIGHED]
            recalled += 1
    return Past(game.seen[:recalled], game.earlier[:recalled])


@inner
def _search(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    """As a hint searches, but for the solved endings."""
    state, view, moves, tally = game.state, game.movers_view, space.moves, space.tally
    tiles, count = options(state), 1 + count_bits(options(state))
    clear(tally, count)
    for index in range(count):
        moves[index] = 1 << lowest_bit(tiles) if tiles else 0
        tiles = without_lowest(tiles)
        tally[index, WIN] = worth_of(*judge_move(state, moves[index], tools.judge)) * UNIT
    sort_by_results(moves, tally, count)
    active, past = min(count, player.shortlist), _recall(game)
    weighed = player.deals if len(past.moves) else 0
    if weighed:
        add_likelihoods(view, past, Batch(seed, 0, weighed), space.likelihoods, tools)
        resample(space.likelihoods[:weighed], space.deals[:weighed], seed)
    clear(tally, active)
    add_priors(view, moves[:active], tally, tools.judge)
    spent, done, outlook = 0, 0, Outlook(space.deals[:weighed], player.ahead)
    for rounds in range(rounds_of(active, 2), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        add_playouts(view, moves[:active], Batch(seed, done, done + worlds), tally, outlook, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2
    return int(moves[0])


@inner
def _chance_after(game: Game, tile: int, judge: Judge) -> float:
    """The mover's, if the wall gives this tile."""
    state = game.trial
    overwrite(state, game.before)
    draw(state, tile)
    if state.wall_size:
        return chance_of(judge_move(state, 0, judge)[0])
    play(state, network_move(state, judge))
    return outcome(state, game.before.mover, judge.scorer)[0] / UNIT


@inlined
def _luck_of_draw(game: Game, judge: Judge) -> float:
    """What the tile just drawn adds to the mover's chance, beyond the mean of those in the wall."""
    wall = game.before.pool
    luck = _chance_after(game, wall ^ game.state.pool, judge)
    while wall:
        luck -= _chance_after(game, 1 << lowest_bit(wall), judge) / count_bits(game.before.pool)
        wall = without_lowest(wall)
    return luck


@inlined
def _move(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    if player.style == SEARCH and not is_plain(game.state):
        return _search(game, player, seed, space, tools)
    if player.style in (SEARCH, NETWORK):
        return network_move(game.state, tools.judge)
    if player.style == RANDOM:
        return random_move(game.state)
    return simple_move(game.state, player.style == KEEPER, tools.judge.scorer)


@kernel
def duel(root: State, match: Match, deals: Batch, game: Game, challengers: Tools, opponents: Tools) -> None:
    state = game.state
    for deal in range(deals.first, deals.end):
        share = luck = 0.0
        for seat in match.seats:
            overwrite(state, root)
            deal_world(state, deals.seed, deal)
            game.turn = 0
            while state.mover != GAME_OVER:
                is_ours = state.mover == seat
                player, tools = (match.challenger, challengers) if is_ours else (match.opponent, opponents)
                move = _move(game, player, search_seed(deals.seed, deal, game.turn), match.space, tools)
                overwrite(game.before, state)
                overwrite(game.saved[game.turn % MOST_WEIGHED], state)
                game.made[game.turn % MOST_WEIGHED] = move
                play(state, move)
                game.turn += 1
                if state.wall_size < game.before.wall_size:
                    change = _luck_of_draw(game, tools.judge)
                    luck += change if is_ours else -change / (state.players - 1)
            share += outcome(state, seat, challengers.judge.scorer)[0] / UNIT
        add_deal(match.sums, share / len(match.seats), luck / len(match.seats))
