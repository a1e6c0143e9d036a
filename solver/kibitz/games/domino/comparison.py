"""What tells two domino moves apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, permutations, product

from kibitz.games.domino.endgame import quick_score
from kibitz.games.domino.reasons import gain, mean_gain
from kibitz.search.advice import Rated
from kibitz.search.comparison import Comparison, Trait, Traits, how_often
from kibitz_models.domino.history import replay
from kibitz_models.domino.rules import DominoPosition, Move, deduce
from kibitz_models.domino.tiles import DOUBLE_SIX, TILES, Domino
from kibitz_models.errors import counted
from kibitz_models.history import Turn
from kibitz_models.words import Piece, Words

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
        self._view = deduce(replay(view, history)[-1])
        self._hand = self._view.hand_of(view.to_move or 0)
        self._renamings = list(_renamings(self._view, history))

    def likeness(self, move: Move) -> Hashable:
        return move.tile and min(_renamed(move.tile, renaming) for renaming in self._renamings)

    def name(self, move: Move) -> Words:
        if move.tile:
            return "taking " if move.verb == "take" else "discarding ", Piece(str(move.tile))
        return ("a draw from the wall" if move.verb == "wall" else "keeping all",)

    def spent(self, move: Move) -> Sequence[Piece]:
        return (Piece(str(move.tile)),) if move.verb == "discard" else ()

    def _score(self, move: Move) -> Trait:
        score = quick_score(self._hand)
        if move.verb == "wall":
            mean = score + mean_gain(self._hand, self._view)
            return Trait(f"leaves your hand at {mean:.1f} on average", f"{mean:.1f} on average", mean)
        score += gain(self._hand, move.tile) if move.tile else 0
        return Trait(f"leaves your hand at {score}", str(score), score)

    def _prospects(self, tile: Domino, is_taken: bool) -> Trait:
        """How many unseen tiles share a suit with the tile, and so could join it in a group."""
        count = sum(any(suit in unseen for suit in tile.suits) for unseen in self._view.unseen)
        verb = "gains" if is_taken else "lets go of"
        return Trait(
            f"{verb} a tile that shares a suit with {counted(count, 'unseen tile')}",
            str(count),
            count if is_taken else -count,
        )

    def _share(self, wall: int) -> Trait:
        """With so many tiles left in the wall after the move, if no other discard is taken."""
        own = wall // len(self._view.players)
        return Trait(
            f"brings you {counted(1 + own, 'more tile')} and your rivals {wall - own}, if the rest come from the wall",
            f"{1 + own} and {wall - own}",
            own - (wall - own),
        )

    def traits(self, rated: Rated[Move]) -> Traits:
        move, wall = rated.move, self._view.wall_size
        traits = {"score": self._score(move)}
        if self._view.phase == "draw":
            traits["share"] = self._share(wall - (move.verb == "wall"))
        elif wall and rated.sequel:
            traits["rival"] = how_often(
                "hands a rival a tile", rated.sequel.rival, rated.sequel.playouts, is_good=False
            )
        if self._view.phase == "discard":
            held = len(self._hand) - (move.verb == "discard")
            traits["held"] = Trait(f"leaves you {counted(held, 'tile')} to build on", str(held), held if wall else 0)
        if wall and move.tile:
            traits["prospects"] = self._prospects(move.tile, is_taken=move.verb == "take")
        return traits
