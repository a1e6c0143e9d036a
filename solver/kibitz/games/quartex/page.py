"""What the page is told of a Quartex table."""

from kibitz.command import Route, command
from kibitz.games.position import PositionInput, reading
from kibitz.games.quartex.planning import best_run
from kibitz.kit.page import Page
from kibitz_models.deadline import Deadline
from kibitz_models.errors import ImpossibleError, counted
from kibitz_models.pieces import size
from kibitz_models.quartex import rules
from kibitz_models.quartex.rules import Move, QuartexPosition
from kibitz_models.quartex.tiles import ORIENTATIONS, TILES
from kibitz_models.schema import Json


@command
def plan_of(position: PositionInput) -> Json:
    with reading(position, only="quartex") as state:
        best = best_run(state, None, Deadline())
    return {"score": best.score, "moves": list(map(str, best.moves))}


class QuartexPage(Page[QuartexPosition, Move]):
    def questions(self) -> list[Route]:
        return [Route("plan", plan_of)]

    def facts(self, view: QuartexPosition, seat: int) -> Json:
        earns = {f"{x},{y}": [chip.symbol for chip in view.chips_at((x, y))] for x, y in view.board.frontier}
        scores = rules.scores(view)
        return {"worth": view.stacks, "scores": scores, "bag": view.bag_size, "unseen": view.unseen, "earns": earns}

    def check_set_up(self, view: QuartexPosition, options: Json) -> None:
        if "starting_tile" in options:
            shared = len(TILES) - bool(options["starting_tile"])
            if (count := size(view.removed)) != (due := shared % len(view.players)):
                sentence = (
                    "{count} missing, since this game removes {due}"
                    if count < due
                    else "{count} too many, since this game removes {due}"
                )
                raise ImpossibleError("removed", sentence.format(count=counted(abs(due - count), "tile"), due=due))
        for seat, player in enumerate(view.players):
            if view.bag_size and size(player.hand) < rules.HAND_SIZE:
                cause = f"has {counted(size(player.hand), 'tile')}, but hands are refilled to five while the bag lasts"
                raise ImpossibleError(("players", seat, "hand"), cause)

    def parts_of(self, move: Move) -> Json:
        if isinstance(move, str):
            return {}
        face, (x, y) = move
        flipped, turns = next(way for way in ORIENTATIONS if way.applied(move.tile) == face)
        return {"tile": move.tile, "face": face, "x": x, "y": y, "flipped": flipped, "turns": turns}
