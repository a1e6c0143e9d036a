"""The benchmark cases for grouping a domino hand."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

import numpy as np

from kibitz.games.domino.commands import score_hands
from kibitz.games.domino.mip import mip_score
from kibitz.games.domino.problems import WIDE_TABLE, hands_of
from kibitz.games.domino.splits import PileSolver
from kibitz.kernels.domino.scoring import best_scores
from kibitz.kernels.structs import Ints
from kibitz.kit.benchmark import Case, Done
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.partition import best_grouping
from kibitz_models.domino.scoring import largest_suit_first
from kibitz_models.domino.tiles import TILES, Domino

HAND_REPEATS = 200  # The kernel is too quick to time on one hand.
MANY_HANDS = 50_000


def _kernel_grouping(hands: list[list[Domino]]) -> Done:
    return _bare_scores(np.tile([pack_hand(hand) for hand in hands], HAND_REPEATS))


def _many_hands() -> Ints:
    """All different: on hands that repeat, the processor learns the kernel's branches."""
    shuffles = np.random.default_rng(6).random((MANY_HANDS, len(TILES))).argsort(axis=1)
    return shuffles[:, : len(TILES) // 2]


def _bare_scores(masks: Ints) -> Done:
    return Done(len(masks), float(best_scores(masks).mean()))


def _cases() -> Iterator[Case]:
    for highest in (6, 9, 12):
        grouping = partial(Case, f"grouping, double-{highest}", unit="hands", inputs=partial(hands_of, highest))
        yield grouping(name="CP-SAT", run=lambda hand: Done(score=best_grouping(hand, WIDE_TABLE).grouping.score))
        yield grouping(name="SCIP", run=lambda hand: Done(score=mip_score(hand, WIDE_TABLE)))
        yield grouping(name="greedy", run=lambda hand: Done(score=largest_suit_first(hand, WIDE_TABLE).score))
        yield grouping(name="any-table kernel", run=lambda hand: Done(score=PileSolver(WIDE_TABLE).score(hand)))
        if highest == 6:
            yield grouping(name="kernel", inputs=lambda: [hands_of(6)], run=_kernel_grouping)
    many = partial(Case, "scoring many hands", unit="hands")
    yield many(name="bare kernel", inputs=lambda: [(1 << _many_hands()).sum(axis=1)], run=_bare_scores)
    yield many(
        name="score_hands",
        inputs=lambda: [np.array(TILES)[_many_hands()]],
        run=lambda pips: Done(len(pips), fmean(score_hands(pips).scores)),
    )


CASES = list(_cases())
