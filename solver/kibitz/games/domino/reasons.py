"""What one draw or discard does better than another, in a player's words."""

from collections.abc import Iterator
from statistics import fmean

from kibitz.games.domino.endgame import gain, quick_score
from kibitz.search.advice import Rated, Reason
from kibitz.search.comparison import Contrast
from kibitz_models.domino.best import best_split
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino
from kibitz_models.words import Piece

POINTS_A_TILE = 8  # About what one more tile adds to a hand.
POINTS_A_MATE = 0.1  # For each unseen tile that could join a tile in a group.
LEAST_WEIGHT = 1


class Hand:
    """The mover's, and what each move makes of it."""

    def __init__(self, view: DominoPosition) -> None:
        self.view, self.tiles = view, view.hand_of(view.to_move or 0)

    def score_after(self, move: Move) -> float:
        """After a draw from the wall, it is the mean over the unseen tiles."""
        drawn = self.view.unseen if move.verb == "wall" else [move.tile] if move.tile else []
        return quick_score(self.tiles) + fmean([gain(self.tiles, tile) for tile in drawn] or [0])

    def tiles_to_come(self, draw: Move) -> tuple[int, int]:
        """For the mover, this draw included, and for all rivals, if every later draw is from the wall."""
        wall = self.view.wall_size - (draw.verb == "wall")
        own = wall // len(self.view.players)
        return 1 + own, wall - own

    def mates(self, tile: Domino) -> int:
        return sum(any(suit in unseen for suit in tile.suits) for unseen in self.view.unseen)


def _taking(hand: Hand, tile: Domino, score: float) -> Reason:
    for group in best_split(sorted((*hand.tiles, tile))).groups:
        if tile in group.tiles:
            sentence = "it joins your {suit}s, and brings your score to {score:g}"
            return Reason.of(sentence, tuple(Piece(str(one)) for one in group.tiles), suit=group.suit, score=score)
    return Reason.of("it brings your score to {score:g}", score=score)


def _score(hand: Hand, better: Move, worse: Move) -> Contrast:
    high, low = (round(hand.score_after(move)) for move in (better, worse))
    if better.verb == "wall":
        praise = "a wall tile brings your score to about {high} on average, and {tile} only to {low}"
        blame = "{tile} brings your score only to {low}, and a wall tile to about {high} on average"
    elif worse.verb == "wall":
        praise = blame = "a wall tile brings your score to about {low} on average, but {tile} brings it to {high}"
    elif better.verb == "keep":
        praise = "it keeps your score at {high}, which would be {low} without {tile}"
        blame = "without {tile}, your score falls from {high} to {low}"
    else:
        praise = "it leaves your score at {high}, and the other move only at {low}"
        blame = "it leaves your score at {low}, but the better move at {high}"
    tile = Piece(str(better.tile or worse.tile))
    for_it, against = (Reason.of(sentence, high=high, low=low, tile=tile) for sentence in (praise, blame))
    return Contrast(
        high - low, _taking(hand, better.tile, high) if better.verb == "take" and better.tile else for_it, against
    )


def _share(hand: Hand, better: Move, worse: Move) -> Contrast:
    (own, rivals), (fewer, more) = hand.tiles_to_come(better), hand.tiles_to_come(worse)
    if own > fewer:
        praise = "it gets you one tile more, if all later draws are from the wall"
        blame = "it gets you one tile fewer, if all later draws are from the wall"
    elif len(hand.view.players) == 2:
        praise = "it gives your rival one tile fewer, if all later draws are from the wall"
        blame = "it gives your rival one tile more, if all later draws are from the wall"
    else:
        praise = "it gives your rivals one tile fewer, if all later draws are from the wall"
        blame = "it gives your rivals one tile more, if all later draws are from the wall"
    weight = (own - fewer) + (more - rivals) / (len(hand.view.players) - 1)
    return Contrast(POINTS_A_TILE * weight, Reason.of(praise), Reason.of(blame))


def _tile_kept(hand: Hand, better: Rated[Move], worse: Rated[Move], tile: Domino) -> Iterator[Contrast]:
    piece, mates = Piece(str(tile)), hand.mates(tile)
    if better.sequel and worse.sequel:
        praise = Reason.of("it keeps {tile} away from your rivals", tile=piece)
        blame = Reason.of("it lets a rival take {tile}", tile=piece)
        weight = POINTS_A_TILE * (worse.sequel.rival - better.sequel.rival)
        yield Contrast(weight if weight >= LEAST_WEIGHT else 0, praise, blame)
    if mates > 1 and hand.view.wall_size >= len(hand.view.players):
        both = (
            "it keeps {tile}, which shares a number with {mates} tiles that you have not seen yet",
            "it gives up {tile}, which shares a number with {mates} tiles that you have not seen yet",
        )
        weight = POINTS_A_MATE * (mates - (hand.mates(better.move.tile) if better.move.tile else 0))
        yield Contrast(weight, *(Reason.of(sentence, tile=piece, mates=mates) for sentence in both))


def contrasts(hand: Hand, better: Rated[Move], worse: Rated[Move]) -> Iterator[Contrast]:
    yield _score(hand, better.move, worse.move)
    if hand.view.phase == "draw":
        yield _share(hand, better.move, worse.move)
    elif worse.move.tile and hand.view.wall_size:
        yield from _tile_kept(hand, better, worse, worse.move.tile)
