"""How a deck's cards fare against each other, one against one."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

from kibitz_models.hirmu.deck import Compare, Deck
from kibitz_models.hirmu.trick import Ranking


@dataclass(frozen=True)
class CardOdds:
    """`odds` is, by attribute, the share of the other cards that it beats."""

    name: str
    best: str
    odds: dict[str, float]


@dataclass(frozen=True)
class DeckReport:
    cards: list[CardOdds]
    never_win: list[str]
    full_ties: list[list[str]]


def report_on(deck: Deck, compare: Compare) -> DeckReport:
    odds: dict[str, dict[str, float]] = {name: {} for name in deck.by_name}
    by_first = Ranking(deck, compare, deck.attributes[0])
    first_strengths = {name: by_first.strength((name,)) for name in odds}
    for index, attribute in enumerate(deck.attributes):
        # Tie-breaks wrap round, so naming another attribute only turns a card's values.
        strengths = {name: (rank, values[index:] + values[:index]) for name, (rank, *values) in first_strengths.items()}
        ladder = sorted(strengths[card.name] for card in deck.cards)
        for name, row in odds.items():
            row[attribute] = bisect_left(ladder, strengths[name]) / max(len(ladder) - 1, 1)
    equals = defaultdict(list)
    for card in deck.cards:
        equals[first_strengths[card.name]].append(card.name)
    return DeckReport(
        cards=[CardOdds(name, max(row, key=row.__getitem__), row) for name, row in odds.items()],
        never_win=[name for name, row in odds.items() if not any(row.values())],
        full_ties=[names for names in equals.values() if len(names) > 1],
    )
