"""Sets a hint's moves against each other: what each gives up against the first, and the one reason that tells most."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Generic, NamedTuple

from kibitz.search.advice import Figures, M, Rated, Reason
from kibitz.search.doubt import LEAST_DOUBT
from kibitz.search.query import Objective
from kibitz_models.words import Words, as_words, joined, plain, worded

MOST_WORDS = 20
DECIDED = 0.06  # With a chance this near to none or all, it is the points that tell moves apart.
LEAST_MARGIN_GAP = 1.0
PROVEN_MARGIN_WEIGHT = 0.5  # What can be seen on the table is told instead, if it makes up half of the gap.


class Contrast(NamedTuple):
    """One way in which a move does better than another, told for each. `weight` is roughly the points at stake."""

    weight: float
    praise: Reason
    blame: Reason


class Comparison(Generic[M]):
    """What a game can say of the moves of one position. As it stands, it knows only their names."""

    def likeness(self, move: M) -> Hashable:
        """Equal for moves that are the same by symmetry."""
        return move

    def name(self, move: M) -> Words:
        return (str(move),)

    def figures(self, rated: Rated[M]) -> Figures:
        """The move's column in the table of differences."""
        return {}

    def contrasts(self, better: Rated[M], worse: Rated[M]) -> Iterator[Contrast]:
        """All that the rules say for the first move against the second."""
        return iter(())


def gap_noise(one: Rated[M], other: Rated[M], proven: bool) -> float:
    """How far the gap between two moves' chances may be off. An estimate is never sure of a very small one."""
    return 0.0 if proven else round(max(math.hypot(one.noise, other.noise), LEAST_DOUBT), 4)


def is_decided(one: Rated[M], other: Rated[M], proven: bool) -> bool:
    """Whichever of the two is played."""
    low, high = sorted((one.win, other.win))
    return low == high if proven else high <= DECIDED or low >= 1 - DECIDED


def _ending(margin: float) -> Reason:
    if margin > 0:
        return Reason.of("with best play on both sides, you win by {points:g}", points=margin)
    if margin < 0:
        return Reason.of("with best play on both sides, you lose by {points:g}", points=-margin)
    return Reason.of("with best play on both sides, the game is a tie")


class Weighing(Generic[M]):
    """The moves of one search, two at a time."""

    def __init__(self, comparison: Comparison[M], proven: bool, objective: Objective) -> None:
        self._comparison, self._proven, self._objective = comparison, proven, objective

    def _are_exact(self, *moves: Rated[M]) -> bool:
        """One line of best play gives each its margin. In a mix of moves, that line is only the likeliest."""
        return self._proven and all(rated.line is not None and rated.play is None for rated in moves)

    def _chance_gap(self, ours: Rated[M], theirs: Rated[M]) -> float:
        gap = round(ours.win - theirs.win, 4)
        return gap if self._objective == "win" and abs(gap) > gap_noise(ours, theirs, self._proven) else 0

    def is_better(self, ours: Rated[M], theirs: Rated[M]) -> bool:
        """Beyond the noise: in its chance, or else in points where those are what counts."""
        if gap := self._chance_gap(ours, theirs):
            return gap > 0
        by_points = self._objective == "margin" or is_decided(ours, theirs, self._proven)
        return by_points and ours.margin - theirs.margin >= (LEAST_MARGIN_GAP if ours.line is None else 0.01)

    def _outcome(self, better: Rated[M], worse: Rated[M]) -> Contrast:
        """What the search found, for when nothing on the table says more."""
        points = better.margin - worse.margin
        if self._are_exact(better, worse):
            return Contrast(PROVEN_MARGIN_WEIGHT * points, _ending(better.margin), _ending(worse.margin))
        if self._chance_gap(better, worse):
            praise = "it wins more often when Kibitz plays the game on, though for no one simple reason"
            blame = "it wins less often when Kibitz plays the game on, though for no one simple reason"
        else:
            praise = "it scores better when Kibitz plays the game on, though for no one simple reason"
            blame = "it scores worse when Kibitz plays the game on, though for no one simple reason"
        return Contrast(0, Reason.of(praise), Reason.of(blame))

    def _reasons(self, ours: Rated[M], theirs: Rated[M], *, is_first: bool) -> list[Reason]:
        """The most telling first. The last names no piece, so it is short whatever a deck calls its cards."""
        pair = (ours, theirs) if is_first else (theirs, ours)
        if not self.is_better(*pair):
            name = self._comparison.name(theirs.move)
            if self._proven and (ours.win, ours.margin) == (theirs.win, theirs.margin):
                return [Reason.of("it is just as good as {other}", other=name), Reason.of("two moves are just as good")]
            return [
                Reason.of("it looks about as good as {other}", other=name),
                Reason.of("two moves look about as good"),
            ]
        contrasts = [self._outcome(*pair), *(one for one in self._comparison.contrasts(*pair) if one.weight > 0)]
        return [one.praise if is_first else one.blame for one in sorted(contrasts, key=lambda one: -one.weight)]

    def _reason(self, ours: Rated[M], theirs: Rated[M] | None, *, is_first: bool) -> Reason:
        if theirs is None:
            return Reason.of("there is nothing else to choose")
        # One word is left for the move's name, which may have to go before it.
        reasons = self._reasons(ours, theirs, is_first=is_first)
        return next(one for one in reasons if len(plain(one.words).split()) < MOST_WORDS)

    def _standing(self, ours: Rated[M], theirs: Rated[M]) -> Words:
        gap, noise = round(ours.win - theirs.win, 4), gap_noise(ours, theirs, self._proven)
        if self._comparison.likeness(ours.move) == self._comparison.likeness(theirs.move):
            sentence = "the same move as {other}, by symmetry"
        elif gap > noise:
            sentence = "{gap:.1%} more likely to win than {other}"
        elif gap < -noise:
            sentence = "{gap:.1%} less likely to win than {other}"
        elif noise:
            sentence = "level with {other} within the noise (a gap of {gap:.1%} ± {noise:.1%})"
        else:
            sentence = "exactly as likely to win as {other}"
        return worded(sentence, other=self._comparison.name(theirs.move), gap=abs(gap), noise=noise)

    def _versus(self, ours: Rated[M], theirs: Rated[M] | None) -> Words:
        if theirs is None:
            return ("there is no other move to set it against",)
        own, others = ({"margin": as_words(f"{rated.margin:+.3g}")} | rated.figures for rated in (ours, theirs))
        rows = (
            worded("{topic}: {ours}, against {theirs}", topic=topic, ours=figure, theirs=others[topic])
            for topic, figure in own.items()
            if others.get(topic, figure) != figure
        )
        return joined("; ", [self._standing(ours, theirs), *rows])

    def compared(self, shown: list[Rated[M]], runner_up: Rated[M] | None, idea: Rated[M] | None) -> list[Rated[M]]:
        """The first is set against `runner_up`, but its reason against the user's `idea`, if there is one."""

        def described(rated: Rated[M]) -> Rated[M]:
            return replace(rated, figures=self._comparison.figures(rated))

        first, *others = map(described, shown)
        versus = self._versus(first, runner_up and described(runner_up))
        return [
            replace(first, why=self._reason(first, idea or runner_up, is_first=True), versus=versus),
            *(
                replace(
                    rated,
                    why=self._reason(rated, first, is_first=False),
                    loss=round(first.win - rated.win, 9) + 0.0,
                    versus=self._versus(rated, first),
                )
                for rated in others
            ),
        ]
