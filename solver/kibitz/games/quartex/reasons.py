"""What one placement does better than another, in a player's words."""

import math
from collections.abc import Iterable, Iterator

from kibitz.games.quartex.aftermath import Aftermath, Opening
from kibitz.search.advice import Reason, Sequel
from kibitz.search.comparison import Contrast
from kibitz_models import words
from kibitz_models.errors import counted
from kibitz_models.quartex.board import Mark, point_name
from kibitz_models.quartex.tiles import Tile, chips_by_colour
from kibitz_models.words import Piece, Words

LEAST_WEIGHT = 0.5
LEAST_SHARE = 0.05
POINTS_A_CELL = 0.1  # What one more place for a tile in the hand is taken to be worth.
LEAST_MORE_CELLS = 2
POINTS_A_CHIP = 4  # Less than one is worth, so that what the rules show goes before what playouts do.


def named(chips: Iterable[Mark]) -> str:
    return chips_by_colour(chip.symbol for chip in chips)


def _lit(*chips: Mark) -> Words:
    return tuple(words.Point(point_name(chip.point), named([chip])) for chip in chips)


def _on_offer(openings: list[Opening]) -> Words:
    return _lit(*dict.fromkeys(chip for opening in openings for chip in opening.chips))


def _taking(ours: Aftermath, theirs: Aftermath) -> Reason:
    chips, lit = named(ours.taken), _lit(*ours.taken)
    if ours.rivals_loss > max(ours.gain, theirs.rivals_loss):
        sentence = "it takes {chips}, which makes a rival's chips worth {points} less"
        return Reason.of(sentence, lit, chips=chips, points=counted(ours.rivals_loss, "point"))
    if ours.is_safe and ours.has_rivals:
        return Reason.of("it takes {chips}, and leaves no corner that a rival can finish", lit, chips=chips)
    if ours.gain > 0:
        sentence = "it takes {chips}, which adds {points} to your score"
        return Reason.of(sentence, lit, chips=chips, points=counted(ours.gain, "point"))
    return Reason.of("it takes {chips}", lit, chips=chips)


def _chips(better: Aftermath, worse: Aftermath) -> Contrast:
    weight, chips = better.lead - worse.lead, named(better.taken or worse.taken)
    if not better.taken:
        lit = _lit(*worse.taken)
        praise = Reason.of(
            "it leaves {chips} alone: taking that would make your own chips worth less", lit, chips=chips
        )
        blame = Reason.of("it takes {chips}, which makes your own chips worth less", lit, chips=chips)
        return Contrast(weight if worse.gain < 0 else 0, praise, blame)
    if worse.taken:
        sentence = "it takes {taken}, but the better move takes {chips}, which gains you more"
    else:
        sentence = "it takes no chip, but the better move takes {chips}"
    blame = Reason.of(sentence, _lit(*better.taken, *worse.taken), chips=chips, taken=named(worse.taken))
    return Contrast(weight, _taking(better, worse), blame)


def _safety(better: Aftermath, worse: Aftermath) -> Iterator[Contrast]:
    tiles = counted(worse.unseen_takers, "unseen tile")
    if worse.certain:
        chips = worse.certain[0].chips
        blame = Reason.of("it lets a rival take {chips}", _lit(*chips), chips=named(chips))
    else:
        blame = Reason.of("a rival could take a chip next, with any of {tiles}", _on_offer(worse.possible), tiles=tiles)
    if better.is_safe:
        praise = Reason.of("it leaves no corner that a rival can finish")
        praise = _taking(better, worse) if better.taken and better.rivals_loss <= better.gain else praise
    elif better.certain or (better.unseen_takers >= worse.unseen_takers and not worse.certain):
        return
    else:
        if worse.certain:
            sentence = "it is safer: only {tiles} can give a rival a chip next"
        else:
            sentence = "it is safer: only {tiles} can give a rival a chip next, instead of {many}"
        few = counted(better.unseen_takers, "unseen tile")
        praise = Reason.of(sentence, _on_offer(better.possible), tiles=few, many=worse.unseen_takers)
    yield Contrast(worse.threat - better.threat, praise, blame)


