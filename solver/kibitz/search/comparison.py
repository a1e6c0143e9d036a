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

MOST_DIFFERENCES = 3
LEAST_SHARE_GAP = 0.03  # Two frequencies nearer than this are not worth a word, however well they were measured.
LEAST_MARGIN_GAP = 0.5


class Trait(NamedTuple):
    """One thing about a move. `words` follow "it", and `brief` follows "against"; without that, it is never compared.

    A trait that was sampled has its `share` and the `noise` of that.
    """

    words: str | Words
    brief: str | Words = ()
    share: float = 0.0
    noise: float = 0.0

    def differs(self, other: "Trait") -> bool:
        if self.noise and other.noise:
            return abs(self.share - other.share) > max(math.hypot(self.noise, other.noise), LEAST_SHARE_GAP)
        return self.words != other.words


Traits = dict[str, Trait]  # By topic, the weightiest first.


def how_often(doing: str, share: float, playouts: int) -> Trait:
    low, high = interval_of(playouts, share * playouts, share * playouts)
    return Trait(f"{doing} in {share:.0%} of playouts", f"{share:.0%}", share, (high - low) / 2)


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


def _standing(ours: Rated[M], theirs: Rated[M], name: Words, proven: bool) -> Words:
    gap, noise = round(ours.win - theirs.win, 4), gap_noise(ours, theirs, proven)
    if abs(gap) > noise:
        return f"{abs(gap):.1%} {'more' if gap > 0 else 'less'} likely to win than ", *name
    if proven:
        return "exactly as likely to win as ", *name
    return "level with ", *name, f" within the noise (a gap of {abs(gap):.1%} ± {noise:.1%})"


def _kept(ours: Sequence[Piece], theirs: Sequence[Piece]) -> Words:
    kept, given_up = [piece for piece in theirs if piece not in ours], [piece for piece in ours if piece not in theirs]
    parts = ((verb, *joined(" and ", pieces)) for verb, pieces in (("keeps ", kept), ("gives up ", given_up)) if pieces)
    return joined(" and ", parts)


def _margins(ours: Rated[M], theirs: Rated[M], exact: bool) -> Words:
    if exact and ours.margin != theirs.margin:
        return (f"ends with a margin of {ours.margin:+.3g}, against {theirs.margin:+.3g}",)
    if abs(ours.margin - theirs.margin) >= LEAST_MARGIN_GAP:
        return (f"expects a margin of {ours.margin:+.1f}, against {theirs.margin:+.1f}",)
    return ()


class _Contrast(Generic[M]):
    def __init__(self, comparison: Comparison[M], moves: Sequence[Rated[M]], proven: bool) -> None:
        self._comparison, self._proven = comparison, proven
        self._traits = {rated.move: comparison.traits(rated) for rated in moves}

    def _differences(self, ours: Rated[M], theirs: Rated[M]) -> list[Words]:
        others = self._traits[theirs.move]
        told = [
            (*as_words(trait.words), ", against ", *as_words(others[topic].brief))
            for topic, trait in self._traits[ours.move].items()
            if trait.brief and topic in others and trait.differs(others[topic])
        ]
        kept = _kept(*(self._comparison.spent(rated.move) for rated in (ours, theirs)))
        is_exact = ours.line is not None
        margins = _margins(ours, theirs, is_exact)
        always = [words for words in (kept, margins if is_exact else ()) if words]
        rest = [*told, *([margins] if margins and not is_exact else [])]
        return [*rest[: MOST_DIFFERENCES - bool(kept)], *always]

    def versus(self, ours: Rated[M], theirs: Rated[M]) -> Words:
        name = self._comparison.name(theirs.move)
        if self._comparison.likeness(ours.move) == self._comparison.likeness(theirs.move):
            return "the same move as ", *name, ", by symmetry"
        standing, differences = _standing(ours, theirs, name, self._proven), self._differences(ours, theirs)
        return (*standing, ": it ", *joined("; it ", differences)) if differences else standing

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
