"""What may be laid together, and who takes a trick."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from kibitz_models.errors import IllegalMoveError, quoted
from kibitz_models.hirmu.deck import Compare, Deck, plain_number
from kibitz_models.words import Piece, Words, joined, worded

Cards = tuple[str, ...]
MOST_TOGETHER = 5


@dataclass(frozen=True)
class Ranking:
    """How plays compare once an attribute is named."""

    deck: Deck
    compare: Compare
    attribute: str

    @property
    def order(self) -> tuple[str, ...]:
        """The named attribute, then the tie-breaks, wrapping round."""
        first = self.deck.attributes.index(self.attribute)
        return self.deck.attributes[first:] + self.deck.attributes[:first]

    def total(self, cards: Cards, attribute: str) -> int:
        index, faces = self.deck.attributes.index(attribute), map(self.deck.by_name.__getitem__, cards)
        return sum((card.values if self.compare == "numbers" else card.symbols)[index] for card in faces)

    def strength(self, cards: Cards) -> tuple[int, ...]:
        """The greater takes the trick. Specials are above all creatures, and equal to each other."""
        return _strength(self, cards)


@lru_cache(maxsize=50_000)
def _strength(ranking: Ranking, cards: Cards) -> tuple[int, ...]:
    if ranking.deck.by_name[cards[0]].special:
        return (1,)
    lowest = ranking.deck.lowest_wins
    return (0, *(ranking.total(cards, name) * (-1 if name in lowest else 1) for name in ranking.order))


def check_together(deck: Deck, cards: Cards) -> None:
    for name in cards[1:]:
        for loner in (cards[0], name):
            if deck.by_name[loner].clan is None:
                raise IllegalMoveError("", f"{quoted(loner)} has no clan, so it is played alone")
        if deck.by_name[name].clan != deck.by_name[cards[0]].clan:
            raise IllegalMoveError("", f"{quoted(cards[0])} and {quoted(name)} are not of one clan")


def by_clan(deck: Deck, cards: Sequence[str]) -> list[list[str]]:
    """A card without a clan is a group of its own."""
    groups: dict[str | int, list[str]] = {}
    for index, name in enumerate(cards):
        groups.setdefault(deck.by_name[name].clan or index, []).append(name)
    return list(groups.values())


def layable(deck: Deck, hand: Sequence[str], most: int) -> list[Cards]:
    """Each card, and each set of up to `most` of one clan. Copies make repeats."""
    groups = by_clan(deck, hand)
    return [cards for count in range(1, most + 1) for group in groups for cards in combinations(group, count)]


def winner_of(ranking: Ranking, plays: Sequence[Cards]) -> int | None:
    """None for a full tie. A seat with no cards takes no part."""
    strengths = [ranking.strength(cards) if cards else () for cards in plays]
    best = max(strengths)
    return strengths.index(best) if strengths.count(best) == 1 else None


def together(cards: Cards) -> Words:
    return joined("+", map(Piece, cards))


def explain(ranking: Ranking, plays: Sequence[Cards]) -> tuple[str | None, Words]:
    """What decided the trick (an attribute, `special`, or None for a full tie), and a sentence on it."""
    first, second, *_ = sorted(filter(None, plays), key=ranking.strength, reverse=True)
    best, next_best = together(first), together(second)
    if ranking.strength(first) == ranking.strength(second):
        if ranking.deck.by_name[first[0]].special:
            sentence = "{best} and {other} are both specials, so everyone keeps what they played"
        else:
            sentence = "{best} and {other} tie on every attribute, so everyone keeps what they played"
        return None, worded(sentence, best=best, other=next_best)
    if ranking.deck.by_name[first[0]].special:
        return "special", worded("{best} is a special, which beats any creatures", best=best)
    tied = next(i for i, name in enumerate(ranking.order) if ranking.total(first, name) != ranking.total(second, name))
    decider = ranking.order[tied]
    ours, theirs = (plain_number(ranking.total(cards, decider)) for cards in (first, second))
    sentence = {
        (False, False): "{best} beats {other} on {decider}, {ours} to {theirs}",
        (False, True): "{best} beats {other} on {decider}, {ours} to {theirs} (lowest wins)",
        (True, False): "after a tie on {ties}, {best} beats {other} on {decider}, {ours} to {theirs}",
        (True, True): "after a tie on {ties}, {best} beats {other} on {decider}, {ours} to {theirs} (lowest wins)",
    }[tied > 0, decider in ranking.deck.lowest_wins]
    ties = " and ".join(ranking.order[:tied])
    return decider, worded(sentence, ties=ties, best=best, other=next_best, decider=decider, ours=ours, theirs=theirs)


def describe_play(ranking: Ranking, cards: Cards) -> str:
    if ranking.deck.by_name[cards[0]].special:
        return "a special"
    return f"{ranking.attribute} {plain_number(ranking.total(cards, ranking.attribute))}"
