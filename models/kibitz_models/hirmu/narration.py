"""What happened in a Hirmu move, as one seat saw it."""

from typing import NamedTuple

from kibitz_models.errors import counted
from kibitz_models.game import Draws
from kibitz_models.hirmu import trick
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.pieces import hidden, listed, size
from kibitz_models.words import Event, Seat, Words


class Trick(NamedTuple):
    """As it was shown. `decided_by` is an attribute, or `special`; after a full tie it and `winner` are None."""

    attribute: str
    plays: list[trick.Cards]
    winner: int | None
    decided_by: str | None
    why: Words

    @property
    def takes(self) -> list[int]:
        """How many cards each seat wins by it."""
        laid = [len(cards) for cards in self.plays]
        return laid if self.winner is None else [sum(laid) * (seat == self.winner) for seat in range(len(laid))]


def _deed(before: HirmuPosition, move: Move, seat: int) -> Event:
    is_seen = before.to_move == seat and listed(move.cards)
    if not move.cards:
        sentence = "{mover} named {attribute}"
    elif move.attribute:
        sentence = (
            "{mover} named {attribute} and laid {cards}"
            if is_seen
            else "{mover} named {attribute} and laid {count} face down"
        )
    else:
        sentence = "{mover} laid {cards}" if is_seen else "{mover} laid {count} face down"
    cards, count = trick.together(listed(move.cards)), counted(size(move.cards), "card")
    return Event.of(
        "move", sentence, mover=Seat(before.to_move or 0), attribute=move.attribute or "", cards=cards, count=count
    )


def narrate(before: HirmuPosition, move: Move, draws: Draws, after: HirmuPosition, seat: int) -> list[Event]:
    events = [_deed(before, move, seat)]
    if after.attribute:
        return events
    ended = shown_trick(before, move, draws)
    for other, cards in enumerate(ended.plays):
        if cards:
            events.append(Event.of("shown", "{player} showed {cards}", player=Seat(other), cards=trick.together(cards)))
    events.append(Event("trick", ended.why))
    if ended.winner is not None:
        count = counted(sum(ended.takes), "card")
        events.append(
            Event.of("trick", "{player} took the trick, and won {count}", player=Seat(ended.winner), count=count)
        )
    for other, left in enumerate(left_over(before, ended, after)):
        if left:
            sentence = "{player} also got {count} left over at the end"
            events.append(Event.of("score", sentence, player=Seat(other), count=counted(left, "card")))
    return events


def left_over(before: HirmuPosition, ended: Trick, after: HirmuPosition) -> list[int]:
    """What each seat won beyond the trick. It is nothing until a clan game ends."""
    seats = zip(before.players, ended.takes, after.players, strict=True)
    return [size(now.won) - size(was.won) - taken for was, taken, now in seats]


def shown_trick(before: HirmuPosition, move: Move, draws: Draws) -> Trick:
    """For a trick's last move. The cards that were face down are its first draws, in the order of the seats."""
    turned_up, plays = iter(draws), []
    for seat, player in enumerate(before.players):
        laid = (player.hand or min(player.pile, 1)) if before.mode == "one-card" else player.laid
        laid = move.cards if seat == before.to_move and move.cards else laid
        plays.append(tuple(next(turned_up)) if hidden(laid) else listed(laid))
    ranking = before.ranking(move.attribute)
    return Trick(ranking.attribute, plays, trick.winner_of(ranking, plays), *trick.explain(ranking, plays))
