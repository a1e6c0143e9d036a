"""Whole Quartex games between two kinds of player."""

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.duels import Space, add_deal, clear, rounds_of, search_seed, sort_by_results
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.frames import Tools
from kibitz.kernels.quartex.judging import best_move, judge_move, worth_of
from kibitz.kernels.quartex.layout import GAME_OVER, MAX_SEATS, TILE_COUNT
from kibitz.kernels.quartex.narrow import narrow_margin
from kibitz.kernels.quartex.playouts import cheap_move
from kibitz.kernels.quartex.policy import bring_forward
from kibitz.kernels.quartex.search import add_likelihoods, add_playouts, ending_breadth
from kibitz.kernels.quartex.table import (
    can_lay,
    deal_world,
    lay,
    list_moves,
    next_seat,
    outcome,
    refill,
    settle,
    tiles_to_lay,
)
from kibitz.kernels.types import NETWORK, RANDOM, SEARCH, UNIT, Floats, Ints, Record, Records
from kibitz.kernels.worlds import resample

MOST_WEIGHED = MAX_SEATS
REFEREES_BREADTH = 10
GAME, VIEW, WORLD, EARLIER = range(4)  # The places of the tables.
SAVED = EARLIER + MOST_WEIGHED
TABLES = SAVED + TILE_COUNT


@inlined
def _hide(table: Record) -> None:
    """Turn a true state into the mover's view."""
    table.face_down = 0
    for seat in range(table.players):
        table.hidden[seat] = 0
        while seat != table.mover and table.hands[seat] and not has_bit(table.out, seat):
            table.hands[seat] = without_lowest(table.hands[seat])
            table.hidden[seat] += 1
    unseen, table.bag_size = table.in_play, 0
    for seat in range(table.players):
        unseen &= ~table.hands[seat]
    while unseen:
        table.bag[table.bag_size] = lowest_bit(unseen)
        table.bag_size += 1
        unseen = without_lowest(unseen)


@inlined
def _recall(tables: Records, past: Record, since: int, most: int) -> None:
    """The latest turns of the mover's rivals, none of them before the tile `since`."""
    view, first, past.turns = tables[VIEW], tables[VIEW].laid, 0
    while first > since and past.turns < most:
        first -= 1
        past.turns += view.hidden[view.trail[first].seat] > 0
    past.turns = 0
    for laid in range(first, view.laid):
        seat = view.trail[laid].seat
        if view.hidden[seat]:
            tables[EARLIER + past.turns] = tables[SAVED + laid]
            past.seat[past.turns], past.move[past.turns] = seat, view.trail[laid].move
            past.drew[past.turns] = tables[SAVED + laid].bag_size > 0
            past.turns += 1


