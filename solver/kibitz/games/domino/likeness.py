"""One key for all the hands that a renaming of the suits makes equal. Banks store it, so it must never change."""

from functools import cache
from itertools import permutations

import numpy as np

from kibitz.games.domino.choosing import Hand
from kibitz.kernels.structs import Ints
from kibitz_models.domino.scoring import by_suit
from kibitz_models.domino.tiles import DOUBLE_SIX, TILES, Domino


@cache
def _renamings() -> Ints:
    """For each renaming of the suits, the bit of the tile that each tile becomes."""
    index = {tile: place for place, tile in enumerate(TILES)}
    return np.array(
        [[1 << index[Domino(*sorted((new[a], new[b])))] for a, b in TILES] for new in permutations(range(7))]
    )


def _least_renaming(hand: Hand, colours: dict[int, int]) -> list[tuple[int, ...]]:
    """Suits are told apart by the suits that they meet. Where that leaves some alike, each is tried as the first."""
    while True:
        meetings = {
            suit: (colours[suit], *sorted(-1 if a == b else colours[a + b - suit] for a, b in tiles))
            for suit, tiles in by_suit(hand).items()
        }
        ranked, known = sorted(meetings.values()), len(set(colours.values()))
        colours = {suit: ranked.index(met) for suit, met in meetings.items()}
        if len(set(ranked)) == known:
            break
    if known == len(colours):
        return sorted(tuple(sorted(map(colours.__getitem__, tile))) for tile in hand)
    shared = next(rank for rank, met in enumerate(ranked) if ranked.count(met) > 1)
    return min(_least_renaming(hand, colours | {suit: -1}) for suit in colours if colours[suit] == shared)


def likeness_of(hand: Hand) -> str:
    """Up to seven suits, every renaming is tried. More have too many."""
    ranks = {suit: rank for rank, suit in enumerate(by_suit(hand))}
    if len(ranks) > DOUBLE_SIX + 1:
        return str(_least_renaming(hand, dict.fromkeys(ranks, 0)))
    return str(_renamings()[:, [TILES.index(Domino(ranks[low], ranks[high])) for low, high in hand]].sum(axis=1).min())
