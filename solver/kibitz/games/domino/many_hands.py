"""The scores of many hands, read and scored a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kibitz.games.domino.groupings import HandScores, given_hand
from kibitz.games.domino.splits import PileSolver, best_split
from kibitz.kernels.domino.scoring import SUITS, best_scores
from kibitz.kernels.structs import Ints
from kibitz_models.deadline import Deadline
from kibitz_models.domino.best import pack_hand
from kibitz_models.domino.scoring import STANDARD, ScoreTable
from kibitz_models.domino.tiles import DOUBLE_SIX, Domino, read_hand
from kibitz_models.errors import ImpossibleError, UnreadableError, located

BATCH, PILES_BATCH = 8192, 256  # Some milliseconds of the kernel, so that Ctrl-C is seen.
_TILE_BITS = np.array([pack_hand([Domino(*sorted(pips))]) for pips in product(range(SUITS), repeat=2)])
Hand = tuple[Domino, ...]


def _hands_in(hands: Iterable[object], highest: int, first: int = 0) -> Iterator[Hand]:
    for index, hand in enumerate(hands, first):
        try:
            yield read_hand(given_hand(hand), "", highest)
        except ValueError:
            with located("hands", index):  # Entered only now, since it costs as much as reading a hand.
                raise


def _packed(hands: Iterable[object], highest: int) -> Iterator[Ints]:
    masks = map(pack_hand, _hands_in(hands, highest))
    while len(batch := np.fromiter(islice(masks, BATCH), np.int64)):
        yield batch


def _packed_pips(hands: NDArray[np.integer[Any]], highest: int) -> Iterator[Ints]:
    for first in range(0, len(hands), BATCH):
        pips = hands[first : first + BATCH]
        if pips.size and pips.min() >= 0 and pips.max() <= highest:
            masks = np.bitwise_or.reduce(_TILE_BITS[pips[..., 0] * SUITS + pips[..., 1]], axis=1)
            if (np.bitwise_count(masks) == pips.shape[1]).all():
                yield masks
                continue
        yield np.fromiter(map(pack_hand, _hands_in(pips, highest, first)), np.int64)  # It names the fault.


def _is_pips(hands: object) -> bool:
    if not isinstance(hands, np.ndarray) or hands.dtype.kind in "UO":
        return False
    if hands.dtype.kind not in "iu" or hands.ndim != 3 or hands.shape[2] != 2:
        cause = f"an array should hold whole numbers as (hands, tiles, 2), not {hands.dtype} as {hands.shape}"
        raise UnreadableError("hands", cause)
    return True


def _covered(hands: Iterator[Hand], table: ScoreTable) -> Iterator[Hand]:
    for index, hand in enumerate(hands):
        try:
            table.check_covers(hand)
        except ImpossibleError as error:
            raise ImpossibleError(("hands", index), error.words) from None
        yield hand


def _any_scores(hands: Iterator[Hand], table: ScoreTable, seconds: float) -> HandScores:
    solver, stop = PileSolver(table), Deadline()
    scores, unproven = list[int](), []
    while batch := list(islice(hands, PILES_BATCH)):
        for hand, score in zip(batch, solver.quick_scores(batch), strict=True):
            stop.check()
            if score is None and (score := solver.score(hand)) is None:
                best = best_split(hand, table, seconds)
                score = best.grouping.score
                unproven += [len(scores)] * (best.status != "optimal")
            scores.append(score)
    return HandScores("feasible" if unproven else "optimal", scores, unproven or None)


def scores_of(hands: Any, highest: int, table: ScoreTable, seconds: float) -> HandScores:
    if isinstance(hands, str | bytes | Mapping) or not isinstance(hands, Iterable):
        raise UnreadableError("hands", "should be a list of hands")
    pack = _packed_pips if _is_pips(hands) else _packed
    if table != STANDARD or highest > DOUBLE_SIX:
        read = _hands_in(hands, highest)
        return _any_scores(read if highest + 1 in table.sizes else _covered(read, table), table, seconds)
    batches = (best_scores(masks).tolist() for masks in pack(hands, highest))  # type: ignore[arg-type]
    return HandScores("optimal", list(chain.from_iterable(batches)))
