"""What tells two Quartex placements apart."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial

from kibitz.games.quartex import reasons
from kibitz.games.quartex.aftermath import Aftermath
from kibitz.games.quartex.symmetry import symmetries
from kibitz.search.advice import Figures, Rated
from kibitz.search.comparison import Comparison, Contrast
from kibitz_models.history import Turn
from kibitz_models.quartex import rules
from kibitz_models.quartex.board import Placement
from kibitz_models.quartex.rules import Move, QuartexPosition
from kibitz_models.words import Piece, Words


class QuartexComparison(Comparison[Placement]):
    def __init__(self, view: QuartexPosition, history: Sequence[Turn[Move]]) -> None:
        view = rules.deduce(rules.without_face_down(view))
        self._symmetries, self._after = symmetries(view, history), cache(partial(Aftermath, view))

    def likeness(self, move: Placement) -> Hashable:
        return min(symmetry(move) for symmetry in self._symmetries) if len(self._symmetries) > 1 else move

    def name(self, move: Placement) -> Words:
        return (move.piece,)

    def figures(self, rated: Rated[Placement]) -> Figures:
        after = self._after(rated.move)
        figures: Figures = {
            "tile used": (Piece(rated.move.tile),),
            "chips taken": (reasons.named(after.taken),),
            "points for you now": (f"{after.gain:+}",),
            "points off a rival": (str(after.rivals_loss),),
            "unseen tiles that score next": (str(after.unseen_takers),),
        }
        if sequel := rated.sequel:
            figures["a rival takes a chip next"] = (f"{sequel.rival:.0%}",)
            figures["you finish a corner next"] = (f"{sequel.own:.0%}",)
        return figures

    def contrasts(self, better: Rated[Placement], worse: Rated[Placement]) -> Iterator[Contrast]:
        yield from reasons.contrasts(self._after(better.move), self._after(worse.move))
        if better.sequel and worse.sequel:
            yield from reasons.likelihoods(better.sequel, worse.sequel)
