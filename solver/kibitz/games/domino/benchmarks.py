"""The benchmark cases for grouping a domino hand."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean

import numpy as np

from kibitz.games.domino.commands import score_hands
from kibitz.games.domino.families import level_table
from kibitz.games.domino.splits import PileSolver
from kibitz.kernels.domino.scoring import best_scores
from kibitz.kernels.structs import Ints
from kibitz.kit.benchmark import Case, Done
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.scoring import largest_suit_first
from kibitz_models.domino.tiles import DOUBLE_SIX, TILES, Domino, full_set

HAND_REPEATS = 200  # The kernel is too quick to time on one hand.
MANY_HANDS = 50_000
WIDE_TABLE = level_table(12)


def hands_of(highest: int) -> list[list[Domino]]:
    """Each is half of the set."""
    tiles, chooser = full_set(highest), random.Random(highest)
    return [sorted(chooser.sample(tiles, len(tiles) // 2)) for _ in range(40 if highest == DOUBLE_SIX else 8)]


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
