"""Domino rummy in OpenSpiel's numbers."""

from kibitz.games.domino.endgame import quick_scores
from kibitz.kit.openspiel import Encoding
from kibitz_models.domino.rules import KEEP, WALL, Move
from kibitz_models.domino.tiles import TILES

_MOVES = [WALL, KEEP, *(Move(verb, tile) for verb in ("take", "discard") for tile in TILES)]

ENCODING = Encoding(TILES, len(_MOVES), 2 * 13 * 22, lambda _, moves: list(map(_MOVES.index, moves)), quick_scores)
