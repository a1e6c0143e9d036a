"""Best play for two players who know each other's hands, with nothing left to draw.

The leader's attribute and number of cards are public, so each such announcement is a matrix game of its own:
the leader's cards against the follower's. An entry is the value of the position that follows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from kibitz_models.deadline import Deadline, OutOfTimeError
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Cards, layable
from kibitz_models.matrix_game import equilibrium, expected
from kibitz_models.pieces import hidden, listed, size, without

LARGEST_HAND = 5
MOST_STATES, MOST_MATRICES = 50_000, 2_000  # They cap a solver's memory. Past the first, it gives up.
TIE_BREAK = 1e-5  # What a card of margin is worth beside a win. It is too small to show in a win chance.


class State(NamedTuple):
    """The start of a trick, from the leader's side. `lead` is in won cards."""

    ours: Cards
    theirs: Cards
    lead: int


class Value(NamedTuple):
    win: float
    margin: float

    def flipped(self) -> "Value":
        return Value(1 - self.win, -self.margin)


def mean(chances: list[float], values: list[Value]) -> Value:
    return Value(expected(chances, [v.win for v in values]), expected(chances, [v.margin for v in values]))


@dataclass(frozen=True)
class Trick:
    """One announcement, solved. `values` are the leader's, by lead and reply."""

    attribute: str
    leads: list[Cards]
    replies: list[Cards]
    values: list[list[Value]]
    lead_chances: list[float]
    reply_chances: list[float]

    @property
    def value(self) -> Value:
        played = [(chance, row) for chance, row in zip(self.lead_chances, self.values, strict=True) if chance]
        return mean([chance for chance, _ in played], [mean(self.reply_chances, row) for _, row in played])


def open_state(position: HirmuPosition) -> State | None:
    """The state at the start of this trick, if both hands are known and no card will be drawn."""
    seat = position.to_move if position.leader is None else position.leader
    no_draws = position.undealt < (1 if position.mode == "clan" else 2)
    if seat is None or len(position.players) != 2 or position.mode == "one-card" or not no_draws:
        return None
    hands, unseen = [], position.unseen
    for player in (position.players[seat], position.players[1 - seat]):
        unknown = hidden(player.hand) + hidden(player.laid)
        if unknown not in (0, len(unseen)):
            return None
        hands.append(position.deck.in_order([*listed(player.hand), *listed(player.laid), *unseen[:unknown]]))
    if max(map(len, hands)) > LARGEST_HAND:
        return None
    return State(hands[0], hands[1], size(position.players[seat].won) - size(position.players[1 - seat].won))


class Solver:
    """Plays for the win with margin as the tie-break, or with `for_margin` for the margin alone."""

    def __init__(self, position: HirmuPosition, deadline: Deadline, *, for_margin: bool) -> None:
        self._position, self._deadline, self._for_margin = position, deadline, for_margin
        self._values: dict[State, Value] = {}
        self._solve = lru_cache(MOST_MATRICES)(equilibrium)
        self._plays = cache(self._plays_from)

    def _plays_from(self, hand: Cards, attribute: str) -> dict[Cards, tuple[tuple[int, ...], Cards]]:
        """For each thing that the hand can lay, its strength and the cards that stay."""
        ranking = self._position.ranking(attribute)
        plays = layable(self._position.deck, hand, self._position.most_together)
        return {cards: (ranking.strength(cards), without(hand, cards)) for cards in plays}

    def worth(self, value: Value) -> float:
        return value.margin if self._for_margin else value.win + TIE_BREAK * value.margin

    def step(self, state: State, attribute: str, lead: Cards, reply: Cards) -> tuple[int, State]:
        """Whether the leader takes the trick (1), loses it (-1) or ties, and what is left from its side."""
        strength, ours = self._plays(state.ours, attribute)[lead]
        against, theirs = self._plays(state.theirs, attribute)[reply]
        result = (strength > against) - (strength < against)
        gained, conceded = len(lead), len(reply)
        if self._position.mode == "clan" and not (ours and theirs):
            gained, conceded, ours, theirs = len(state.ours), len(state.theirs), (), ()
        return result, State(ours, theirs, state.lead + (result * (gained + conceded) if result else gained - conceded))

    def _entry(self, state: State, attribute: str, lead: Cards, reply: Cards) -> Value:
        result, after = self.step(state, attribute, lead, reply)
        return self.value(after) if result >= 0 else self.value(State(after.theirs, after.ours, -after.lead)).flipped()

    def trick(self, state: State, attribute: str, leads: list[Cards]) -> Trick:
        self._deadline.check()
        replies = list(self._plays(state.theirs, attribute))
        values = [[self._entry(state, attribute, lead, reply) for reply in replies] for lead in leads]
        payoff = tuple(tuple(map(self.worth, row)) for row in values)
        return Trick(attribute, leads, replies, values, *self._solve(payoff))

    def announced(self, state: State, attribute: str, count: int) -> Trick:
        return self.trick(state, attribute, [lead for lead in self._plays(state.ours, attribute) if len(lead) == count])

    def tricks(self, state: State) -> Iterator[Trick]:
        for attribute in self._position.deck.attributes:
            for count in sorted(set(map(len, self._plays(state.ours, attribute)))):
                yield self.announced(state, attribute, count)

    def best_trick(self, state: State) -> Trick:
        return max(self.tricks(state), key=lambda trick: round(self.worth(trick.value), 10))

    def value(self, state: State) -> Value:
        if not (state.ours and state.theirs):
            return Value(((state.lead > 0) + (state.lead >= 0)) / 2, state.lead)
        # Beyond the reach of the cards that are left, all leads play alike.
        reach = len(state.ours) + len(state.theirs) + 1
        lead = max(-reach, min(state.lead, reach))
        key = State(state.ours, state.theirs, lead)
        if key not in self._values:
            if len(self._values) >= MOST_STATES:
                raise OutOfTimeError
            self._values[key] = self.best_trick(key).value
        win, margin = self._values[key]
        return Value(win, margin + state.lead - lead)

    def likeliest_line(self, state: State, trick: Trick, lead: Cards | None, reply: Cards | None) -> list[Move]:
        """Both sides' most frequent choices to the end, after the given lead or reply."""
        lead = lead or trick.leads[trick.lead_chances.index(max(trick.lead_chances))]
        reply = reply or trick.replies[trick.reply_chances.index(max(trick.reply_chances))]
        result, after = self.step(state, trick.attribute, lead, reply)
        after = after if result >= 0 else State(after.theirs, after.ours, -after.lead)
        rest = self.likeliest_line(after, self.best_trick(after), None, None) if after.ours and after.theirs else []
        return [Move(trick.attribute, lead), Move(None, reply), *rest]
