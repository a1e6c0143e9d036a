"""What tells two Hirmu plays apart."""

from collections.abc import Hashable, Iterator, Sequence

from kibitz.games.hirmu import reasons
from kibitz.search.advice import Figures, Rated
from kibitz.search.comparison import Comparison, Contrast
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import describe_play, together
from kibitz_models.history import Turn
from kibitz_models.pieces import listed
from kibitz_models.words import Words, worded


def likeness(view: HirmuPosition, move: Move) -> Hashable:
    """Cards that differ only in name are alike. A special that is turned up wins on any attribute."""
    cards = [view.deck.by_name[name] for name in reasons.cards_of(view, move)]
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
        name = "{cards}" if not move.attribute else "{cards} on {attribute}" if cards else "naming {attribute}"
        return worded(name, cards=cards, attribute=move.attribute or "")

    def figures(self, rated: Rated[Move]) -> Figures:
        cards = reasons.cards_of(self._view, rated.move)
        figures = {"strength": describe_play(self._view.ranking(rated.move.attribute), cards)}
        if rated.trick is not None:
            figures["takes the trick"] = f"{rated.trick:.0%}"
        if rated.play is not None:
            figures["how often to play it"] = f"{rated.play:.0%}"
        return {topic: (figure,) for topic, figure in figures.items()}

    def contrasts(self, better: Rated[Move], worse: Rated[Move]) -> Iterator[Contrast]:
        return reasons.contrasts(self._view, better, worse)
