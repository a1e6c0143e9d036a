"""Hirmu hints: an equilibrium where both hands are known, and sampling before that."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from kibitz.games.hirmu.mixed import solved_hint
from kibitz.kernels.hirmu.playouts import playouts
from kibitz.kernels.hirmu.state import pack, pack_deck, pack_move
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.halving import rank_by_sampling
from kibitz.search.native import native_sampler
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.errors import ImpossibleError
from kibitz_models.hirmu import rules
from kibitz_models.hirmu.equilibrium import open_state
from kibitz_models.hirmu.game import Hirmu
from kibitz_models.hirmu.odds import trick_odds
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import describe_play
from kibitz_models.pieces import listed

PROOF_SHARE = 0.9


def sampled(position: HirmuPosition, query: Query, deadline: Deadline) -> tuple[list[Rated[Move]], int]:
    moves, deck = query.candidates(rules.moves(position)), pack_deck(position.deck, position.compare)
    packed = np.array([pack_move(position, move) for move in moves])
    return rank_by_sampling(
        moves, native_sampler(playouts, pack(position), packed, query.seed, lambda: (deck,)), query, deadline
    )


@cache
def warm_up() -> None:
    sampled(Hirmu().start(2, SeededChance(0), {}), Query(playouts=1), Deadline())


def _with_odds(position: HirmuPosition, hand: tuple[str, ...], rated: Rated[Move]) -> Rated[Move]:
    move = rated.move
    odds = trick_odds(position, move)
    play = describe_play(position.ranking(move.attribute), listed(move.cards) or hand)
    against = "" if position.mode == "one-card" else " against cards laid at random"
    why = f"{play} takes this trick {'' if odds.exact else 'about '}{odds.chance:.0%} of the time{against}"
    return replace(rated, trick=odds.chance, why=why)


def advise(position: HirmuPosition, query: Query, deadline: Deadline) -> Advice[Move]:
    seat = position.to_move
    assert seat is not None
    if not (hand := position.hand_of(seat)):
        raise ImpossibleError(("players", seat, "hand"), "turn up the leader's top card, and list it here")
    if state := open_state(position):
        with suppress(OutOfTimeError):
            return solved_hint(position, state, query, deadline.share(PROOF_SHARE))
    moves = rules.moves(position)
    # Counting the odds takes time too: one move shows how much to keep back.
    timing = Deadline()
    trick_odds(position, moves[0])
    ranked, spent = sampled(position, query, deadline.sooner(timing.elapsed * min(query.top, len(moves))))
    shown = [_with_odds(position, hand, rated) for rated in ranked[: query.top]]
    return Advice(shown, Hint(status="estimated", playouts=spent))