@inner
def _search(tables: Records, player: Record, seed: int, since: int, space: Space, past: Records, tools: Tools) -> int:
    """As a hint searches, but for the proof with one tile in the bag."""
    (moves, tally, likelihoods, deals), (weights, policy, inputs, _, _) = space, tools
    table, view, world = tables[GAME], tables[VIEW:], tables[WORLD:]
    count = list_moves(table, table.moves)
    for index in range(count):
        table.promise[index] = worth_of(*judge_move(table, widened(table.moves[index]), weights, inputs[0]))
    active = min(count, player.shortlist)
    for index in range(active):
        moves[index] = bring_forward(table.moves, table.promise, index, count)
    tables[VIEW] = tables[GAME]
    _hide(view[0])
    tables[WORLD] = tables[VIEW]
    _recall(tables, past[0], since, max(table.players - 1, 2) if player.deals else 0)
    weighed = player.deals if past[0].turns else 0
    if weighed:
        add_likelihoods(view, world, seed, 0, weighed, likelihoods, past, tables[EARLIER:], weights, policy, inputs)
        resample(likelihoods[:weighed], deals[:weighed], seed)
    clear(tally, active)
    spent, done, breadth = 0, 0, ending_breadth(view, active, float(player.playouts))
    for rounds in range(rounds_of(active, 2), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        tried, likely = moves[:active], deals[:weighed]
        add_playouts(view, world, tried, seed, done, worlds, tally, likely, past, player.ahead, breadth, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2
    return int(moves[0])


@inner
def _luck_of_draw(table: Record, drawn: int, weights: Floats, policy: Floats, inputs: Record) -> float:
    """What the tile that the mover drew last turn adds to its chance, beyond the mean of those it could have been.

    Nothing has depended on that tile yet, so the mean of this is exactly zero, however wrong the network is.
    """
    kept, actual, mean = table.hands[table.mover] & ~drawn, 0.0, 0.0
    for index in range(table.bag_size + 1):
        table.hands[table.mover] = kept | (1 << widened(table.bag[index]) if index < table.bag_size else drawn)
        actual = chance_of(best_move(table, 3, weights, policy, inputs)[1]) if can_lay(table, table.mover) else 0.5
        mean += actual / (table.bag_size + 1)
    return actual - mean


@inner
def _play_with_luck(table: Record, move: int, drawn: Ints, challenger: int, tools: Tools) -> tuple[float, bool]:
    """Play the move. Returns the challenger's luck in the next seat's last draw, and whether that seat was stuck."""
    seat, luck = table.mover, 0.0
    lay(table, move)
    kept = table.hands[seat]
    refill(table, seat)
    drawn[seat], seat = table.hands[seat] & ~kept, next_seat(table, seat)
    if count_bits(drawn[seat]) == 1:
        table.mover = seat
        luck = _luck_of_draw(table, drawn[seat], tools[0], tools[1], tools[2][0])
    stuck = table.hands[seat] != 0 and not can_lay(table, seat)
    for other in range(table.players):  # A new hand from the bag tells of what the others drew.
        drawn[other] *= other != seat and not stuck
    settle(table, seat)
    return luck if seat == challenger else -luck / (table.players - 1), stuck


@inlined
def _share(table: Record, seat: int, tools: Tools) -> float:
    if table.mover == GAME_OVER:
        return outcome(table, seat)[0] / UNIT
    margin = narrow_margin(table, REFEREES_BREADTH, tools) * (1 if table.mover == seat else -1)
    return ((margin > 0) + (margin >= 0)) / 2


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
    tables: Records,
    past: Records,
    drawn: Ints,
    tools: tuple[Tools, Tools],
) -> None:
    """Play each numbered deal with the first of the `players` in each of the `challengers`' seats.

    Removed tiles lie face up. Between two players who both search, a wide search decides once the bag is empty.
    """
    table, solves = tables[GAME], root[0].players == 2 and players[0].style == players[1].style == SEARCH
    for deal in range(first, first + count):
        share = luck = 0.0
        for challenger in challengers:
            tables[GAME] = root[0]
            deal_world(table, root[0], seed, deal)
            table.in_play, since = tiles_to_lay(table), 0
            for seat in range(table.players):
                drawn[seat] = 0
            while table.mover != GAME_OVER and (table.bag_size or not solves):
                side = int(table.mover != challenger)
                player, (weights, policy, inputs, _, _) = players[side], tools[side]
                tables[SAVED + table.laid] = tables[GAME]
                if player.style == SEARCH:
                    move = _search(tables, player, search_seed(seed, deal, table.laid), since, space, past, tools[side])
                elif player.style == NETWORK:
                    move, _, _ = best_move(table, player.shortlist, weights, policy, inputs[0])
                else:
                    move = cheap_move(table, player.style != RANDOM)
                lucky, stuck = _play_with_luck(table, move, drawn, challenger, tools[0])
                luck, since = luck + lucky, table.laid if stuck else since
            share += _share(table, challenger, tools[0])
        add_deal(sums, share / len(challengers), luck / len(challengers))
