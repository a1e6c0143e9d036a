"""A solved Hirmu position as a hint."""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.games.hirmu.comparison import likeness
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.query import Query
from kibitz_models.deadline import Deadline
from kibitz_models.hirmu.equilibrium import Solver, State, Trick, Value, mean
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.hirmu.trick import Cards
from kibitz_models.pieces import listed, size


class _Option(NamedTuple):
    """A move against the rival's equilibrium mix."""

    move: Move
    value: Value
    takes_trick: float
    played: float
    trick: Trick


def _leads(solver: Solver, state: State) -> Iterator[_Option]:
    best = solver.best_trick(state)
    for trick in solver.tricks(state):
        replies = list(zip(trick.replies, trick.reply_chances, strict=True))
        for lead, values, chance in zip(trick.leads, trick.values, trick.lead_chances, strict=True):
            takes = sum(odds for reply, odds in replies if solver.step(state, trick.attribute, lead, reply)[0] > 0)
            yield _Option(
                Move(trick.attribute, lead),
                mean(trick.reply_chances, values),
                takes,
                chance * (trick == best),
                trick,
            )


def _replies(solver: Solver, state: State, trick: Trick) -> Iterator[_Option]:
    leads = list(zip(trick.leads, trick.lead_chances, strict=True))
    for reply, values, chance in zip(trick.replies, zip(*trick.values, strict=True), trick.reply_chances, strict=True):
        takes = sum(odds for lead, odds in leads if solver.step(state, trick.attribute, lead, reply)[0] < 0)
        yield _Option(Move(None, reply), mean(trick.lead_chances, list(values)).flipped(), takes, chance, trick)


def _options(position: HirmuPosition, state: State, solver: Solver) -> list[_Option]:
    if position.leader is None or position.attribute is None:
        return list(_leads(solver, state))
    leader = position.players[position.leader]
    laid: Cards = listed(leader.laid)
    if not laid and len(position.unseen) == size(leader.laid):
        laid = position.deck.in_order(position.unseen)
    attribute = position.attribute
    trick = solver.trick(state, attribute, [laid]) if laid else solver.announced(state, attribute, size(leader.laid))
    return list(_replies(solver, state, trick))


def _asked(position: HirmuPosition, state: State, solver: Solver, query: Query) -> list[_Option]:
    """The query's candidates. One that stands for its twins is played as often as all of them."""
    options = _options(position, state, solver)
    asked = {option.move: option for option in options if query.candidates([option.move])}
    standing_in = {likeness(position, move): move for move in asked}
    for option in options:
        if option.move not in asked and (twin := standing_in.get(likeness(position, option.move))):
            asked[twin] = asked[twin]._replace(played=asked[twin].played + option.played)
    return list(asked.values())


def solved_hint(position: HirmuPosition, state: State, query: Query, deadline: Deadline) -> Advice[Move]:
    for_margin = Solver(position, deadline, for_margin=True)
    value = sum(option.played * option.value.margin for option in _options(position, state, for_margin))
    solver = for_margin if query.objective == "margin" else Solver(position, deadline, for_margin=False)
    digits = 6 if solver is for_margin else 4  # The tie-break's weight must not show.

    def hinted(option: _Option) -> Rated[Move]:
        cards, leading = listed(option.move.cards), position.leader is None
        line = solver.likeliest_line(state, option.trick, cards if leading else None, None if leading else cards)
        win, margin = (round(number, digits) + 0.0 for number in option.value)
        return Rated(
            option.move,
            win,
            (win, win),
            margin,
            line=line[0 if leading else 1 :],
            trick=round(option.takes_trick, 9),
            play=round(option.played, 9),
        )

    def order(option: _Option) -> tuple[float, ...]:
        win, margin = (round(number, digits) for number in option.value)
        return (-margin, -win, -option.played) if solver is for_margin else (-win, -margin, -option.played)

    ranked = {option.move: option for option in sorted(_asked(position, state, solver, query), key=order)}
    shown = [hinted(ranked[move]) for move in query.shortlist(list(ranked), 0)]
    return Advice(shown, Hint(status="proven", margin=round(value, 9) + 0.0))
