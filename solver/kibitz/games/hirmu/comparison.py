"""What tells two Hirmu plays apart."""

from collections.abc import Hashable, Sequence

from kibitz.search.advice import Rated
from kibitz.search.comparison import Comparison, Trait, Traits, how_often
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import describe_play, together
from kibitz_models.history import Turn
from kibitz_models.pieces import listed
from kibitz_models.words import Piece, Words


def likeness(view: HirmuPosition, move: Move) -> Hashable:
    """Cards that differ only in name are alike. A special that is turned up wins on any attribute."""
    cards = [view.deck.by_name[name] for name in listed(move.cards) or view.hand_of(view.to_move or 0)]
    if view.mode == "one-card":
        return None if cards and cards[0].special else move.attribute
    by_numbers, clans_count = view.compare == "numbers", view.mode == "clan"
    faces = ((c.special, clans_count and (c.clan or ""), c.values if by_numbers else c.symbols) for c in cards)
    return move.attribute, *sorted(faces)


class HirmuComparison(Comparison[Move]):
    def __init__(self, view: HirmuPosition, history: Sequence[Turn[Move]]) -> None:
        self._view = view

    def likeness(self, move: Move) -> Hashable:
        return likeness(self._view, move)

    def name(self, move: Move) -> Words:
        cards = together(listed(move.cards))
        return (*cards, f" on {move.attribute}") if cards and move.attribute else cards or (str(move.attribute),)

    def spent(self, move: Move) -> Sequence[Piece]:
        return [Piece(name) for name in listed(move.cards)]

    def traits(self, rated: Rated[Move]) -> Traits:
        move, traits = rated.move, {}
        if rated.sequel:
            traits["trick"] = how_often("takes this trick", rated.sequel.own, rated.sequel.playouts, is_good=True)
        elif rated.trick is not None:
            traits["trick"] = Trait(
                f"takes this trick {rated.trick:.0%} of the time", f"{rated.trick:.0%}", rated.trick
            )
        if move.attribute:
            traits["attribute"] = Trait(f"names {move.attribute}")
        cards = listed(move.cards) or self._view.hand_of(self._view.to_move or 0)
        play = describe_play(self._view.ranking(move.attribute), cards)
        return traits | {"play": Trait(f"plays {play}", play)}
