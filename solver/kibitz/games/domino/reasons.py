"""One plain sentence on what a draw or a discard does."""

from statistics import fmean

from kibitz.games.domino.endgame import quick_score
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino


def gain(hand: tuple[Domino, ...], tile: Domino) -> int:
    """What drawing the tile, or discarding it if it is held, does to the present score."""
    return quick_score(tuple(sorted(set(hand) ^ {tile}))) - quick_score(hand)


def mean_gain(hand: tuple[Domino, ...], position: DominoPosition) -> float:
    """Of a draw from the wall."""
    return fmean(gain(hand, tile) for tile in position.unseen)


def explain(position: DominoPosition, move: Move) -> str:
    hand = position.hand_of(position.to_move or 0)
    score = quick_score(hand)
    if move.tile:
        change = gain(hand, move.tile)
        effect = f"{'raises' if change > 0 else 'lowers'} the hand from {score} to {score + change}"
        offer = ", and lets a rival take it" if move.verb == "discard" and position.wall_size else ""
        if move.verb == "take" and position.wall_size % len(position.players) == 0:
            offer = ", and is an extra tile: your share of the wall stays the same"
        return (effect if change else f"leaves the hand at {score}") + offer
    if move.verb == "keep":
        return f"keeps the hand at {score}" + (", and offers the rivals nothing" if position.wall_size else "")
    mean = mean_gain(hand, position)
    return f"an unseen tile {'costs' if mean < 0 else 'adds'} {abs(mean):.1f} on average" + (
        ", and this one ends the game" if position.wall_size == 1 else ""
    )
