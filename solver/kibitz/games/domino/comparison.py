"""What tells two domino moves apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, permutations, product

from kibitz.games.domino import reasons
from kibitz.search.advice import Figures, Rated
from kibitz.search.comparison import Comparison, Contrast
from kibitz_models.domino.history import replay
from kibitz_models.domino.rules import DominoPosition, Move, deduce
from kibitz_models.domino.tiles import DOUBLE_SIX, TILES, Domino
from kibitz_models.history import Turn
from kibitz_models.words import Piece, Words, worded

Renaming = dict[int, int]


def _renamed(tile: Domino, renaming: Renaming) -> Domino:
    return Domino(*sorted((renaming[tile.low], renaming[tile.high])))


def _renamings(view: DominoPosition, history: Sequence[Turn[Move]]) -> Iterator[Renaming]:
    """The ways to rename the suits that leave every tile where it is, with the past that it has."""
    piles = [view.dead, *(pile for p in view.players for pile in (p.named, p.known, (p.discard,)))]
    piles += [(turn.move.tile,) for turn in history if turn.move.tile]
    places = {tile: tuple(index for index, pile in enumerate(piles) if tile in pile) for tile in TILES}
    alike = defaultdict(list)
    for suit in range(DOUBLE_SIX + 1):
        alike[tuple(sorted((len(tile.suits), places[tile]) for tile in TILES if suit in tile))].append(suit)
    for orders in product(*map(permutations, alike.values())):
        renaming = dict(zip(chain(*alike.values()), chain(*orders), strict=True))
        if all(places[_renamed(tile, renaming)] == places[tile] for tile in view.named):
            yield renaming


class DominoComparison(Comparison[Move]):
    def __init__(self, view: DominoPosition, history: Sequence[Turn[Move]]) -> None:
        view = deduce(replay(view, history)[-1])
        self._hand, self._renamings = reasons.Hand(view), list(_renamings(view, history))

    def likeness(self, move: Move) -> Hashable:
        return move.tile and min(_renamed(move.tile, renaming) for renaming in self._renamings)

    def name(self, move: Move) -> Words:
        names = {"take": "taking {tile}", "discard": "discarding {tile}", "wall": "a draw from the wall"}
        return worded(names.get(move.verb, "keeping all"), tile=Piece(str(move.tile)))

    def figures(self, rated: Rated[Move]) -> Figures:
        move, score = rated.move, self._hand.score_after(rated.move)
        figures = {"your score after it": f"{score:.1f} on average" if move.verb == "wall" else f"{score:g}"}
        if move.verb in ("wall", "take"):
            own, rivals = self._hand.tiles_to_come(move)
            figures |= {"tiles to come for you": str(own), "tiles to come for rivals": str(rivals)}
        elif rated.sequel:
            figures["a rival takes your discard"] = f"{rated.sequel.rival:.0%}"
        return {topic: (figure,) for topic, figure in figures.items()}

    def contrasts(self, better: Rated[Move], worse: Rated[Move]) -> Iterator[Contrast]:
        return reasons.contrasts(self._hand, better, worse)
