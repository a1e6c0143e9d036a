"""One plain sentence on what a placement does."""

from kibitz_models.errors import counted
from kibitz_models.pieces import hidden, listed
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import SYMBOL_NAMES, SYMBOLS, Tile, fitting_faces

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def explain(position: QuartexPosition, move: Placement) -> str:
    assert position.to_move is not None
    after = rules.lay(position, move)
    return f"{chips_taken(position, after, position.to_move)} and {_left_open(after, position.to_move)}"


def chips_taken(before: QuartexPosition, after: QuartexPosition, seat: int, *, rivals: bool = True) -> str:
    chips = []
    for symbol, was, worth in zip(SYMBOLS, before.stacks, after.stacks, strict=True):
        name = SYMBOL_NAMES[symbol]
        if was - worth == 1:
            chips.append(f"a {name} worth {worth}")
        elif was > worth:
            plural = name + ("es" if name.endswith("s") else "s")
            chips.append(f"{_NUMBERS[was - worth]} {plural} worth {worth} each")
    if not chips:
        return "takes no chip"
    drops = [was - now for was, now in zip(rules.scores(before), rules.scores(after), strict=True)]
    drop = max(drops[:seat] + drops[seat + 1 :])
    return f"takes {' and '.join(chips)}" + (f", costs a rival {counted(drop, 'point')}" if drop and rivals else "")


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
