"""What happened in a Quartex move, as one seat saw it."""

from collections.abc import Iterator

from kibitz_models.game import Draws
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import Placement, point_name
from kibitz_models.quartex.history import shown_on_the_way
from kibitz_models.quartex.rules import OUT, Move, QuartexPosition
from kibitz_models.quartex.tiles import COLOURS, SYMBOL_NAMES, SYMBOLS
from kibitz_models.words import Event, Piece, Point, Seat, joined


def _laid(before: QuartexPosition, move: Placement, draws: Draws, after: QuartexPosition, seat: int) -> Iterator[Event]:
    mover, earned = Seat(before.to_move or 0), before.chips_at(move.cell)
    if before.to_move == seat and before.bag_size and draws:
        drawn = joined(" ", map(Piece, draws[0]))
        yield Event.of("move", "{mover} laid {tile}, and drew {drawn}", mover=mover, tile=move.piece, drawn=drawn)
    else:
        yield Event.of("move", "{mover} laid {tile}", mover=mover, tile=move.piece)
    finished = before.board.finished_by(move.cell)
    for index, mark in enumerate(finished):
        colour, worth = COLOURS[mark.symbol], after.stacks[SYMBOLS.index(mark.symbol)]
        symbol = Point(point_name(mark.point), f"a {colour} {SYMBOL_NAMES[mark.symbol]}")
        if mark in earned and any(earlier.symbol == mark.symbol for earlier in finished[:index]):
            sentence = "{mover} also finished {symbol}, and took another {colour} chip"
        elif mark in earned:
            sentence = "{mover} finished {symbol}, and took a {colour} chip, now worth {worth}"
        else:
            sentence = "{mover} finished {symbol}, but no {colour} chip was left"
        yield Event.of("score", sentence, mover=mover, symbol=symbol, colour=colour, worth=worth)


def narrate(before: QuartexPosition, move: Move, draws: Draws, after: QuartexPosition, seat: int) -> list[Event]:
    mover = Seat(before.to_move or 0)
    if isinstance(move, Placement):
        events = list(_laid(before, move, draws, after, seat))
    elif move == OUT:
        events = [Event.of("move", "{mover} got stuck, and went out", mover=mover)]
    elif hand := joined(" ", map(Piece, listed(after.players[seat].hand) if before.to_move == seat else ())):
        events = [Event.of("move", "{mover} got stuck, and drew {hand}", mover=mover, hand=hand)]
    else:
        events = [Event.of("move", "{mover} got stuck, and drew a new hand", mover=mover)]
    for other, player in enumerate(after.players):
        if player.out > before.players[other].out and (move, other) != (OUT, before.to_move):
            events.append(Event.of("out", "{player} got stuck, and went out", player=Seat(other)))
    if isinstance(move, Placement) and (shown := shown_on_the_way(before, move, after)):
        sentence = "{player} got stuck with {tiles}, and drew a new hand"
        events.append(Event.of("swap", sentence, player=Seat(after.to_move or 0), tiles=joined(" ", map(Piece, shown))))
    return events
