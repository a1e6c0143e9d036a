"""A history, packed for the kernel that deals and weighs the hidden hands."""

from collections.abc import Sequence

from kibitz.kernels.quartex.history import Past
from kibitz.kernels.quartex.layout import Table
from kibitz.kernels.quartex.packing import pack, pack_move, pack_tiles
from kibitz.kernels.structs import Array
from kibitz_models.history import Turn
from kibitz_models.pieces import hidden, size
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.history import earlier_tables
from kibitz_models.quartex.rules import OUT, SWAP, Move, QuartexPosition
from kibitz_models.quartex.tiles import Tile

TURNS_WEIGHED = 4  # Each move tells less than the one after it, and each makes the likely deals rarer.


def _put_back(turn: Turn[Move]) -> tuple[Tile, ...]:
    """The tiles that went into the bag just before the move."""
    return () if turn.move == OUT else turn.shown


def _window(position: QuartexPosition, history: Sequence[Turn[Move]]) -> Sequence[Turn[Move]]:
    """As far back as moves are weighed, or a tile was shown that is still unseen."""
    unseen = set(position.unseen)
    rivals = [index for index, turn in enumerate(history) if hidden(position.players[turn.seat].hand)]
    telling = [index for index, turn in enumerate(history) if unseen.intersection(_put_back(turn))]
    return history[min([*rivals[-TURNS_WEIGHED:], *telling, len(history)]) :]


def _as_dealt(table: QuartexPosition) -> Table:
    """The network reads only the sizes of the bag and of the rivals' hands, so any tiles will do."""
    packed = pack(table)
    packed.bag_size = table.bag_size
    packed.hands[: len(table.players)] = [(1 << size(player.hand)) - 1 for player in table.players]
    return packed


def pack_past(position: QuartexPosition, history: Sequence[Turn[Move]]) -> tuple[Past, Array[Table]]:
    """With a table for each of its latest turns, which are weighed."""
    past, window = Past(), _window(position, history)
    tables = earlier_tables(position, window)
    shown_from = [
        pack_tiles({tile for turn in window[index:] for tile in _put_back(turn)}) for index in range(len(window) + 1)
    ]
    new_hand_at = {turn.seat: index for index, turn in enumerate(window) if turn.move == SWAP or _put_back(turn)}
    turns = [
        (index, seat, move)
        for index, (seat, move, _) in enumerate(window)
        if hidden(position.players[seat].hand) and isinstance(move, Placement) and index >= new_hand_at.get(seat, 0)
    ]
    past.turns, past.shown = len(turns), shown_from[0]
    first_weighed = max(len(turns) - TURNS_WEIGHED, 0)
    for seat in range(len(position.players)):
        past.barred_from_hand[seat] = shown_from[new_hand_at.get(seat, 0)]
    for place, (index, seat, move) in enumerate(turns):
        past.seat[place], past.move[place] = seat, pack_move(tables[index], move)
        past.drew[place], past.barred_from_draw[place] = tables[index].bag_size > 0, shown_from[index + 1]
    return past, Table.joined([_as_dealt(tables[index]) for index, _, _ in turns[first_weighed:]])
