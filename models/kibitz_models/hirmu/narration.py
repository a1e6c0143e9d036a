"""What happened in a Hirmu move, as one seat saw it."""

from kibitz_models.errors import counted
from kibitz_models.game import Draws
from kibitz_models.hirmu import trick
from kibitz_models.hirmu.position import HirmuPosition
from kibitz_models.hirmu.rules import Move, spelt
from kibitz_models.pieces import hidden, listed, size
from kibitz_models.words import Event, Piece, Seat, Words, joined


def narrate(before: HirmuPosition, move: Move, draws: Draws, after: HirmuPosition, seat: int) -> list[Event]:
    laid = _in_full(move) if before.to_move == seat or not move.cards else _from_behind(move)
    return [Event("move", laid, by=before.to_move), *([] if after.attribute else _trick(before, move, draws))]


def _in_full(move: Move) -> Words:
    cards = joined("+", (Piece(name, spelt=spelt(name)) for name in listed(move.cards)))
    return joined(":", filter(None, [move.attribute and spelt(move.attribute), cards])) if cards else (str(move),)


def _from_behind(move: Move) -> Words:
    return joined(", ", filter(None, [move.attribute, f"{counted(size(move.cards), 'card')} face down"]))


def _trick(before: HirmuPosition, move: Move, draws: Draws) -> list[Event]:
    """The cards that were face down are the move's first draws, in the order of the seats."""
    turned_up, plays = iter(draws), []
    for seat, player in enumerate(before.players):
        laid = (player.hand or min(player.pile, 1)) if before.mode == "one-card" else player.laid
        laid = move.cards if seat == before.to_move and move.cards else laid
        plays.append(tuple(next(turned_up)) if hidden(laid) else listed(laid))
    ranking = before.ranking(move.attribute)
    winner, (_, why) = trick.winner_of(ranking, plays), trick.explain(ranking, plays)
    shown = joined(", ", ((Seat(seat), " ", *trick.together(cards)) for seat, cards in enumerate(plays) if cards))
    result: Words = ("a full tie: ",) if winner is None else (Seat(winner), " takes the trick: ")
    return [Event("shown", ("shown: ", *shown)), Event("trick", (*result, *why))]
