"""An outward or a colour arrow as a player's last card, which the edition asmodee-2010 settles with no race."""

from dataclasses import replace

from kibitz_models import words
from kibitz_models.jungle_speed.referee import Outcome, takes_everything
from kibitz_models.jungle_speed.table import JunglePosition, Player, joined
from kibitz_models.words import Seat, Words, worded


def settle_last_arrows(position: JunglePosition) -> Outcome:
    """With no such card, nothing changes and `why` is empty. The turn passes only to one who takes cards."""
    told: list[Words] = []
    for seat in position.ending_on("outward"):
        pot = joined(position.pot, position.players[seat].face_up)
        position = replace(position.with_player(seat, Player(())), pot=pot)
        told.append(worded("{seat} wins at once, with an outward arrow as the last card", seat=Seat(seat)))
    if position.ending_on("colour") and not position.is_over:
        seat = position.ending_on("colour")[0]
        penalty = "{seat}, whose last card is a colour arrow, takes every face-up pile and the pot"
        return takes_everything(position, seat, words.joined("; ", [*told, worded(penalty, seat=Seat(seat))]))
    return Outcome(position, [0] * len(position.players), words.joined("; ", told))
