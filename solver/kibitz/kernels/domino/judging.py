"""Moves as the value network judges them."""

import math
from typing import Annotated, NamedTuple

from kibitz.kernels.bits import count_bits, lowest_bit, without_lowest
from kibitz.kernels.domino.features import ROW_COUNT, describe
from kibitz.kernels.domino.playouts import best_change, unseen_by
from kibitz.kernels.domino.rules import State, options
from kibitz.kernels.domino.scoring import Scorer, new_scorer, score_of
from kibitz.kernels.lanes import WIDTH
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs, evaluate
from kibitz.kernels.structs import Floats

MARGIN_WEIGHT = 0.03  # A point of margin, in log-odds of winning. It steers play once the result is clear.
SURE_ODDS = 12.0
UNSETTLED = 1000
DEAREST_DISCARD = 14  # One that costs the hand more points than this is not worth the network's time.


class Judge(NamedTuple):
    """The network, and one thread's room to ask it."""

    weights: Annotated[Floats, ROW_COUNT, WIDTH]
    scorer: Scorer
    inputs: Inputs


def new_judge(weights: Floats) -> Judge:
    return Judge(weights, new_scorer(), Inputs())


@inlined
def worth_of(odds: float, margin: float) -> float:
    return odds + MARGIN_WEIGHT * margin


@inlined
def _score_after_discard(hand: int, scorer: Scorer) -> int:
    return score_of(hand ^ best_change(hand, hand, float(score_of(hand, scorer)), scorer), scorer)


@inner
def _margin_left_to_rival(state: State, move: int, scorer: Scorer) -> int:
    """Of two players, the one who draws the last tile holds all that the other has not seen. That can settle it."""
    hand, rival = state.hands[state.mover] ^ move, 1 - state.mover
    theirs = unseen_by(state, state.mover) | state.known[rival]
    if count_bits(theirs) != state.sizes[rival] + 1:  # Some may be dead.
        return UNSETTLED
    to_beat = _score_after_discard(theirs, scorer)
    margin = score_of(hand, scorer) - to_beat
    if margin > 0 or not move:  # If no discard is offered, the rival must draw.
        return margin
    margin = _score_after_discard(hand, scorer) - to_beat
    return margin if margin < 0 else UNSETTLED


@inner
def judge_move(state: State, move: int, judge: Judge) -> tuple[float, float]:
    if state.wall_size == 1 and state.players == 2 and (move != 0) == state.drawing:  # A take, or a keep.
        margin = _margin_left_to_rival(state, move, judge.scorer)
        if margin != UNSETTLED:
            return SURE_ODDS * ((margin > 0) - (margin < 0)), float(margin)
    describe(state, move, judge.scorer, judge.inputs)
    return evaluate(judge.weights, judge.inputs)


@inner
def best_move(state: State, judge: Judge) -> tuple[int, float, float]:
    """The move that the network likes most, with its log-odds and margin."""
    best, tiles, hand = 0, options(state), state.hands[state.mover]
    best_odds, best_margin = judge_move(state, best, judge)
    least = -math.inf if state.drawing else score_of(hand, judge.scorer) - DEAREST_DISCARD
    while tiles:
        tile = 1 << lowest_bit(tiles)
        tiles = without_lowest(tiles)
        if score_of(hand ^ tile, judge.scorer) >= least:
            odds, margin = judge_move(state, tile, judge)
            if worth_of(odds, margin) > worth_of(best_odds, best_margin):
                best, best_odds, best_margin = tile, odds, margin
    return best, best_odds, best_margin


@inlined
def is_plain(state: State) -> bool:
    """There is no choice, or it is the game's last discard, for which only the score counts."""
    return not options(state) or not state.wall_size


@inner
def network_move(state: State, judge: Judge) -> int:
    if is_plain(state):
        hand = state.hands[state.mover]
        return best_change(hand, options(state), float(score_of(hand, judge.scorer)), judge.scorer)
    return best_move(state, judge)[0]
