"""Sets a hint's moves against each other: what each gives up against the first, and what tells them apart."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple

from kibitz.search.advice import M, Rated
from kibitz.search.calibration import LEAST_DOUBT
from kibitz.search.intervals import interval_of
from kibitz_models.words import Piece, Words, as_words, joined

MOST_REASONS = 2
LEAST_SHARE_GAP = 0.03  # Two frequencies nearer than this are not worth a word, however well they were measured.
LEAST_MARGIN_GAP = 0.5


class Trait(NamedTuple):
    """One thing about a move. `words` follow "it", and `brief` follows "against"; without that, it is never compared.

    The more `merit`, the better for the mover. If that was sampled, it has its `noise`.
    """

    words: str | Words
    brief: str | Words = ()
    merit: float = 0.0
    noise: float = 0.0

    def differs(self, other: "Trait") -> bool:
        if self.noise and other.noise:
            return abs(self.merit - other.merit) > max(math.hypot(self.noise, other.noise), LEAST_SHARE_GAP)
        return self.words != other.words

    def against(self, other: "Trait") -> Words:
        return *as_words(self.words), ", against ", *as_words(other.brief)


Traits = dict[str, Trait]  # By topic, the weightiest first.


def how_often(doing: str, share: float, playouts: int, *, is_good: bool) -> Trait:
    low, high = interval_of(playouts, share * playouts, share * playouts)
    return Trait(f"{doing} in {share:.0%} of playouts", f"{share:.0%}", share if is_good else -share, (high - low) / 2)


class Comparison(Generic[M]):
    """What a game can say of the moves of one position. As it stands, it knows only their names."""

    def likeness(self, move: M) -> Hashable:
        """Equal for moves that are the same by symmetry."""
        return move

    def name(self, move: M) -> Words:
        return (str(move),)

    def spent(self, move: M) -> Sequence[Piece]:
        """What the move takes out of the hand."""
        return ()

    def traits(self, rated: Rated[M]) -> Traits:
        return {}


def gap_noise(one: Rated[M], other: Rated[M], proven: bool) -> float:
    """How far the gap between two moves' chances may be off. An estimate is never sure of a very small one."""
    return 0.0 if proven else round(max(math.hypot(one.noise, other.noise), LEAST_DOUBT), 4)


def _standing(gap: float, noise: float, name: Words) -> Words:
    if abs(gap) > noise:
        return f"{abs(gap):.1%} {'more' if gap > 0 else 'less'} likely to win than ", *name
    if not noise:
        return "exactly as likely to win as ", *name
    return "level with ", *name, f" within the noise (a gap of {abs(gap):.1%} ± {noise:.1%})"


def _kept(ours: Sequence[Piece], theirs: Sequence[Piece]) -> Words:
    kept, given_up = [piece for piece in theirs if piece not in ours], [piece for piece in ours if piece not in theirs]
    parts = ((verb, *joined(" and ", pieces)) for verb, pieces in (("keeps ", kept), ("gives up ", given_up)) if pieces)
    return joined(" and ", parts)


def _margin(rated: Rated[M], is_exact: bool) -> Trait:
    figure = f"{rated.margin:+.3g}" if is_exact else f"{rated.margin:+.1f}"
    return Trait(f"{'ends with' if is_exact else 'expects'} a margin of {figure}", figure, rated.margin)


class _Contrast(Generic[M]):
    def __init__(self, comparison: Comparison[M], moves: Sequence[Rated[M]], proven: bool) -> None:
        self._comparison, self._proven = comparison, proven
        self._traits = {rated.move: comparison.traits(rated) for rated in moves}

    def _differences(self, ours: Rated[M], theirs: Rated[M]) -> list[tuple[Trait, Trait]]:
        """The weightiest first. A proven margin is the weightiest of all, and an estimated one says the least."""
        others, is_exact = self._traits[theirs.move], ours.line is not None and theirs.line is not None
        pairs = [(own, others[topic]) for topic, own in self._traits[ours.move].items() if topic in others]
        if is_exact or abs(ours.margin - theirs.margin) >= LEAST_MARGIN_GAP:
            pairs.insert(0 if is_exact else len(pairs), (_margin(ours, is_exact), _margin(theirs, is_exact)))
        return [(own, other) for own, other in pairs if own.brief and own.differs(other)]

    def versus(self, ours: Rated[M], theirs: Rated[M]) -> Words:
        """What bears the verdict out comes first, and what speaks against it follows "although"."""
        name = self._comparison.name(theirs.move)
        if self._comparison.likeness(ours.move) == self._comparison.likeness(theirs.move):
            return "the same move as ", *name, ", by symmetry"
        gap, noise = round(ours.win - theirs.win, 4), gap_noise(ours, theirs, self._proven)
        verdict = gap if abs(gap) > noise else 0
        reasons, objections = list[Words](), list[Words]()
        for own, other in self._differences(ours, theirs):
            (objections if (own.merit - other.merit) * verdict < 0 else reasons).append(own.against(other))
        kept = _kept(*(self._comparison.spent(rated.move) for rated in (ours, theirs)))
        told = joined("; it ", filter(None, [*reasons[:MOST_REASONS], kept]))
        although = ("; although it " if told else ", although it ", *objections[0]) if objections else ()
        return *_standing(gap, noise, name), *((": it ", *told) if told else ()), *although

    def _further(self, rated: Rated[M]) -> list[Traits]:
        """From the most telling facts to the plainest."""
        traits, spent = self._traits[rated.move], joined(" and ", self._comparison.spent(rated.move))
        return [
            {topic: trait for topic, trait in traits.items() if trait.brief},
            {"spent": Trait(("gives up ", *spent))} if spent else {},
            {topic: trait for topic, trait in traits.items() if not trait.brief},
            {"name": Trait(("is ", *self._comparison.name(rated.move)))},
        ]

    def reasons(self, moves: Sequence[Rated[M]]) -> dict[M, Words]:
        """Moves that share a reason each get a further fact in which they differ, until none share one."""
        reasons = {rated.move: rated.why for rated in moves}
        for tier in zip(*map(self._further, moves), strict=True):
            for topic in dict.fromkeys(topic for traits in tier for topic in traits):
                alike = defaultdict[Words, dict[M, Trait]](dict)
                for rated, traits in zip(moves, tier, strict=True):
                    if topic in traits:
                        alike[reasons[rated.move]][rated.move] = traits[topic]
                for group in alike.values():
                    first, *others = group.values()
                    for move, trait in group.items() if any(map(first.differs, others)) else ():
                        reasons[move] += ("; it ", *as_words(trait.words))
        return reasons


def compared(
    comparison: Comparison[M], shown: list[Rated[M]], runner_up: Rated[M] | None, proven: bool
) -> list[Rated[M]]:
    """The moves with their `loss` and `versus`, and no two with one `why`. The first is set against `runner_up`."""
    first, contrast = shown[0], _Contrast(comparison, [*shown, *filter(None, [runner_up])], proven)
    reasons = contrast.reasons(shown)
    leading = contrast.versus(first, runner_up) if runner_up else ("there is no other move to set it against",)
    return [
        replace(
            rated,
            why=reasons[rated.move],
            loss=round(first.win - rated.win, 9) + 0.0,
            versus=leading if rated is first else contrast.versus(rated, first),
        )
        for rated in shown
    ]
