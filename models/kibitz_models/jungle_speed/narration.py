"""What happened in a flip or a race. Every seat sees the same."""

from kibitz_models.game import Draws
from kibitz_models.jungle_speed import rules
from kibitz_models.jungle_speed.last_arrows import settle_last_arrows
from kibitz_models.jungle_speed.referee import holding_grab, settle_grab
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.pieces import listed
from kibitz_models.words import Event, Piece, Seat, joined, worded


def _flips(table: JunglePosition, draws: Draws) -> list[Event]:
    """A last arrow can clear the table, so the cards cannot be read from the position that follows."""
    drawn = iter(draws)
    cards = {seat: (listed(table.players[seat].face_down) or [*next(drawn)])[0] for seat in rules.flippers(table)}
    for seat, card in cards.items():
        table = rules.show_card(table, seat, card)
    told = (worded("{seat} flips {card}", seat=Seat(seat), card=Piece(card)) for seat, card in cards.items())
    flips = Event("flip", joined(", ", told))
    why = settle_last_arrows(table).why
    return [flips, Event("last card", why)] if why else [flips]


def narrate(before: JunglePosition, move: rules.Event, draws: Draws, after: JunglePosition, seat: int) -> list[Event]:
    if not move.grabs:
        return _flips(before, draws)
    why = settle_grab(before, holding_grab(before, move.grabs), move.give_to).why
    times = [worded("{seat} in {ms:.0f} ms", seat=Seat(grab.player), ms=grab.ms) for grab in move.grabs if grab.ms]
    return [Event("grab", worded("{ruling} ({times})", ruling=why, times=joined(", ", times)) if times else why)]
