"""What the page is told of a domino game."""

from contextlib import suppress

from kibitz.command import to_json
from kibitz.games.domino.commands import as_text
from kibitz.kit.page import Page
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.errors import KibitzError
from kibitz_models.schema import Json


class DominoPage(Page[DominoPosition, Move]):
    def facts(self, view: DominoPosition, seat: int) -> Json:
        from kibitz_models.domino.partition import best_grouping  # CP-SAT is slow to import.

        facts: Json = {"wall": view.wall_size, "dead_face_down": view.dead_face_down}
        with suppress(KibitzError):  # A linked position may hide every hand.
            facts["grouping"] = to_json(as_text(best_grouping(view.hand_of(seat)).grouping))
        return facts

    def parts_of(self, move: Move) -> Json:
        return {"verb": move.verb, "tile": move.tile and str(move.tile)}
