"""Quartex in OpenSpiel's numbers."""

from kibitz.kit.openspiel import Encoding
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import QuartexPosition
from kibitz_models.quartex.tiles import TILES, all_faces

_FACES = {face: index for index, face in enumerate(all_faces())}


def _actions(position: QuartexPosition, moves: list[Placement]) -> list[int]:
    """The cell's place in the frontier, which everyone sees, and the face."""
    places = {cell: place for place, cell in enumerate(sorted(position.board.frontier))}
    return [places[move.cell] * len(_FACES) + _FACES[move.face] for move in moves]


ENCODING = Encoding(TILES, 128 * len(_FACES), len(TILES), _actions, rules.scores)
