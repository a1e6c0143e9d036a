"""One plain sentence on what a placement does."""

from kibitz_models.errors import counted
from kibitz_models.pieces import hidden, listed
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import SYMBOLS, Tile, fitting_faces, some_chips


def explain(position: QuartexPosition, move: Placement) -> str:
    assert position.to_move is not None
    after = rules.lay(position, move)
    drop = rivals_loss(position, after, position.to_move)
    cost = f", costs a rival {counted(drop, 'point')}" if drop else ""
    return f"takes {chips_won(position, after)}{cost} and {_left_open(after, position.to_move)}"


def chips_won(before: QuartexPosition, after: QuartexPosition) -> str:
    chips = [
        f"{some_chips(symbol * (was - worth))} worth {worth}{' each' if was - worth > 1 else ''}"
        for symbol, was, worth in zip(SYMBOLS, before.stacks, after.stacks, strict=True)
        if was > worth
    ]
    return " and ".join(chips) or "no chip"


def rivals_loss(before: QuartexPosition, after: QuartexPosition, seat: int) -> int:
    """The most that a rival's chips fall in worth."""
    drops = [was - now for was, now in zip(rules.scores(before), rules.scores(after), strict=True)]
    return max(drops[:seat] + drops[seat + 1 :])


def _left_open(after: QuartexPosition, seat: int) -> str:
    board = after.board
    patterns = [board.pattern(cell) for cell in board.frontier if board.completed_by(cell)]

    def scoring(tiles: list[Tile]) -> int:
        return sum(any(fitting_faces(tile, pattern) for pattern in patterns) for tile in tiles)

    rivals = [player for other, player in enumerate(after.players) if other != seat and player.active]
    if scoring([tile for rival in rivals for tile in listed(rival.hand)]):
        return "leaves a corner that a rival can complete"
    own = scoring(list(after.hand_of(seat)))
    unseen = scoring(after.unseen) if after.bag_size or any(hidden(rival.hand) for rival in rivals) else 0
    if own and unseen:
        return f"leaves a corner for your next tile, though {counted(unseen, 'unseen tile')} could score first"
    if unseen:
        return f"leaves a corner to complete for {counted(unseen, 'unseen tile')}"
    return "leaves a corner that only you can complete" if own else "leaves no corner to complete"
