"""The public moves of a Quartex game, and the tables that they were made on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kibitz_models.errors import ImpossibleError, located
from kibitz_models.game import clockwise
from kibitz_models.history import Turn
from kibitz_models.pieces import listed, size
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Board, Placement, strays
from kibitz_models.quartex.rules import HAND_SIZE, OUT, STACK_SIZE, SWAP, Move, Player, QuartexPosition
from kibitz_models.quartex.tiles import SYMBOLS, Tile
from kibitz_models.words import Piece, Seat


def shown_on_the_way(before: QuartexPosition, move: Move, after: QuartexPosition) -> tuple[Tile, ...]:
    """The hand that the next mover showed and exchanged, if that is known."""
    if after.to_move is None:
        return ()
    hand = listed(before.players[after.to_move].hand)
    if isinstance(move, Placement):
        hand = tuple(tile for tile in hand if tile != move.tile)
    return () if set(hand) & set(listed(after.players[after.to_move].hand)) else hand


def public_turns(positions: Sequence[QuartexPosition], moves: Sequence[Move]) -> list[Turn[Move]]:
    """An exchange goes with the seat's next move. Until that is made, it is a `swap` of its own."""
    turns: list[Turn[Move]] = []
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        assert before.to_move is not None
        if move != SWAP:
            turns.append(Turn(before.to_move, move, turns.pop().shown if turns and turns[-1].move == SWAP else ()))
        if shown := shown_on_the_way(before, move, after):
            turns.append(Turn(after.to_move or 0, SWAP, shown))
    return turns


def _boards(position: QuartexPosition, history: Sequence[Turn[Move]]) -> list[Board]:
    """Before each turn, and now."""
    faces = dict(position.board.faces)
    for index, turn in reversed(list(enumerate(history))):
        if isinstance(turn.move, Placement) and faces.pop(turn.move.cell, None) != turn.move.face:
            raise ImpossibleError((index, "move"), (turn.move.piece, " is not on the board, or is listed twice"))
    boards = [Board(Placement(face, cell) for cell, face in faces.items())]
    for index, (_, move, _) in enumerate(history):
        if isinstance(move, Placement) and boards[-1].faces and move.cell not in boards[-1].frontier:
            raise ImpossibleError((index, "move"), (move.piece, " shared no edge with the tiles laid before it"))
        boards.append(boards[-1].with_tile(move) if isinstance(move, Placement) else boards[-1])
    return boards


def _before(after: QuartexPosition, board: Board, turn: Turn[Move]) -> QuartexPosition:
    player, held = after.players[turn.seat], size(after.players[turn.seat].hand)
    if not isinstance(turn.move, Placement):
        if turn.move == OUT and not player.out:
            raise ImpossibleError("move", (Seat(turn.seat), " is not out"))
        return replace(after.with_player(turn.seat, replace(player, out=False)), to_move=turn.seat)
    chips = list(player.chips)
    for symbol, count in Counter(board.completed_by(turn.move.cell)).items():
        chips[SYMBOLS.index(symbol)] -= min(count, max(STACK_SIZE - board.completed(symbol), 0))
    if min(chips) < 0:
        raise ImpossibleError("seat", (Seat(turn.seat), " does not hold the chips that ", turn.move.piece, " took"))
    earlier = Player(min(held + 1, HAND_SIZE), tuple(chips))
    return replace(after.with_player(turn.seat, earlier), board=board, to_move=turn.seat)


def earlier_tables(position: QuartexPosition, history: Sequence[Turn[Move]]) -> list[QuartexPosition]:
    """As an onlooker saw each before its turn, with the hand of any seat that is out."""
    tables = [rules.view(position, -1)]
    for index, board in reversed(list(enumerate(_boards(position, history)[:-1]))):
        with located(index):
            tables.append(_before(tables[-1], board, history[index]))
    return tables[:0:-1]


def _check_order(position: QuartexPosition, history: Sequence[Turn[Move]]) -> None:
    players = len(position.players)
    following = [*(turn.seat for turn in history[1:]), position.to_move]
    for index, (turn, actual) in enumerate(zip(history, following, strict=False)):
        for seat in clockwise(turn.seat + (turn.move != SWAP), players):
            if actual in (None, seat):
                break
            if position.players[seat].active:
                raise ImpossibleError((index, "seat"), (Seat(seat), " would have moved next, not ", Seat(actual or 0)))


def _check_shown(position: QuartexPosition, table: QuartexPosition, since: Sequence[Turn[Move]]) -> None:
    """`since` starts with the turn on `table` whose seat showed tiles."""
    shown = since[0].shown
    for tile in shown:
        if (
            shown.count(tile) > 1
            or tile in listed(table.removed)
            or any(p.tile == tile for p in table.board.placements)
        ):
            raise ImpossibleError("shown", (Piece(tile), " was elsewhere at that time"))
        if table.board.takes_any([tile]):
            raise ImpossibleError("shown", (Piece(tile), " fitted the board, so that seat was not stuck"))
    if since[0].move == OUT or any(turn.shown or turn.move == SWAP for turn in since[1:]):
        return
    for seat, player in enumerate(position.players):
        laid = [turn.move.tile for turn in since if turn.seat == seat and isinstance(turn.move, Placement)]
        for draws, tiles in enumerate(
            [*(laid[: count + 1] for count in range(len(laid))), [*laid, *listed(player.hand)]]
        ):
            if len(set(shown) & set(tiles)) > draws and size(player.hand) == HAND_SIZE:
                raise ImpossibleError(
                    "shown", ("these went into the bag, and ", Seat(seat), " cannot have drawn so many of them")
                )


def check_history(position: QuartexPosition, history: Sequence[Turn[Move]]) -> None:
    position = rules.without_face_down(position)
    tables = earlier_tables(position, history)
    if tables and tables[0].board.faces and strays(tables[0].board):
        raise ImpossibleError((0, "move"), "without these moves the board falls apart, so they were not the latest")
    _check_order(position, history)
    for index, table in enumerate(tables):
        if history[index].shown:
            with located(index):
                _check_shown(position, table, history[index:])
