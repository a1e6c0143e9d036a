"""Domino hints, for the draw and for the discard."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from statistics import fmean

import numpy as np

from kibitz.games.domino.answers import DominoHint, HelpfulTile
from kibitz.games.domino.endgame import Endgame, is_open, quick_score
from kibitz.kernels.domino.playouts import pack, pack_move, playouts
from kibitz.kernels.domino.scoring import new_stack
from kibitz.search.advice import Advice, Rated, exactly
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler
from kibitz.search.query import Query, standing
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.domino import rules
from kibitz_models.domino.rules import DominoPosition, Move, Player
from kibitz_models.domino.tiles import Domino
from kibitz_models.game import margin, win_shares

PROOF_SHARE = 0.8


def gain(hand: tuple[Domino, ...], tile: Domino) -> int:
    """What drawing the tile, or discarding it if it is held, does to the present score."""
    return quick_score(tuple(sorted(set(hand) ^ {tile}))) - quick_score(hand)


def sampled(position: DominoPosition, query: Query, deadline: Deadline) -> tuple[list[Rated[Move]], int]:
    moves = query.candidates(rules.moves(position))
    packed = np.array([pack_move(move) for move in moves])
    sample = native_sampler(playouts, pack(position), packed, query.seed, lambda: (new_stack(),))
    return rank_by_sampling(moves, sample, query, deadline)


@cache
def warm_up() -> None:
    quick_score(())
    sampled(DominoPosition((Player(3),) * 2, to_move=0), Query(playouts=1), Deadline())


def _proven(position: DominoPosition, seat: int, query: Query, deadline: Deadline) -> list[Rated[Move]]:
    endgame, proven = Endgame(seat, deadline), []
    for move in query.candidates(rules.moves(position)):
        line, scores = endgame.line(position, move)
        proven.append(exactly(move, win_shares(scores)[seat], margin(scores, seat), line))
    return sorted(proven, key=lambda hinted: standing(hinted.win, hinted.margin, query.objective))


def _explain(position: DominoPosition, hand: tuple[Domino, ...], move: Move) -> str:
    score = quick_score(hand)
    if move.tile:
        change = gain(hand, move.tile)
        effect = f"{'raises' if change > 0 else 'lowers'} the hand from {score} to {score + change}"
        offer = ", and lets a rival take it" if move.verb == "discard" and position.wall_size else ""
        return (effect if change else f"leaves the hand at {score}") + offer
    if move.verb == "keep":
        return f"keeps the hand at {score}" + (", and offers the rivals nothing" if position.wall_size else "")
    mean = fmean(gain(hand, tile) for tile in position.unseen)
    return f"an unseen tile adds {mean:.1f} on average" + (
        ", and this one ends the game" if position.wall_size == 1 else ""
    )


def _helpful(position: DominoPosition, hand: tuple[Domino, ...]) -> list[HelpfulTile]:
    unseen, wall = position.unseen, position.wall_size
    tiles = (HelpfulTile(str(tile), gain(hand, tile), 1 / len(unseen), wall / len(unseen)) for tile in unseen if wall)
    return sorted((tile for tile in tiles if tile.gain > 0), key=lambda tile: -tile.gain)


def advise(position: DominoPosition, query: Query, deadline: Deadline) -> Advice[Move]:
    seat = position.to_move
    assert seat is not None
    position = rules.deduce(position)
    hand, proven = position.hand_of(seat), None
    reasons = {move: _explain(position, hand, move) for move in rules.moves(position)}
    helpful = _helpful(position, hand)
    if is_open(position):
        with suppress(OutOfTimeError):
            proven = _proven(position, seat, query, deadline.share(PROOF_SHARE))
    ranked, spent = (proven, 0) if proven else sampled(position, query, deadline)
    return Advice(
        [replace(rated, why=reasons[rated.move]) for rated in ranked[: query.top]],
        DominoHint(
            status="proven" if proven else "estimated", playouts=spent, score=quick_score(hand), helpful=helpful
        ),
    )
