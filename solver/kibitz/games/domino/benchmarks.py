"""The benchmark cases for grouping a domino hand."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from kibitz.games.domino.mip import mip_score
from kibitz.games.domino.problems import WIDE_TABLE, hands_of
from kibitz.games.domino.splits import PileSolver
from kibitz.kernels.domino.scoring import best_scores, pack_hand
from kibitz.kit.benchmark import Case, Done
from kibitz_models.domino.partition import best_grouping
from kibitz_models.domino.scoring import largest_suit_first
from kibitz_models.domino.tiles import Domino

HAND_REPEATS = 200  # The kernel is too quick to time on one hand.


def _kernel_grouping(hands: list[list[Domino]]) -> Done:
    packed = np.tile([pack_hand(hand) for hand in hands], HAND_REPEATS)
    return Done(len(packed), float(best_scores(packed).mean()))


def _cases() -> Iterator[Case]:
    for highest in (6, 9, 12):
        grouping = partial(Case, f"grouping, double-{highest}", unit="hands", inputs=partial(hands_of, highest))
        yield grouping(name="CP-SAT", run=lambda hand: Done(score=best_grouping(hand, WIDE_TABLE).grouping.score))
        yield grouping(name="SCIP", run=lambda hand: Done(score=mip_score(hand, WIDE_TABLE)))
        yield grouping(name="greedy", run=lambda hand: Done(score=largest_suit_first(hand, WIDE_TABLE).score))
        yield grouping(name="any-table kernel", run=lambda hand: Done(score=PileSolver(WIDE_TABLE).score(hand)))
        if highest == 6:
            yield grouping(name="kernel", inputs=lambda: [hands_of(6)], run=_kernel_grouping)


CASES = list(_cases())
