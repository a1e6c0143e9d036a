"""The public moves of a domino game, replayed as an onlooker saw them."""

from collections.abc import Sequence
from dataclasses import replace

from kibitz_models.chance import SeededChance
from kibitz_models.domino import rules
from kibitz_models.domino.rules import DominoPosition, Move, Player
from kibitz_models.domino.tiles import Domino
from kibitz_models.errors import ImpossibleError, located
from kibitz_models.history import Turn
from kibitz_models.pieces import size
from kibitz_models.words import Piece, Seat

_GAINS = {"wall": 1, "take": 1, "keep": 0, "discard": -1}
_UNSEEN_DRAWS = SeededChance(0)  # A hidden hand draws no named tile.


def public_turns(positions: Sequence[DominoPosition], moves: Sequence[Move]) -> list[Turn[Move]]:
    return [Turn(position.to_move or 0, move) for position, move in zip(positions, moves, strict=False)]


def _start(position: DominoPosition, history: Sequence[Turn[Move]]) -> DominoPosition:
    """Before the first turn, as far as that can be told. A tile that is first named as it is taken lay on offer."""
    first_named = {turn.move.tile: turn for turn in reversed(history) if turn.move.tile}
    offered = [turn.move.tile for turn in history if turn.move.verb == "take" and first_named[turn.move.tile] is turn]
    first, players = history[0], list(position.players)

    def unnamed(tiles: Sequence[Domino]) -> tuple[Domino, ...]:
        return tuple(tile for tile in tiles if tile not in first_named)

    for step in range(1, len(players) + 1):  # The latest discard lies longest.
        seat = (first.seat - step) % len(players)
        held = size(players[seat].hand) - sum(_GAINS[turn.move.verb] for turn in history if turn.seat == seat)
        known, discard = unnamed(players[seat].known), players[seat].discard
        if held < len(known):
            raise ImpossibleError((0, "move"), (Seat(seat), " holds too few tiles to have made these moves"))
        if seat == first.seat:  # Its discard died as its turn began.
            discard = None
        elif discard is None or discard in first_named:
            discard = offered.pop() if offered else None
        players[seat] = Player(held, known, discard)
    phase: rules.Phase = "draw" if _GAINS[first.move.verb] > 0 else "discard"
    start = DominoPosition(tuple(players), first.seat, phase, unnamed(position.dead))
    face_down = start.wall_size - position.wall_size - sum(turn.move == rules.WALL for turn in history)
    if face_down < 0:
        raise ImpossibleError((0, "move"), "these moves leave more tiles dead or on offer than the position has")
    return replace(start, dead_face_down=face_down)


def _check_seat(seat: int, replayed: Player, given: Player, seen: set[Domino]) -> None:
    def refuse(*cause: str | Piece) -> None:
        raise ImpossibleError("move", ("these moves leave ", Seat(seat), " with ", *cause))

    if replayed.discard != given.discard:
        left, has = (Piece(str(tile)) if tile else "nothing" for tile in (replayed.discard, given.discard))
        refuse(left, " on offer, but the position has ", has)
    for tile in replayed.known:
        if not isinstance(given.hand, int) and tile not in given.hand:
            refuse(Piece(str(tile)), ", which is not in that hand")
    for tile in given.named:
        if tile in seen and tile not in replayed.known:
            refuse("no ", Piece(str(tile)), ", since they put it elsewhere")


def replay(position: DominoPosition, history: Sequence[Turn[Move]]) -> list[DominoPosition]:
    """An onlooker's view before each turn, and then the position with the tiles that only the history names."""
    if not history:
        return [position]
    views = [_start(position, history)]
    for index, (seat, move, _) in enumerate(history):
        if views[-1].to_move not in (None, seat):
            raise ImpossibleError((index, "seat"), (Seat(views[-1].to_move or 0), " was to move, not ", Seat(seat)))
        with located(index, "move"):
            views.append(rules.play(views[-1], move, _UNSEEN_DRAWS))
    end, last = views.pop(), (len(history) - 1, "move")
    if (end.to_move, end.phase) != (position.to_move, position.phase if position.to_move is not None else end.phase):
        raise ImpossibleError(last, "the position's turn does not follow this move")
    for seat, (replayed, given) in enumerate(zip(end.players, position.players, strict=True)):
        with located(len(history) - 1):
            _check_seat(seat, replayed, given, set(end.named))
    if not set(position.dead) <= set(end.dead):
        raise ImpossibleError(last, "these moves leave a tile in play that the position has as dead")
    players = tuple(replace(given, known=seen.known) for seen, given in zip(end.players, position.players, strict=True))
    return [*views, replace(position, players=players, dead=end.dead, dead_face_down=end.dead_face_down)]


def check_history(position: DominoPosition, history: Sequence[Turn[Move]]) -> None:
    replay(position, history)
