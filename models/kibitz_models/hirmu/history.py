"""The public moves of a Hirmu game. Cards are public once their trick has been shown."""

from collections import Counter
from collections.abc import Sequence

from kibitz_models.errors import ImpossibleError, quoted
from kibitz_models.game import clockwise
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.history import Turn
from kibitz_models.pieces import listed, size


def _laid_so_far(position: HirmuPosition) -> list[Turn[Move]]:
    """The moves of the trick in progress, from behind."""
    seats = [] if position.leader is None else clockwise(position.leader, len(position.players))
    return [
        Turn(seat, Move(position.attribute if seat == position.leader else None, size(position.players[seat].laid)))
        for seat in seats
        if position.players[seat].laid
    ]


def public_turns(positions: Sequence[HirmuPosition], moves: Sequence[Move]) -> list[Turn[Move]]:
    turns = [Turn(position.to_move or 0, move) for position, move in zip(positions, moves, strict=False)]
    face_down = _laid_so_far(positions[-1])
    return turns[: max(len(turns) - len(face_down), 0)] + face_down


def check_history(position: HirmuPosition, history: Sequence[Turn[Move]]) -> None:
    face_down, last = _laid_so_far(position), len(history) - 1
    for back, (turn, laid) in enumerate(zip(reversed(history), reversed(face_down), strict=False)):
        if (turn.seat, turn.move.attribute, size(turn.move.cards)) != (laid.seat, *laid.move):
            raise ImpossibleError(
                (last - back, "move"), f"the trick in progress has {laid.move} from seat {laid.seat} here"
            )
    shown = history[: max(len(history) - len(face_down), 0)]
    if shown and shown[-1].move.attribute and position.mode != "one-card":
        raise ImpossibleError((len(shown) - 1, "move"), "nobody followed this lead")
    won = Counter(name for player in position.players for name in listed(player.won))
    if any(isinstance(player.won, int) for player in position.players):
        won.update(position.unseen)
    for index, turn in enumerate(shown):
        won.subtract(listed(turn.move.cards))
        for name in listed(turn.move.cards):
            if won[name] < 0:
                raise ImpossibleError((index, "move"), f"{quoted(name)} is not among the won cards, or is listed twice")
