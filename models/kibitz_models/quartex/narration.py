"""What happened in a Quartex move, as one seat saw it."""

from kibitz_models.game import Draws
from kibitz_models.pieces import listed
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.history import shown_on_the_way
from kibitz_models.quartex.rules import OUT, Move, QuartexPosition
from kibitz_models.quartex.tiles import SYMBOLS, some_chips
from kibitz_models.words import Event, Piece, Seat, Words, joined


def _laid(before: QuartexPosition, move: Placement, draws: Draws, after: QuartexPosition, seat: int) -> Words:
    taken = [s for s, was, now in zip(SYMBOLS, before.stacks, after.stacks, strict=True) for _ in range(was - now)]
    deeds: list[Words] = [("laid ", move.piece), *([(f"took {some_chips(taken)}",)] if taken else [])]
    if before.to_move == seat and before.bag_size and draws:
        deeds.append(("drew ", *joined(" ", map(Piece, draws[0]))))
    return joined(", ", deeds)


def narrate(before: QuartexPosition, move: Move, draws: Draws, after: QuartexPosition, seat: int) -> list[Event]:
    if isinstance(move, Placement):
        events = [Event("move", _laid(before, move, draws, after, seat), by=before.to_move)]
    elif move == OUT:
        events = [Event("move", ("got stuck, and went out",), by=before.to_move)]
    else:
        hand = joined(" ", map(Piece, listed(after.players[seat].hand) if before.to_move == seat else ()))
        events = [Event("move", ("got stuck, and drew ", *(hand or ("a new hand",))), by=before.to_move)]
    for other, player in enumerate(after.players):
        if player.out > before.players[other].out and (move, other) != (OUT, before.to_move):
            events.append(Event("out", (Seat(other), " got stuck, and went out")))
    if isinstance(move, Placement) and (shown := shown_on_the_way(before, move, after)):
        tiles = joined(" ", map(Piece, shown))
        events.append(Event("swap", (Seat(after.to_move or 0), " got stuck with ", *tiles, ", and drew a new hand")))
    return events
