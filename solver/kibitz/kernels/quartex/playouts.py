"""Games played to the end by cheap rules: at random, or taking the best chips in reach."""

from kibitz.kernels.bits import count_bits, nth_bit, widened, without_lowest
from kibitz.kernels.entries import kernel
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.quartex.fields import chips_of, first_symbol, fitting_faces, fitting_tiles, open_corners
from kibitz.kernels.quartex.layout import GAME_OVER, Table
from kibitz.kernels.quartex.table import (
    deal_world,
    move_of,
    outcome,
    play,
    word_at,
)
from kibitz.kernels.randomness import choose
from kibitz.kernels.structs import Ints, overwrite
from kibitz.kernels.tally import add_result
from kibitz.kernels.types import Batch, Moves, Tally
from kibitz_models.quartex.rules import STACK_SIZE


@inlined
def _chip_gain(table: Table, word: int) -> int:
    """What the chips of a cell add to the mover's lead over an average rival, times the number of rivals."""
    gain, corners = 0, open_corners(word)
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        stack, own = chips_of(table.stacks, symbol), chips_of(table.chips[table.mover], symbol)
        if stack:
            gain += (stack - 1 - own) * (table.players - 1) + STACK_SIZE - stack - own
    return gain


@inlined
def cheap_move(table: Table, greedy: bool) -> int:
    """A random cell that the hand fits, or the one that gains most; then a random tile and face for it."""
    hand, slots, count = table.hands[table.mover], table.moves, 0
    for slot in range(table.frontier_size):
        slots[count] = slot
        count += (fitting_tiles(word_at(table, slot)) & hand) != 0
    slot = widened(slots[choose(table, count)])
    if greedy:
        best = 0
        for index in range(count):
            gain = _chip_gain(table, word_at(table, widened(slots[index])))
            if gain > best:
                best, slot = gain, slots[index]
    word = word_at(table, slot)
    tiles = fitting_tiles(word) & hand
    tile = nth_bit(tiles, choose(table, count_bits(tiles)))
    faces = fitting_faces(word, tile)
    return move_of(table, slot, tile, nth_bit(faces, choose(table, count_bits(faces))))


@inner
def _play_out(table: Table, greedy: bool) -> None:
    while table.mover != GAME_OVER:
        play(table, cheap_move(table, greedy))


@kernel
def random_games(root: Table, table: Table, games: Batch, wins: Ints) -> int:
    """Play the numbered games at random. Adds each seat's wins, in UNITs, and returns the tiles laid."""
    overwrite(table, root)
    laid = 0
    for game in range(games.first, games.end):
        deal_world(table, root, games.seed, game)
        _play_out(table, False)
        laid += table.laid
        for seat in range(table.players):
            share, _ = outcome(table, seat)
            wins[seat] += share
    return laid


@kernel
def greedy_playouts(root: Table, table: Table, moves: Moves, worlds: Batch, tally: Tally) -> None:
    """Try each move in each of the numbered worlds, with greedy play to the end."""
    overwrite(table, root)
    for world in range(worlds.first, worlds.end):
        for index in range(len(moves)):
            deal_world(table, root, worlds.seed, world)
            play(table, moves[index])
            _play_out(table, True)
            win, margin = outcome(table, root.mover)
            add_result(tally, index, win, margin)
