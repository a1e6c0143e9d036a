"""What the page is told of a domino game."""

from kibitz.command import Route
from kibitz.games.domino.commands import is_usual, score_hand
from kibitz.games.domino.groupings import written
from kibitz.kit.page import Page
from kibitz_models.domino.best import best_split
from kibitz_models.domino.rules import FIRST_HAND, DominoPosition, Move, deduce
from kibitz_models.domino.scoring import STANDARD
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.pieces import size
from kibitz_models.schema import Json


class DominoPage(Page[DominoPosition, Move]):
    def facts(self, view: DominoPosition, seat: int) -> Json:
        """The owner's best groups, and at the end those of every hand that is known."""
        over = view.to_move is None
        groupings = [
            written(best_split(player.named)) if (over or other == seat) and not player.unnamed else None
            for other, player in enumerate((deduce(view) if over else view).players)
        ]
        prices = {
            "groups": {size: STANDARD.points(size) for size in range(2, 8)},
            "singles": [STANDARD.cost(n) for n in (1, 2, 3)],
        }
        return {"wall": view.wall_size, "dead_face_down": view.dead_face_down, "groupings": groupings, "prices": prices}

    def check_set_up(self, view: DominoPosition, options: Json) -> None:
        for seat, player in enumerate(view.players):
            least = FIRST_HAND + (seat == view.to_move and view.phase == "discard")
            if size(player.hand) < least:
                cause = f"has {counted(size(player.hand), 'tile')}, but by now it must have {least} or more"
                raise ImpossibleError(("players", seat, "hand"), cause)

    def questions(self) -> list[Route]:
        return [Route("groups", score_hand, is_quick=is_usual)]

    def parts_of(self, move: Move) -> Json:
        return {"verb": move.verb, "tile": move.tile and str(move.tile)}
