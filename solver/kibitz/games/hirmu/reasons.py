"""What one play does better than another, in a player's words."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from kibitz.search.advice import Rated, Reason
from kibitz.search.comparison import Contrast
from kibitz_models.errors import counted
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Cards, describe_play
from kibitz_models.pieces import listed
from kibitz_models.words import Piece, Words

SPECIAL_STRENGTH = 1.5
LEAST_WEIGHT = 0.1  # In tricks.
MOST_COMPARED = 60  # Cards that stand for a large deck.


def cards_of(view: HirmuPosition, move: Move) -> Cards:
    """In the one-card game, the card that is turned up."""
    return listed(move.cards) or view.hand_of(view.to_move or 0)


def _pieces(cards: Cards) -> Words:
    return tuple(map(Piece, cards))


def _how_often(rated: Rated[Move]) -> str:
    """Only a solved ending shows that something is certain."""
    chance = _share_taken(rated)
    if chance in (0, 1) and rated.line is not None:
        return "every time" if chance else "0 times in 10"
    tenths = round(10 * chance)
    return {0: "less than once in 10", 1: "about once in 10", 10: "nearly every time"}.get(
        tenths, f"about {tenths} times in 10"
    )


def _odds(view: HirmuPosition, rated: Rated[Move], *, is_praise: bool) -> Reason:
    cards = cards_of(view, rated.move)
    if is_praise and view.deck.by_name[cards[0]].special:
        return Reason.of("a special beats every creature", _pieces(cards))
    sentence = ("" if rated.line is None else "against best play, ") + "{play} takes this trick {often}"
    play = describe_play(view.ranking(rated.move.attribute), cards)
    return Reason.of(sentence, _pieces(cards), play=play, often=_how_often(rated))


def _share_taken(rated: Rated[Move]) -> float:
    return rated.trick or 0


@lru_cache(maxsize=64)
def _forte(view: HirmuPosition, name: str) -> tuple[float, str]:
    """The share of the deck that a creature beats on its best attribute, and that attribute."""
    if view.deck.by_name[name].special:
        return SPECIAL_STRENGTH, ""
    others = view.deck.cards[:: 1 + len(view.deck.cards) // MOST_COMPARED]
    rankings = {attribute: view.ranking(attribute) for attribute in view.deck.attributes}
    return max(
        (fmean(r.strength((name,)) > r.strength((other.name,)) for other in others), attribute)
        for attribute, r in rankings.items()
    )


def _card_saved(view: HirmuPosition, better: Move, worse: Move) -> Iterator[Contrast]:
    ours, theirs = Counter(listed(better.cards)), Counter(listed(worse.cards))
    if not (saved := theirs - ours):
        return
    card = max(saved, key=lambda name: _forte(view, name))
    strength, attribute = _forte(view, card)
    weight = strength - max((_forte(view, name)[0] for name in ours - theirs), default=0)
    if view.deck.by_name[card].special:
        both = "it saves your special, {card}, for a later trick", "it uses up your special, {card}, too soon"
    elif ours - theirs:
        both = (
            "it saves {card}, which is stronger on {attribute}, for a later trick",
            "it uses up {card}, which is stronger on {attribute}, too soon",
        )
    else:
        both = "it saves {card} for a later trick", "it uses up {card} too soon"
    yield Contrast(weight / 2, *(Reason.of(sentence, card=Piece(card), attribute=attribute) for sentence in both))


def _stake(better: Rated[Move], worse: Rated[Move]) -> Contrast:
    ours, theirs = listed(better.move.cards), listed(worse.move.cards)
    more, taken = len(ours) - len(theirs), _share_taken(better)
    if more > 0:
        both = "it lays {cards}, so you win more if you take the trick", "it lays only {cards}, so it can win less"
    else:
        both = "it risks only {cards} in a trick that you may lose", "it risks {cards} in a trick that you may lose"
    praise, blame = (
        Reason.of(sentence, _pieces(cards), cards=counted(len(cards), "card"))
        for sentence, cards in zip(both, (ours, theirs), strict=True)
    )
    return Contrast(more * (taken - 0.5) if more > 0 or _share_taken(worse) < 1 else 0, praise, blame)


def contrasts(view: HirmuPosition, better: Rated[Move], worse: Rated[Move]) -> Iterator[Contrast]:
    if (weight := _share_taken(better) - _share_taken(worse)) > 0:
        weight = weight if weight >= LEAST_WEIGHT else LEAST_WEIGHT / 2
        yield Contrast(weight, _odds(view, better, is_praise=True), _odds(view, worse, is_praise=False))
    others = [*_card_saved(view, better.move, worse.move), _stake(better, worse)]
    yield from (contrast for contrast in others if contrast.weight >= LEAST_WEIGHT / 4)