def _in_store(chips: list[Mark], tile: Tile, *, was_on_offer: bool, is_contested: bool) -> Reason:
    if was_on_offer and is_contested:
        sentence = "it keeps your {tile} for {chips} next turn, unless a rival gets there first"
    elif was_on_offer:
        sentence = "it saves {chips} for your {tile} later, since no rival can finish that corner"
    elif is_contested:
        sentence = "it sets up {chips} for your {tile}, unless a rival gets there first"
    else:
        sentence = "it sets up {chips} for your {tile}, and no rival can finish that corner"
    return Reason.of(sentence, _lit(*chips), tile=Piece(tile), chips=named(chips))


def _next_turn(better: Aftermath, worse: Aftermath) -> Iterator[Contrast]:
    if not better.own:
        return
    chips, (tile, *_) = better.own[0]
    was_on_offer, is_contested = better.was_on_offer(chips), better.is_contested(chips)
    weight = better.promise - worse.promise - max(worse.lead - better.lead, 0)
    if set(chips) & set(worse.taken):
        if chips != worse.taken or is_contested:
            return
        weight, sentence = LEAST_WEIGHT, "there is no hurry to take {chips}, since no rival can finish that corner"
    elif tile not in worse.hand and was_on_offer:
        sentence = "it uses up your {tile}, which could take {chips}"
    elif not worse.own:
        sentence = "it leaves you no chip to take next turn, but the better move leaves you {chips}"
    elif worse.worth(worse.own[0].chips) < better.worth(chips):
        sentence = "the better move leaves you more for your next turn: {chips}"
    else:
        return  # Then it is only safer, which is a reason of its own.
    blame = Reason.of(sentence, _lit(*chips), chips=named(chips), tile=Piece(tile))
    yield Contrast(weight, _in_store(chips, tile, was_on_offer=was_on_offer, is_contested=is_contested), blame)


def _tile_kept(better: Aftermath, worse: Aftermath) -> Iterator[Contrast]:
    for kept, spent in zip(set(better.hand) - set(worse.hand), set(worse.hand) - set(better.hand), strict=True):
        more = better.cells_for(kept) - better.cells_for(spent)
        if more >= LEAST_MORE_CELLS:
            praise = "it keeps your {kept}, which fits in more places than {spent}"
            blame = "it uses up your {kept}, which fits in more places than {spent}"
            both = (Reason.of(sentence, kept=Piece(kept), spent=Piece(spent)) for sentence in (praise, blame))
            yield Contrast(min(POINTS_A_CELL * more, LEAST_WEIGHT), *both)


def likelihoods(better: Sequel, worse: Sequel) -> Iterator[Contrast]:
    """What the playouts saw in the next round, where the gap is beyond their noise."""
    noise = math.hypot(better.playouts**-0.5, worse.playouts**-0.5)
    for gap, praise, blame in (
        (
            worse.rival - better.rival,
            "it makes it less likely that a rival takes a chip next",
            "it makes it more likely that a rival takes a chip next",
        ),
        (
            better.own - worse.own,
            "it gives you a better chance of a chip on your next turn",
            "it gives you a smaller chance of a chip on your next turn",
        ),
    ):
        if gap > max(noise, LEAST_SHARE):
            yield Contrast(POINTS_A_CHIP * gap, Reason.of(praise), Reason.of(blame))


def contrasts(better: Aftermath, worse: Aftermath) -> Iterator[Contrast]:
    about_chips = [_chips(better, worse), *_safety(better, worse), *_next_turn(better, worse)]
    yield from (contrast for contrast in about_chips if contrast.weight >= LEAST_WEIGHT)
    yield from _tile_kept(better, worse)
