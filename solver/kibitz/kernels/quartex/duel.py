"""Whole Quartex games between two kinds of player."""

from typing import Annotated

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.duels import Match, Player, Space, add_deal, clear, rounds_of, search_seed, sort_by_results
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import chance_of
from kibitz.kernels.quartex.frames import Tools
from kibitz.kernels.quartex.history import Past
from kibitz.kernels.quartex.judging import Judge, best_move, judge_move, worth_of
from kibitz.kernels.quartex.layout import GAME_OVER, MAX_SEATS, TILE_COUNT, BySeat, Table
from kibitz.kernels.quartex.narrow import narrow_margin
from kibitz.kernels.quartex.playouts import cheap_move
from kibitz.kernels.quartex.policy import bring_forward
from kibitz.kernels.quartex.search import Outlook, add_likelihoods, add_playouts, ending_breadth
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
from kibitz.kernels.structs import Array, Ints, Struct, overwrite
from kibitz.kernels.types import NETWORK, RANDOM, SEARCH, UNIT, Batch
from kibitz.kernels.worlds import resample

MOST_WEIGHED = MAX_SEATS
REFEREES_BREADTH = 10


class Game(Struct):
    """Room for a game, each of its turns, and what a searcher knows of them."""

    table: Table
    movers_view: Table
    saved: Annotated[Array[Table], TILE_COUNT]
    earlier: Annotated[Array[Table], MOST_WEIGHED]
    past: Past
    since: int  # The tiles laid when a seat was last stuck. No turn before that is weighed.
    drawn: BySeat


@inlined
def _hide(table: Table) -> None:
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
def _recall(game: Game, most: int) -> None:
    """The latest turns of the mover's rivals."""
    view, past = game.movers_view, game.past
    first, past.turns = view.laid, 0
    while first > game.since and past.turns < most:
        first -= 1
        past.turns += view.hidden[view.trail[first].seat] > 0
    past.turns = 0
    for laid in range(first, view.laid):
        seat = view.trail[laid].seat
        if view.hidden[seat]:
            overwrite(game.earlier[past.turns], game.saved[laid])
            past.seat[past.turns], past.move[past.turns] = seat, view.trail[laid].move
            past.drew[past.turns] = game.saved[laid].bag_size > 0
            past.turns += 1


@inner
def _search(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    """As a hint searches, but for the proof with one tile in the bag."""
    table, view, moves, tally = game.table, game.movers_view, space.moves, space.tally
    count = list_moves(table, table.moves)
    for index in range(count):
        table.promise[index] = worth_of(*judge_move(table, widened(table.moves[index]), tools.judge))
    active = min(count, player.shortlist)
    for index in range(active):
        moves[index] = bring_forward(table.moves, table.promise, index, count)
    overwrite(view, table)
    _hide(view)
    _recall(game, max(table.players - 1, 2) if player.deals else 0)
    weighed = player.deals if game.past.turns else 0
    if weighed:
        add_likelihoods(view, game.past, game.earlier, Batch(seed, 0, weighed), space.likelihoods, tools)
        resample(space.likelihoods[:weighed], space.deals[:weighed], seed)
    clear(tally, active)
    spent, done, breadth = 0, 0, ending_breadth(view, active, float(player.playouts))
    outlook = Outlook(space.deals[:weighed], game.past, player.ahead, breadth)
    for rounds in range(rounds_of(active, 2), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        add_playouts(view, moves[:active], Batch(seed, done, done + worlds), tally, outlook, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2
    return int(moves[0])


@inner
def _luck_of_draw(table: Table, drawn: int, judge: Judge) -> float:
    """What the tile that the mover drew last turn adds to its chance, beyond the mean of those it could have been.

    Nothing has depended on that tile yet, so the mean of this is exactly zero, however wrong the network is.
    """
    kept, actual, mean = table.hands[table.mover] & ~drawn, 0.0, 0.0
    for index in range(table.bag_size + 1):
        table.hands[table.mover] = kept | (1 << widened(table.bag[index]) if index < table.bag_size else drawn)
        actual = chance_of(best_move(table, 3, judge)[1]) if can_lay(table, table.mover) else 0.5
        mean += actual / (table.bag_size + 1)
    return actual - mean


@inner
def _play_with_luck(table: Table, move: int, drawn: Ints, challenger: int, judge: Judge) -> tuple[float, bool]:
    """Play the move. Returns the challenger's luck in the next seat's last draw, and whether that seat was stuck."""
    seat, luck = table.mover, 0.0
    lay(table, move)
    kept = table.hands[seat]
    refill(table, seat)
    drawn[seat], seat = table.hands[seat] & ~kept, next_seat(table, seat)
    if count_bits(drawn[seat]) == 1:
        table.mover = seat
        luck = _luck_of_draw(table, drawn[seat], judge)
    stuck = table.hands[seat] != 0 and not can_lay(table, seat)
    for other in range(table.players):  # A new hand from the bag tells of what the others drew.
        drawn[other] *= other != seat and not stuck
    settle(table, seat)
    return luck if seat == challenger else -luck / (table.players - 1), stuck


@inlined
def _share(table: Table, seat: int, tools: Tools) -> float:
    if table.mover == GAME_OVER:
        return outcome(table, seat)[0] / UNIT
    margin = narrow_margin(table, REFEREES_BREADTH, tools) * (1 if table.mover == seat else -1)
    return ((margin > 0) + (margin >= 0)) / 2


@inlined
def _move(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    if player.style == SEARCH:
        return _search(game, player, seed, space, tools)
    if player.style == NETWORK:
        return best_move(game.table, player.shortlist, tools.judge)[0]
    return cheap_move(game.table, player.style != RANDOM)


@kernel
def duel(root: Table, match: Match, deals: Batch, game: Game, challengers: Tools, opponents: Tools) -> None:
    """Removed tiles lie face up. Between two players who both search, a wide search decides once the bag is empty."""
    table, solves = game.table, root.players == 2 and match.challenger.style == match.opponent.style == SEARCH
    for deal in range(deals.first, deals.end):
        share = luck = 0.0
        for seat in match.seats:
            overwrite(table, root)
            deal_world(table, root, deals.seed, deal)
            table.in_play, game.since = tiles_to_lay(table), 0
            for other in range(table.players):
                game.drawn[other] = 0
            while table.mover != GAME_OVER and (table.bag_size or not solves):
                player, tools = (match.challenger, challengers) if table.mover == seat else (match.opponent, opponents)
                overwrite(game.saved[table.laid], table)
                move = _move(game, player, search_seed(deals.seed, deal, table.laid), match.space, tools)
                lucky, stuck = _play_with_luck(table, move, game.drawn, seat, challengers.judge)
                luck, game.since = luck + lucky, table.laid if stuck else game.since
            share += _share(table, seat, challengers)
        add_deal(match.sums, share / len(match.seats), luck / len(match.seats))
