"""What tells two Quartex placements apart."""

from collections.abc import Hashable, Sequence

from kibitz.games.quartex.reasons import chips_won, rivals_loss
from kibitz.games.quartex.symmetry import symmetries
from kibitz.search.advice import Rated
from kibitz.search.comparison import Comparison, Trait, Traits, how_often
from kibitz_models.errors import counted
from kibitz_models.history import Turn
from kibitz_models.pieces import listed
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import Move, QuartexPosition
from kibitz_models.quartex.tiles import FREE, SYMBOL_NAMES, fitting_faces, some_chips
from kibitz_models.words import Cell, Piece, Words


def _on_offer(after: QuartexPosition) -> Trait:
    """The chips that one more tile could take, of the tiles that are still to be laid."""
    board = after.board
    to_lay = [*after.unseen, *(tile for player in after.players if player.active for tile in listed(player.hand))]
    symbols = [
        symbol
        for cell in board.frontier
        if (completed := board.completed_by(cell)) and any(fitting_faces(t, board.pattern(cell)) for t in to_lay)
        for symbol in completed
    ]
    return Trait(f"leaves {some_chips(symbols)} to be taken", some_chips(symbols))


class QuartexComparison(Comparison[Placement]):
    def __init__(self, view: QuartexPosition, history: Sequence[Turn[Move]]) -> None:
        self._view = rules.deduce(rules.without_face_down(view))
        self._seat, self._symmetries = view.to_move or 0, symmetries(self._view, history)

    def likeness(self, move: Placement) -> Hashable:
        return min(symmetry(move) for symmetry in self._symmetries) if len(self._symmetries) > 1 else move

    def name(self, move: Placement) -> Words:
        return (move.piece,)

    def spent(self, move: Placement) -> Sequence[Piece]:
        return (Piece(move.tile),)

    def _reply(self, after: QuartexPosition, line: list[Placement]) -> Traits:
        """The rival's next move in best play, if the turn does pass."""
        if len(line) < 2 or line[1].tile in after.hand_of(self._seat):
            return {}
        taken = after.board.completed_by(line[1].cell)
        return {"reply": Trait(f"lets the rival's best reply take {some_chips(taken)}", some_chips(taken), -len(taken))}

    def _placing(self, move: Placement) -> Traits:
        """They are too plain to compare, but no two placements of one tile share both."""
        corners = zip(move.face, self._view.board.pattern(move.cell), strict=True)
        free = [SYMBOL_NAMES[symbol] for symbol, wanted in corners if wanted == FREE]
        return {
            "cell": Trait(("goes on ", Cell(*move.cell))),
            "free corners": Trait(f"shows {', '.join(free)} at its free corners"),
        }

    def traits(self, rated: Rated[Placement]) -> Traits:
        after = rules.lay(self._view, rated.move)
        won, cost = chips_won(self._view, after), rivals_loss(self._view, after, self._seat)
        traits = {
            "chips": Trait(f"takes {won}", won, sum(self._view.stacks) - sum(after.stacks)),
            "cost": Trait(f"costs a rival {counted(cost, 'point')}", str(cost), cost),
            **self._reply(after, rated.line or []),
        }
        if sequel := rated.sequel:
            traits["rival"] = how_often("lets a rival take a chip next", sequel.rival, sequel.playouts, is_good=False)
            traits["own"] = how_often("completes a corner on your next turn", sequel.own, sequel.playouts, is_good=True)
        return traits | {"offer": _on_offer(after)} | self._placing(rated.move)
