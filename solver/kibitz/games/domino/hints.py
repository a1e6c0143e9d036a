"""Domino hints, for the draw and for the discard."""

import math
from contextlib import suppress
from dataclasses import replace

from kibitz.games.domino.answers import DominoHint, HelpfulTile
from kibitz.games.domino.endgame import Endgame, gain, is_open, quick_score
from kibitz.games.domino.last_rounds import MOST_WORLDS, RIVAL_SHARES, LastRounds, world_count
from kibitz.games.domino.sampling import SHORTLIST, Search
from kibitz.kernels.domino.scoring import score_hands
from kibitz.kernels.domino.search import add_likelihoods, add_playouts, add_priors, first_impressions, play_on
from kibitz.kernels.domino.weights import network_for
from kibitz.kernels.entries import load
from kibitz.kernels.worlds import resample
from kibitz.search.advice import Advice, Hint, Rated, exactly
from kibitz.search.doubt import doubted
from kibitz.search.fit import fitted
from kibitz.search.query import Query, in_order
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.domino import rules
from kibitz_models.domino.rules import DominoPosition, Move
from kibitz_models.domino.tiles import Domino
from kibitz_models.game import margin, win_shares

PROOF_SHARE = 0.8
PLAYOUTS_A_SECOND = 15_000  # In the last rounds, on one core.
THOROUGH_PLAYOUTS = 40_000  # What the page's longest hint affords.
EVERY_DEAL_PLAYED = "every deal was played out, against rivals who mostly play as Kibitz's network does"
SOLVED = f"{EVERY_DEAL_PLAYED}, with your best choices to the end"
DOUBT = 0.03


def warm_up() -> None:
    load(first_impressions, add_priors, add_likelihoods, resample, add_playouts, play_on, score_hands)
    network_for(2)


def _proven(position: DominoPosition, query: Query, deadline: Deadline) -> list[Rated[Move]]:
    seat = position.to_move or 0
    endgame, proven = Endgame(seat, deadline), []
    for move in query.candidates(rules.moves(position)):
        line, scores = endgame.line(position, move)
        proven.append(exactly(move, win_shares(scores)[seat], margin(scores, seat), line))
    return in_order(proven, query.objective)


def _helpful(position: DominoPosition, hand: tuple[Domino, ...]) -> list[HelpfulTile]:
    unseen, wall = position.unseen, position.wall_size
    tiles = (HelpfulTile(str(tile), gain(hand, tile), 1 / len(unseen), wall / len(unseen)) for tile in unseen if wall)
    return sorted((tile for tile in tiles if tile.gain > 0), key=lambda tile: -tile.gain)


def _estimated(search: Search, query: Query, deadline: Deadline) -> Advice[Move]:
    position, spent = search.position, 0
    moves = len(query.shortlist(query.candidates(rules.moves(position)), SHORTLIST))
    playouts = world_count(position) * len(RIVAL_SHARES) * moves
    allowed = query.playouts and max(query.playouts, query.thorough * THOROUGH_PLAYOUTS)
    affordable = min(allowed or math.inf, deadline.remaining * PLAYOUTS_A_SECOND)
    if world_count(position) <= MOST_WORLDS and playouts <= affordable:
        ending = LastRounds(search, replace(query, playouts=allowed), deadline.share(PROOF_SHARE))
        if ranked := ending.ranked():
            reason = SOLVED if ending.is_complete else EVERY_DEAL_PLAYED
            return Advice(ranked, Hint(status="estimated", playouts=ending.playouts, reason=reason))
        spent = ending.playouts
    ranked, sampled = search.sampled(query, deadline)
    return Advice(ranked, Hint(status="estimated", playouts=spent + sampled))


def _found(search: Search, query: Query, deadline: Deadline) -> Advice[Move]:
    position = search.position
    if is_open(position):
        with suppress(OutOfTimeError):
            return Advice(_proven(position, query, deadline.share(PROOF_SHARE)), Hint(status="proven"))
    found = _estimated(search, query, deadline)
    moves = (doubted(fitted(rated, len(position.players)), DOUBT) for rated in found.moves)
    return Advice(in_order(moves, query.objective), found.summary)


def advise(view: DominoPosition, query: Query, deadline: Deadline) -> Advice[Move]:
    search = Search(view, query.history, query.weights)
    position = search.position
    hand = position.hand_of(position.to_move or 0)
    helpful = _helpful(position, hand)
    found = _found(search, query, deadline)
    return Advice(
        query.shown(found.moves),
        DominoHint(**vars(found.summary), score=quick_score(hand), helpful=helpful),
    )
