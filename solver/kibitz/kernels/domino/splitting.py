"""The first best split of a double-six hand under the standard table, in the order in which all of them are listed.

A split lists its groups from the largest down, and splits compare by each group's suit and then its tiles. So groups
are tried in that order, and one is kept only if `best_score` says that the rest can still make up the score.
"""

import numpy as np

from kibitz.kernels.bits import count_bits
from kibitz.kernels.domino.scoring import CEILING, COST, POINTS, SUIT_TILES, SUITS, TILE_COUNT, best_score
from kibitz.kernels.jit import inlined, kernel
from kibitz.kernels.types import Ints, Records

MOST_GROUPS = TILE_COUNT // 2


def _groups_in_order() -> Ints:
    groups: list[int] = []
    for tiles in SUIT_TILES.tolist():
        bits = [1 << index for index in range(TILE_COUNT) if tiles & (1 << index)]
        subsets = ([bit for place, bit in enumerate(bits) if chosen & (1 << place)] for chosen in range(1 << SUITS))
        groups += (sum(subset) for subset in sorted(subsets) if len(subset) > 1)
    return np.array(groups)


GROUPS = _groups_in_order()


@inlined
def _may_follow(group: int, previous: int) -> bool:
    size, before = count_bits(GROUPS[group]), count_bits(GROUPS[previous])
    return size < before or (size == before and group > previous)


@kernel
def first_best_split(hand: int, chosen: Ints, stack: Records) -> int:
    """Fills `chosen` with indexes into GROUPS, and returns how many there are."""
    needed, depth, group = best_score(hand, stack), 0, 0
    while needed != -COST[count_bits(hand)]:
        if group == len(GROUPS):  # The last choice was a group of some best split, but not its largest.
            depth -= 1
            group = chosen[depth]
            hand, needed = hand | GROUPS[group], needed + POINTS[count_bits(GROUPS[group])]
        elif (GROUPS[group] & ~hand) == 0 and (depth == 0 or _may_follow(group, chosen[depth - 1])):
            rest, size = hand ^ GROUPS[group], count_bits(GROUPS[group])
            still_needed = needed - POINTS[size]
            if CEILING[count_bits(rest), size] >= still_needed and best_score(rest, stack) == still_needed:
                chosen[depth] = group
                hand, needed, depth, group = rest, still_needed, depth + 1, -1
        group += 1
    return depth
