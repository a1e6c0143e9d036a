"""The benchmark cases for grouping a domino hand."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from kibitz.games.domino.mip import mip_score
from kibitz.kernels.domino.scoring import best_scores, pack_hand
from kibitz.kit.benchmark import Case, Done
from kibitz_models.domino.partition import best_grouping
from kibitz_models.domino.scoring import STANDARD, ScoreTable, largest_suit_first
from kibitz_models.domino.tiles import Domino, full_set

# The standard table, and ten points for each tile past the seventh.
WIDE_TABLE = ScoreTable((*STANDARD.groups, *range(80, 140, 10)))
HAND_REPEATS = 200  # The kernel is too quick to time on one hand.


def _hands(highest: int) -> list[list[Domino]]:
    tiles, chooser = full_set(highest), random.Random(highest)
    return [sorted(chooser.sample(tiles, len(tiles) // 2)) for _ in range(40 if highest == 6 else 8)]


def _kernel_grouping(hands: list[list[Domino]]) -> Done:
    packed = np.tile([pack_hand(hand) for hand in hands], HAND_REPEATS)
    return Done(len(packed), float(best_scores(packed).mean()))


def _cases() -> Iterator[Case]:
    for highest in (6, 9, 12):
        grouping = partial(Case, f"grouping, double-{highest}", unit="hands", inputs=partial(_hands, highest))
        yield grouping(name="CP-SAT", run=lambda hand: Done(score=best_grouping(hand, WIDE_TABLE).grouping.score))
        yield grouping(name="SCIP", run=lambda hand: Done(score=mip_score(hand, WIDE_TABLE)))
        yield grouping(name="greedy", run=lambda hand: Done(score=largest_suit_first(hand, WIDE_TABLE).score))
        if highest == 6:
            yield grouping(name="kernel", inputs=lambda: [_hands(6)], run=_kernel_grouping)


CASES = list(_cases())
