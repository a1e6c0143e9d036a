"""What happened in a Hirmu move, as one seat saw it."""

from typing import NamedTuple

from kibitz_models.errors import counted
from kibitz_models.game import Draws
from kibitz_models.hirmu import trick
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move
from kibitz_models.pieces import hidden, listed, size
from kibitz_models.words import Event, Seat, Words, joined


class Trick(NamedTuple):
    """As it was shown. `decided_by` is an attribute, or `special`; after a full tie it and `winner` are None."""

    attribute: str
    plays: list[trick.Cards]
    winner: int | None
    decided_by: str | None
    why: Words


def narrate(before: HirmuPosition, move: Move, draws: Draws, after: HirmuPosition, seat: int) -> list[Event]:
    face_down: Words = (f"{counted(size(move.cards), 'card')} face down",)
    cards = trick.together(listed(move.cards)) if before.to_move == seat and listed(move.cards) else face_down
    deeds: list[Words] = [(f"named {move.attribute}",)] if move.attribute else []
    events = [Event("move", joined(" and ", [*deeds, *([("laid ", *cards)] if move.cards else [])]), by=before.to_move)]
    if not after.attribute:
        ended = shown_trick(before, move, draws)
        plays = ((Seat(other), " showed ", *trick.together(cards)) for other, cards in enumerate(ended.plays) if cards)
        result: Words = ("a full tie: ",) if ended.winner is None else (Seat(ended.winner), " took the trick: ")
        events += [Event("shown", joined(", ", plays)), Event("trick", (*result, *ended.why))]
    return events


def shown_trick(before: HirmuPosition, move: Move, draws: Draws) -> Trick:
    """For a trick's last move. The cards that were face down are its first draws, in the order of the seats."""
    turned_up, plays = iter(draws), []
    for seat, player in enumerate(before.players):
        laid = (player.hand or min(player.pile, 1)) if before.mode == "one-card" else player.laid
        laid = move.cards if seat == before.to_move and move.cards else laid
        plays.append(tuple(next(turned_up)) if hidden(laid) else listed(laid))
    ranking = before.ranking(move.attribute)
    return Trick(ranking.attribute, plays, trick.winner_of(ranking, plays), *trick.explain(ranking, plays))
