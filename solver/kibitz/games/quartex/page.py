"""What the page is told of a Quartex table."""

from kibitz.kit.page import Page
from kibitz_models.quartex import rules
from kibitz_models.quartex.rules import Move, QuartexPosition
from kibitz_models.quartex.tiles import ORIENTATIONS
from kibitz_models.schema import Json


class QuartexPage(Page[QuartexPosition, Move]):
    def facts(self, view: QuartexPosition, seat: int) -> Json:
        return {"worth": view.stacks, "scores": rules.scores(view), "bag": view.bag_size, "unseen": view.unseen}

    def parts_of(self, move: Move) -> Json:
        if isinstance(move, str):
            return {}
        face, (x, y) = move
        flipped, turns = next(way for way in ORIENTATIONS if way.applied(move.tile) == face)
        return {"tile": move.tile, "face": face, "x": x, "y": y, "flipped": flipped, "turns": turns}
